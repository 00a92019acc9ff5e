"""One module per rule. Checks know no language."""

from collections.abc import Callable, Iterable

from tiergate.analysis.comparison import Comparison
from tiergate.config.model import Rule
from tiergate.model import Finding
from tiergate.rules.allowlists import check as allowlists
from tiergate.rules.bounded_memory import check as bounded_memory
from tiergate.rules.confirmation import check as confirmation
from tiergate.rules.coupling import check as coupling
from tiergate.rules.dependencies import check as dependencies
from tiergate.rules.duplication import check as duplication
from tiergate.rules.function_size import check as function_size
from tiergate.rules.parameter_checks import check as parameter_checks
from tiergate.rules.source_text_tests import check as source_text_tests
from tiergate.rules.thresholds import check as thresholds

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
