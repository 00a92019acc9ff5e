"""Which names of two aligned runs differ by more than a consistent renaming of locals."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress, count
from zlib import crc32

from tiergate.analysis.outline import ANY_NAME
from tiergate.rules.duplication.alignment import Alignment, Mismatch
from tiergate.rules.duplication.runs import Run
from tiergate.syntax.tree import Kind, Node


def replaced_names(alignment: Alignment) -> Iterator[Mismatch]:
    """Yield each name that stands for something else than the name in its place there."""
    ours, theirs = alignment.file.outline.tokens, alignment.other.outline.tokens
    if all(ours[a : a + n] == theirs[b : b + n] for a, b, n in alignment.blocks):
        return
    shapes = alignment.file.outline.shapes
    names = [
        (a + offset, b + offset)
        for a, b, length in alignment.blocks
        for offset in compress(count(), map(ANY_NAME.__eq__, shapes[a : a + length]))
    ]
    fixed_here, fixed_there = _not_local(alignment.ours), _not_local(alignment.theirs)
    fresh_starts = [f.first_token for f in reversed(alignment.ours.functions) if not f.is_nested]
    forth: dict[int, int] = {}
    back: dict[int, int] = {}
    for a, b in names:
        while fresh_starts and fresh_starts[-1] <= a:
            forth, back = {}, {}
            fresh_starts.pop()
        one, other = ours[a], theirs[b]
        is_one_to_one = forth.setdefault(one, other) == other and back.setdefault(other, one) == one
        if one != other and (not is_one_to_one or one in fixed_here or other in fixed_there):
            yield Mismatch(Run(alignment.file, a, a + 1), Run(alignment.other, b, b + 1))


def _not_local(run: Run) -> set[int]:
    """The tokens of the names in a run that stand for something outside its functions."""
    first, last = run.line, run.end_line
    names = [
        n for n in run.file.nodes_on(first, last) if n.kind is Kind.NAME and first <= n.line <= last
    ]
    uses = Counter(name.text for name in names)
    outside = {name.text for name in names if not _may_be_local(run, name, uses[name.text])}
    return {crc32(name.encode()) for name in outside}


def _may_be_local(run: Run, name: Node, uses: int) -> bool:
    variable = run.file.scopes.variable(name)
    if variable:
        return variable.scope.kind is Kind.FUNCTION or name.enclosing(Kind.FUNCTION) is None
    # Not every way to bind a name is lowered, so only what is plainly another's is fixed.
    is_foreign = name.is_callee or name.text[:1].isupper() or name.text in run.file.aliases
    return not is_foreign and (uses > 1 or name.enclosing(Kind.FUNCTION) is not None)
