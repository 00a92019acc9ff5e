"""The findings of R6."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at
from tiergate.analysis.fingerprints import GRAM, MIN_RUN, grams
from tiergate.analysis.identity import Sides, Unit
from tiergate.analysis.index import update_index
from tiergate.analysis.outline import Function, count_between
from tiergate.analysis.side import SourceFile
from tiergate.config.model import Rule
from tiergate.limits import MAX_EXCERPT_LINES
from tiergate.model import Effect, Finding, Place
from tiergate.rules.duplication.runs import Run
from tiergate.rules.duplication.search import Clone, find_clones

_TWINS = 0.6
_LINES_OF_OLD_TWINS = 10


class Duplication(NamedTuple):
    before: list[Clone]
    after: list[Clone]

    @property
    def rise(self) -> int:
        return sum(clone.lines for clone in self.after) - sum(clone.lines for clone in self.before)


def duplication(comparison: Comparison) -> Duplication:
    """The duplicated runs that the change touches, on each side."""
    limit = _limit(comparison)
    source = comparison.source
    could_copy = any(c.after and _tokens_on(c.after, c.added) >= MIN_RUN for c in source)
    could_mend = sum(len(lines) for changed in source for lines in changed.removed) >= limit
    if not (could_copy or could_mend):
        return Duplication([], [])
    if lacking := update_index(comparison.before, comparison.progress):
        comparison.notes.append(
            f"Copies were not looked for in source files that this clone lacks ({lacking})."
        )
    old = {c.before: [hunk.removed for hunk in c.hunks] for c in source if c.before}
    new = {c.after: [hunk.added for hunk in c.hunks] for c in source if c.after}
    if not (could_mend or find_clones(comparison.after, new, limit, bordering=False)):
        return Duplication([], [])
    return Duplication(
        find_clones(comparison.before, old, limit), find_clones(comparison.after, new, limit)
    )


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    found, limit = comparison.once(duplication), _limit(comparison)
    written = [c for c in found.after if _is_written(comparison, c) and not _is_old(comparison, c)]
    removed = _removed(comparison, found.before)
    # A copy put in the middle of an old one cuts that in two, which hides a part of the rise.
    if max(found.rise, sum(clone.lines for clone in written) - removed) > limit:
        yield from (_violation(rule, clone) for clone in written)
    elif min(-found.rise, removed) >= limit:
        copy, original, _ = max(found.before, key=lambda clone: clone.lines)
        amount = min(-found.rise, removed)
        message = f"{amount} fewer duplicated lines: this no longer repeats {original.file.path}"
        yield at(rule, Effect.IMPROVED, copy.file, copy.line, message, amount=amount)


def measure(comparison: Comparison, findings: Sequence[Finding]) -> int:
    """The net rise in duplicated lines. It needs the index, so it is 0 when R6 is off."""
    rise = comparison.once(duplication).rise if comparison.config.is_enabled_anywhere("R6") else 0
    # Old copies that drift apart or are laid out anew change the count, and are neither.
    effect = Effect.VIOLATED if rise > 0 else Effect.IMPROVED
    lines = sum(f.amount for f in findings if f.code == "R6" and f.effect is effect)
    return min(rise, lines) if rise > 0 else -lines


def _limit(comparison: Comparison) -> float:
    """The lowest limit that holds for any changed file."""
    paths = (file.path for changed in comparison.source for file in changed[:2] if file)
    rules = [comparison.config.rule_at("R6", path) for path in paths]
    return min(rule.thresholds["max_lines"] for rule in rules or [comparison.config.rules["R6"]])


def _tokens_on(file: SourceFile, ranges: list[range]) -> int:
    return sum(len(file.outline.tokens_on(lines)) for lines in ranges)


def _lines_within(run: Run, ranges: list[range]) -> int:
    first, last, code = run.line, run.end_line, run.file.outline.code_lines
    spans = ((max(first, lines.start), min(last, lines.stop - 1)) for lines in ranges)
    return sum(count_between(code, start, end) for start, end in spans if start <= end)


def _removed(comparison: Comparison, clones: list[Clone]) -> int:
    """Copies that merely drift apart are not mended."""
    removed = {changed.before: changed.removed for changed in comparison.source}
    return sum(
        max(_lines_within(run, removed.get(run.file, [])) for run in (copy, original))
        for copy, original, _ in clones
    )


def _gram_counts(comparison: Comparison) -> Sides[Counter[int]]:
    counts: Sides[Counter[int]] = Sides(Counter(), Counter())
    for changed in comparison.source:
        for file, count in zip((changed.before, changed.after), counts, strict=True):
            count.update(grams(file.outline.shapes) if file else ())
    return counts


def _is_written(comparison: Comparison, clone: Clone) -> bool:
    """Say whether the diff adds the copy, and its code did not merely move or get a new layout."""
    copy, counts = clone.copy, comparison.once(_gram_counts)
    grown = [counts.after[gram] > counts.before[gram] for gram in grams(copy.shapes)]
    limit = comparison.config.rule_at("R6", copy.file.path).thresholds["max_lines"]
    new_share = 1 - len(_kept_lines(comparison, copy)) / copy.lines
    return sum(grown) * 2 >= len(grown) and clone.lines * new_share > limit


def _added_lines(comparison: Comparison) -> dict[SourceFile, set[int]]:
    return {
        changed.after: {line for lines in changed.added for line in lines}
        for changed in comparison.source
        if changed.after
    }


def _kept_lines(comparison: Comparison, run: Run) -> list[int]:
    """Lone brackets aside: a diff takes a copy's for those of the code that stood there before."""
    added = comparison.once(_added_lines).get(run.file, set())
    tokens_by_line = Counter(run.file.outline.token_lines[run.start : run.end])
    return [line for line, tokens in tokens_by_line.items() if tokens > 1 and line not in added]


def _is_old(comparison: Comparison, clone: Clone) -> bool:
    """Twins that were edited in step, or one helper inlined twice into a function."""
    ours, theirs = (len(_kept_lines(comparison, run)) for run in (clone.copy, clone.original))
    if ours >= _LINES_OF_OLD_TWINS and abs(ours - theirs) <= ours / 2:
        return True
    functions = comparison.functions
    one, other = (functions.unit_of(run.file, run.function) for run in (clone.copy, clone.original))
    if one is None or other is None:
        return False
    if one is other:
        return any(old.function.lines * 2 >= clone.lines for old in functions.inlined_into(one))
    return _were_twins(functions.twin(one), functions.twin(other))


def _were_twins(one: Unit | None, other: Unit | None) -> bool:
    if one is None or other is None or len(one.shingles) < GRAM:
        return False
    return min(one.share_in(other), other.share_in(one)) >= _TWINS


def _are_sync_and_async(one: Function | None, other: Function | None) -> bool:
    """Twins are of a size. A helper copied out of a long async function is just a copy."""
    if one is None or other is None or one.is_async == other.is_async:
        return False
    return min(one.lines, other.lines) >= _TWINS * max(one.lines, other.lines)


def _excerpt(run: Run) -> str:
    return run.file.excerpt(run.line, min(run.end_line, run.line + MAX_EXCERPT_LINES))


def _violation(rule: Rule, clone: Clone) -> Finding:
    copy, original, lines = clone
    place = Place(original.file.path, original.line, original.end_line, _excerpt(original))
    function = original.function
    is_whole = function and function.name and function.lines <= original.lines + 2
    is_twin = _are_sync_and_async(copy.function, function)
    return at(
        rule,
        Effect.VIOLATED,
        copy.file,
        copy.line,
        f"{lines} lines repeat {place.path}:{place.line}-{place.end_line}"
        + (", as its sync or async twin" if is_twin else ""),
        end_line=copy.end_line,
        excerpt=_excerpt(copy),
        related=(place,),
        amount=lines,
        borderline=is_twin,
        fix=f"Reuse {function.name} from {place.path}, or move it to where both can import it."
        if function and is_whole
        else rule.fix,
    )
