"""Whether two runs of one shape differ in nothing but consistently renamed locals."""

from collections.abc import Iterator
from zlib import crc32

from tiergate.analysis.outline import ANY_NAME
from tiergate.rules.duplication.runs import Run
from tiergate.syntax.tree import Kind, Node


def consistent_stretches(copy: Run, original: Run) -> Iterator[tuple[int, int]]:
    """Yield the start and end, within the runs, of each stretch whose names agree."""
    ours, theirs, shapes = copy.tokens, original.tokens, copy.shapes
    start = 0
    if ours != theirs:
        fixed_here, fixed_there = _not_local(copy), _not_local(original)
        fresh_starts = {f.first_token - copy.start for f in copy.functions if not f.is_nested}
        forth: dict[int, int] = {}
        back: dict[int, int] = {}
        for at, (one, other) in enumerate(zip(ours, theirs, strict=True)):
            if at in fresh_starts:
                forth, back = {}, {}
            if shapes[at] != ANY_NAME:
                continue
            is_one_to_one = (
                forth.setdefault(one, other) == other and back.setdefault(other, one) == one
            )
            may_differ = one not in fixed_here and other not in fixed_there
            if not (is_one_to_one and (may_differ or one == other)):
                yield start, at
                start, forth, back = at + 1, {}, {}
    yield start, len(ours)


def _not_local(run: Run) -> set[int]:
    """The tokens of the names in a run that stand for something outside its functions."""
    first, last = run.line, run.end_line
    own, outside = set[str](), set[str]()
    for node in run.file.nodes_on(first, last):
        if node.kind is Kind.FUNCTION and node.line <= first <= node.end_line:
            own.add(node.text)  # It may call itself.
        elif node.kind is Kind.NAME and first <= node.line <= last:
            (own if _may_be_local(run, node) else outside).add(node.text)
    return {crc32(name.encode()) for name in outside - own}


def _may_be_local(run: Run, name: Node) -> bool:
    variable = run.file.scopes.variable(name)
    if variable:
        return variable.scope.kind is Kind.FUNCTION or name.enclosing(Kind.FUNCTION) is None
    # Not every way to bind a name is lowered, so only clearly non-local names are fixed.
    return not (name.is_callee or name.text[:1].isupper() or name.text in run.file.aliases)
