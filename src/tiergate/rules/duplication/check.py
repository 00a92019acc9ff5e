"""The findings of R6."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at
from tiergate.analysis.scripts import is_maintenance_script
from tiergate.config.model import Rule
from tiergate.limits import MAX_EXCERPT_LINES
from tiergate.model import Effect, Finding, Place
from tiergate.rules.duplication import lowest_limit
from tiergate.rules.duplication.changes import ALIKE, duplication, total
from tiergate.rules.duplication.differences import differences, phrase
from tiergate.rules.duplication.runs import Run

if TYPE_CHECKING:
    from tiergate.rules.duplication.copies import Copy

_NEARLY_ALL = 0.9


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    found, limit = comparison.once(duplication), lowest_limit(comparison)
    if found.rise > limit:
        yield from (violation(rule, copy) for copy, _ in found.written)
    elif (fall := total(found.shared) - total(found.written)) >= limit:
        copy, _ = max(found.shared, key=lambda each: each.lines)
        message = f"{fall} fewer duplicated lines: this no longer repeats {copy.original.file.path}"
        yield at(rule, Effect.IMPROVED, copy.run.file, copy.run.line, message, amount=fall)


def measure(comparison: Comparison, findings: Sequence[Finding]) -> int:
    """The net rise in duplicated lines, as far as findings stand for it."""
    own = [finding for finding in findings if finding.code == "R6"]
    if written := sum(finding.amount for finding in own if finding.effect is Effect.VIOLATED):
        return min(written, comparison.once(duplication).rise)
    return -sum(finding.amount for finding in own if finding.effect is Effect.IMPROVED)


def violation(rule: Rule, copy: Copy) -> Finding:
    run, original, file = copy.run, copy.original, copy.run.file
    place = Place(original.file.path, original.line, original.end_line, _excerpt(original))
    differing, is_twin = differences(copy.edits), _are_sync_and_async(run, original)
    message = f"{copy.lines} lines repeat {place.path}:{place.line}-{place.end_line}"
    message += ", as its sync or async twin" if is_twin else ""
    message += f", with {phrase(differing)}" if differing else ""
    return at(
        rule,
        Effect.VIOLATED,
        file,
        run.line,
        message,
        end_line=run.end_line,
        excerpt=_excerpt(run),
        related=(place,),
        amount=copy.lines,
        borderline=is_twin or not copy.is_close or is_maintenance_script(file.side, file.path),
        differences=differing,
        fix=_fix(rule, original, differs=bool(differing)),
    )


def _fix(rule: Rule, original: Run, *, differs: bool) -> str:
    function, path = original.function, original.file.path
    fix = rule.fix
    if function and function.name:
        whole = Run(original.file, function.first_token, function.end_token)
        if whole.overlap(original) >= _NEARLY_ALL * max(whole.length, original.length):
            fix = f"Reuse {function.name} from {path}, or move it to where both can import it."
    return f"{fix} Pass what differs as parameters." if differs else fix


def _are_sync_and_async(run: Run, original: Run) -> bool:
    """Twins are of a size. A helper copied out of a long async function is just a copy."""
    one, other = run.function, original.function
    if one is None or other is None or abs(_async_share(run) - _async_share(original)) < ALIKE:
        return False
    return min(one.lines, other.lines, len(run.code_lines)) >= ALIKE * max(one.lines, other.lines)


def _async_share(run: Run) -> float:
    spans = (range(f.first_token, f.end_token) for f in run.functions if f.is_async)
    return len(set().union(*spans).intersection(range(run.start, run.end))) / run.length


def _excerpt(run: Run) -> str:
    return run.file.excerpt(run.line, min(run.end_line, run.line + MAX_EXCERPT_LINES))
