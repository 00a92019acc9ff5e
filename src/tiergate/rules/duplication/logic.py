"""Which lines hold logic. Only those count towards a copy, since only those could be shared."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, groupby
from zlib import crc32

from tiergate.analysis.fingerprints import CALL
from tiergate.analysis.outline import ANY_NAME, Function, between
from tiergate.analysis.side import SourceFile
from tiergate.rules.duplication.runs import CLOSERS, Run, on_lines
from tiergate.syntax.tree import Trait

_GIVES_A_VALUE = frozenset(map(crc32, (b"=", b":", b"=>", b"*", b"**", b"...")))
_BRACES = frozenset(map(crc32, (b"{", b"}")))
_MARKS = frozenset(map(crc32, b"{ } [ ] < > </ /> ; . : = =>".split()))
_TOKENS_OF_FORWARDING = 5  # self . name = name
_LINES_OF_FORWARDING = 5
_TOKENS_OF_A_TRIVIAL_BODY = 14
_CALLS_OF_A_TRIVIAL_BODY = 2


def logic_lines(run: Run) -> list[int]:
    """Leave out declarations, data, drawings, signatures, forwarding and trivial methods."""
    outline, span = run.file.outline, (run.line, run.end_line)
    left_out = {*between(outline.declaration_lines, *span), *between(outline.data_lines, *span)}
    parameters: set[int] = set()
    for function in run.functions:
        signature = on_lines(run.file, function.line, _end_of_signature(run.file, function))
        parameters.update(variables(signature))
        if not function.is_nested and _is_trivial(run.file, function):
            left_out.update(range(function.line, function.end_line + 1))
    if run.file.holds("<svg"):
        drawings = (node for node in run.file.nodes_on(*span) if node.trait is Trait.DRAWING)
        left_out.update(line for node in drawings for line in range(node.line, node.end_line + 1))
    lines = [line for line in run.code_lines if line not in left_out]
    left_out.update(_forwarding(run.file, lines, parameters))
    return [line for line in lines if line not in left_out]


def telling_lines(file: SourceFile, lines: Iterable[int]) -> list[int]:
    """Keep one of each line that holds more than punctuation and a single word."""
    by_tokens = {tuple(on_lines(file, line, line).tokens): line for line in lines}
    return [n for tokens, n in by_tokens.items() if sum(t not in _MARKS for t in tokens) > 1]


def variables(run: Run) -> set[int]:
    return {token for token, shape in zip(run.tokens, run.shapes, strict=True) if shape == ANY_NAME}


def body_of(file: SourceFile, function: Function) -> Run:
    """The tokens of a function below the lines of its signature."""
    start = on_lines(file, function.line, _end_of_signature(file, function)).end
    return Run(file, min(start, function.end_token), function.end_token)


def _is_trivial(file: SourceFile, function: Function) -> bool:
    """Say whether a function only throws, returns a constant or passes a call on."""
    body = body_of(file, function)
    # A function on one line has no body below it, so its heading is measured along with it.
    length = body.length or (function.end_token - function.first_token) // 2
    if function.cyclomatic > 1 or length > _TOKENS_OF_A_TRIVIAL_BODY:
        return False
    lines = zip(body.tokens, body.token_lines, strict=True)
    is_short = len({line for token, line in lines if token not in _BRACES}) <= 2
    return is_short and body.tokens.count(CALL) <= _CALLS_OF_A_TRIVIAL_BODY


def _end_of_signature(file: SourceFile, function: Function) -> int:
    last = function.line
    for line in between(file.outline.data_lines, function.line + 1, function.end_line):
        if line != last + 1:
            break
        last = line
    return last


def _forwarding(file: SourceFile, lines: Sequence[int], parameters: set[int]) -> Iterator[int]:
    """The rows of lines that each only hand on a name, as `size=size` does, or list one item."""
    all_tokens, token_lines = file.outline.tokens, file.outline.token_lines

    def forwards(line: int) -> bool:
        on_line = all_tokens[bisect_left(token_lines, line) : bisect_right(token_lines, line)]
        tokens = list(filterfalse(_BRACES.__contains__, on_line))
        if not 0 < len(tokens) <= _TOKENS_OF_FORWARDING:
            return False
        *key, value = tokens
        if not key:
            return value not in CLOSERS
        return key[-1] in _GIVES_A_VALUE and (value in parameters or value in key)

    # Every row that is long enough holds one of these lines, and most code has no such row.
    if not any(map(forwards, lines[_LINES_OF_FORWARDING - 1 :: _LINES_OF_FORWARDING])):
        return
    for is_forwarding, group in groupby(lines, forwards):
        if is_forwarding and len(row := list(group)) >= _LINES_OF_FORWARDING:
            yield from row
