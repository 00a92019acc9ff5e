"""One module per rule. Checks know no language."""

from collections.abc import Callable, Iterable

from tiergate.checks import (
    allowlists,
    bounded_memory,
    confirmation,
    coupling,
    dependencies,
    duplication,
    function_size,
    parameter_checks,
    source_text_tests,
    thresholds,
)
from tiergate.config.model import Rule
from tiergate.facts.comparison import Comparison
from tiergate.model import Finding

CHECKS: dict[str, Callable[[Comparison, Rule], Iterable[Finding]]] = {
    "R1": confirmation.check,
    "R2": parameter_checks.check,
    "R3": bounded_memory.check,
    "R4": allowlists.check,
    "R5": dependencies.check,
    "R6": duplication.check,
    "R7": function_size.check,
    "R8": coupling.check,
    "R9": thresholds.check,
    "R10": source_text_tests.check,
}
