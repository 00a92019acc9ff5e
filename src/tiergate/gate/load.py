"""M3: how much harder the touched files became to read. docs/gate.md gives the formula."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.imports import edges
from tiergate.analysis.lines import growth
from tiergate.analysis.outline import Function
from tiergate.analysis.side import SourceFile
from tiergate.gate.checks import measured
from tiergate.gate.waivers import waived_functions
from tiergate.model import Effect, Finding
from tiergate.registry import Covers

_PER_CODE_LINE = 0.1
_LINES_THAT_DOUBLE = 50  # a function of this size weighs twice its branches and lines
_PER_DUPLICATED_LINE = 0.5
_PER_IMPORT = 1
_LEAST_LOAD = 50  # keeps the percentage in proportion when the files are new or tiny


class _Term(NamedTuple):
    """One part of the load, in points."""

    before: float
    rise: float


def load_change(comparison: Comparison, findings: Sequence[Finding]) -> float:
    terms = [
        _source(comparison, findings),
        _tests(comparison),
        _imports(comparison, findings),
        _fault(_PER_DUPLICATED_LINE * _rise_in(Covers.COPY, comparison, findings)),
        *_findings(comparison, findings),
    ]
    before = max(_LEAST_LOAD, sum(term.before for term in terms))
    return round(100 * sum(term.rise for term in terms) / before, 1) or 0.0  # never -0.0


def _source(comparison: Comparison, findings: Sequence[Finding]) -> _Term:
    before = sum(_file_load(changed.before) for changed in comparison.source)
    after = sum(_file_load(changed.after) for changed in comparison.source)
    for unit in waived_functions(comparison, findings):  # It counts as it was.
        twin = comparison.functions.twin(unit)
        after += (_function_load(twin.function) if twin else 0) - _function_load(unit.function)
    return _Term(before, after - before)


def _file_load(file: SourceFile | None) -> float:
    if file is None:
        return 0
    functions = file.outline.functions
    outside = len(file.outline.code_lines) - sum(function.own_lines for function in functions)
    return _PER_CODE_LINE * outside + sum(map(_function_load, functions))


def _function_load(function: Function) -> float:
    lines = function.own_lines
    return (function.cognitive + _PER_CODE_LINE * lines) * (1 + lines / _LINES_THAT_DOUBLE)


def _tests(comparison: Comparison) -> _Term:
    """Old tests are counted in physical lines, which saves parsing them."""
    lines = sum(c.before.blob.source.count(b"\n") for c in comparison.tests if c.before)
    return _Term(_PER_CODE_LINE * lines, _PER_CODE_LINE * comparison.once(growth).tests)


def _imports(comparison: Comparison, findings: Sequence[Finding]) -> _Term:
    before = len({edge.ends for edge in comparison.once(edges).before})
    return _Term(_PER_IMPORT * before, _PER_IMPORT * _rise_in(Covers.IMPORT, comparison, findings))


def _rise_in(kind: Covers, comparison: Comparison, findings: Sequence[Finding]) -> float:
    """The net rise in copied lines or in imports, as the rules about them measure it."""
    rules = (rule for rule in comparison.config.registry.values() if rule.covers is kind)
    return sum(measured(comparison, rule, findings) or 0 for rule in rules)


def _findings(comparison: Comparison, findings: Sequence[Finding]) -> Iterator[_Term]:
    for finding in findings:
        if finding.effect in (Effect.VIOLATED, Effect.IMPROVED):
            points = comparison.config.registry[finding.code].load * max(1, finding.amount)
            yield _fault(points if finding.effect is Effect.VIOLATED else -points)


def _fault(rise: float) -> _Term:
    """Old faults are not looked for, but those that the change mends must have been there."""
    return _Term(max(0, -rise), rise)
