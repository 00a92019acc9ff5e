"""How many lines of logic a change adds to each file."""

from collections import Counter

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.line_kinds import LineKinds
from tiergate.analysis.lines import declarations_on, without_reformatting
from tiergate.analysis.scripts import is_maintenance_script
from tiergate.analysis.side import SourceFile

_LOGIC_LINES_PER_DECLARATION = 5


def logic_gained(comparison: Comparison) -> Counter[str]:
    """Return the net lines of logic for each path. Prose, tables and static markup are none."""
    gained: Counter[str] = Counter()
    for changed in comparison.source:
        if file := changed.after or changed.before:
            gained[file.path] += _gain(changed)
        if comparison.batched:
            comparison.after.blobs.held.release_if_large(lambda: _forget_trees(comparison))
    return gained


def _forget_trees(comparison: Comparison) -> None:
    for changed in comparison.source:
        if changed.after and changed.after.path in comparison.batched:
            changed.after.forget_trees()


def in_the_product(comparison: Comparison, gained: Counter[str]) -> Counter[str]:
    """Leave out the maintenance scripts."""
    side = comparison.after
    product = (path for path, n in gained.items() if n and not is_maintenance_script(side, path))
    return Counter({path: gained[path] for path in product})


def _gain(changed: ChangedFile) -> int:
    sides = ((changed.after, changed.added), (changed.before, changed.removed))
    added, removed = (_logic_on(*side) for side in sides)
    return without_reformatting(changed, added - removed)


def _logic_on(file: SourceFile | None, spans: list[range]) -> int:
    """Logic brings a few imports and types with it, but a file of types alone has none."""
    if file is None or not spans:
        return 0
    kinds = LineKinds(file, file.blob.code.children, spans)
    lines = (line for span in spans for line in kinds.code_lines(span.start, span.stop - 1))
    logic = sum(map(kinds.holds_logic, lines))
    return logic + min(declarations_on(file, spans), logic // _LOGIC_LINES_PER_DECLARATION)
