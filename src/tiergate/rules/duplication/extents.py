"""Where the copies in an alignment start and end, as a reader would mark them."""

from collections.abc import Iterator

from tiergate.analysis.fingerprints import GRAM
from tiergate.rules.duplication.alignment import Alignment, Block
from tiergate.rules.duplication.runs import CLOSERS, Run, on_lines, starts_a_line

_SLIVER = 0.5  # of a function or a line at the edge of a run
_TOKENS_OF_A_SLIVER = 60
_LINES_OF_OTHER_CODE = 4


def pieces(alignment: Alignment, limit: float) -> Iterator[Alignment]:
    """Cut an alignment where other code lies between its parts, and trim each part."""
    blocks = _joined(alignment)
    gaps = enumerate(alignment._replace(blocks=blocks).gaps(), 1)
    cuts = [at for at, gap in gaps if any(_is_other_code(run, limit) for run in gap)]
    for start, end in zip([0, *cuts], [*cuts, len(blocks)], strict=True):
        ours = _trimmed(alignment._replace(blocks=blocks[start:end]))
        if both := ours and _trimmed(ours.mirrored()):
            yield both.mirrored()


def _is_other_code(gap: Run, limit: float) -> bool:
    """A gap is an edit of the copy, unless it is long or a function starts or ends in it."""
    lines = len(set(gap.token_lines))
    if lines < _LINES_OF_OTHER_CODE:
        return False
    edges = (
        at for f in gap.functions if not f.is_nested for at in (f.first_token, f.end_token - 1)
    )
    return lines > limit or any(gap.start <= at < gap.end for at in edges)


def _joined(alignment: Alignment) -> list[Block]:
    """Move each gap back over equal tokens: until it meets the one before, or starts a line."""
    ours, theirs = alignment.file.outline.shapes, alignment.other.outline.shapes
    blocks: list[Block] = []
    for a, b, length in (block for block in alignment.blocks if block.length):
        while blocks:
            last = blocks[-1]
            gap_a, gap_b = a - last.ours - last.length, b - last.theirs - last.length
            free = min(gap_a, gap_b)
            back, most = 0, free + last.length
            if gap_a == gap_b and ours[a - free : a] == theirs[b - free : b]:
                back = most
            while back < most and ours[a - back - 1] == theirs[b - back - 1]:
                back += 1
            if free < back < most:
                file, end = (alignment.file, a) if gap_a > gap_b else (alignment.other, b)
                back = next(
                    (n for n in range(free, back + 1) if starts_a_line(file, end - n)), free
                )
            a, b, length = a - back, b - back, length + back
            if back < most:
                blocks[-1] = last._replace(length=min(last.length, most - back))
                break
            blocks.pop()
        blocks.append(Block(a, b, length))
    return blocks


def _trimmed(alignment: Alignment) -> Alignment | None:
    """Leave out what any two neighbours share: the close of one block, the opening of the next."""
    run = alignment.ours
    start, end = run.start, run.end
    functions = [function for function in run.functions if not function.is_nested]
    edges = [Run(run.file, f.first_token, f.end_token) for f in functions[:1] + functions[-1:]]
    edges += [on_lines(run.file, line, line) for line in (run.line, run.token_lines[-1])]
    for edge in edges:
        if run.overlap(edge) < min(edge.length * _SLIVER, _TOKENS_OF_A_SLIVER):
            if edge.start < run.start:
                start = max(start, edge.end)
            elif edge.end > run.end:
                end = min(end, edge.start)
    tokens = run.file.outline.tokens
    while start < end and tokens[start] in CLOSERS:
        start += 1
    return alignment.within(start, end) if end - start >= GRAM else None
