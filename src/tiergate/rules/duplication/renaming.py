"""Which names of two aligned runs differ by more than a consistent renaming of locals."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress, count
from zlib import crc32

from tiergate.analysis.outline import ANY_NAME
from tiergate.analysis.side import SourceFile
from tiergate.rules.duplication.alignment import Alignment, Mismatch
from tiergate.rules.duplication.runs import Run
from tiergate.syntax.tree import Kind, Node


def replaced_names(alignment: Alignment) -> Iterator[Mismatch]:
    """Yield each name that does not stand for the same thing as the original's name there."""
    outline, theirs = alignment.file.outline, alignment.other.outline.tokens
    ours = outline.tokens
    if all(ours[a : a + n] == theirs[b : b + n] for a, b, n in alignment.blocks):
        return
    names = [
        (a + offset, b + offset)
        for a, b, length in alignment.blocks
        for offset in compress(count(), map(ANY_NAME.__eq__, outline.shapes[a : a + length]))
    ]
    renamed = [(a, b) for a, b in names if ours[a] != theirs[b]]
    fixed_here = _not_local(alignment.ours, [a for a, _ in renamed])
    fixed_there = _not_local(alignment.theirs, [b for _, b in renamed])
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


def _not_local(run: Run, positions: list[int]) -> set[int]:
    """The tokens at these positions that name something outside the run's functions."""
    file, uses = run.file, Counter(run.tokens)
    tokens, lines = file.outline.tokens, file.outline.token_lines
    # One use of each name tells what it is, so most of the run need not be lowered.
    first_lines = {tokens[at]: lines[at] for at in reversed(positions)}
    starts = file.blob.line_starts
    offsets = sorted({at for n in first_lines.values() for at in range(starts[n - 1], starts[n])})
    return {
        token
        for node in file.blob.code.around(offsets)
        if node.kind is Kind.NAME
        and first_lines.get(token := crc32(node.text.encode())) == node.line
        and not _may_be_local(file, node, uses[token])
    }


def _may_be_local(file: SourceFile, name: Node, uses: int) -> bool:
    variable, is_in_function = file.scopes.variable(name), name.enclosing(Kind.FUNCTION) is not None
    if variable:
        return variable.scope.kind is Kind.FUNCTION or not is_in_function
    # Not every way to bind a name is lowered, so only clearly non-local names are fixed.
    is_foreign = name.is_callee or name.text[:1].isupper() or name.text in file.aliases
    return not is_foreign and (uses > 1 or is_in_function)
