"""The size of a function: what a reader must hold in mind, in code lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from tiergate.analysis.identity import Unit
from tiergate.analysis.line_kinds import LineKind, LineKinds
from tiergate.syntax.tree import Kind, Node, Trait

_WRAPPER_SHARE = 0.6
_DISPATCH_SHARE = 0.7
_MIN_ARMS = 5
_MAX_ARM_LINES = 12


class Size:
    def __init__(self, unit: Unit) -> None:
        self._file, self._node = unit.file, unit.node
        first, last = unit.function.line, unit.function.end_line
        self._kinds = LineKinds(unit.file, filter(None, [unit.node]), [range(first, last + 1)])
        self._counts = self._kinds.count(first, last)
        self.code_lines = self._counts.total()
        self.whole = _weight(self._counts)

    @property
    def own(self) -> int:
        """The size without the functions that it holds."""
        return max(1, _weight(self._counts - self._held))

    @property
    def is_wrapper(self) -> bool:
        """Most of its lines belong to the functions that it holds."""
        held = self._held.total() - self._held[LineKind.DATA]
        return held >= _WRAPPER_SHARE * (self.code_lines - self._counts[LineKind.DATA])

    @property
    def lines(self) -> int:
        return self.own if self.is_wrapper else self.whole

    @property
    def is_flat_dispatch(self) -> bool:
        """Most of it is short arms that each handle one case, and can be read one at a time."""
        arms = _arms(self._node.body) if self._node else ()
        sizes = (_weight(self._kinds.count(first, last)) for first, last in arms)
        return sum(n for n in sizes if n <= _MAX_ARM_LINES) >= _DISPATCH_SHARE * self.whole

    def explanation(self) -> str:
        """Say how the size differs from the code lines."""
        counts = self._counts - self._held if self.is_wrapper else self._counts
        parts = {
            "in inner functions are judged separately": self.code_lines - counts.total(),
            "of markup count half": counts[LineKind.MARKUP],
            "of data, text or declarations are left out": counts[LineKind.DATA],
        }
        return " and ".join(f"{lines} {what}" for what, lines in parts.items() if lines)

    @cached_property
    def _held(self) -> Counter[LineKind]:
        starts = {function.start_byte for function in self._file.outline.functions}
        inner = _held_functions(self._node.body, starts) if self._node else ()
        return sum((self._kinds.count(f.line, f.end_line) for f in inner), Counter())


def _weight(counts: Counter[LineKind]) -> int:
    return counts[LineKind.LOGIC] + counts[LineKind.MARKUP] // 2


def _held_functions(node: Node, starts: set[int]) -> Iterator[Node]:
    """Yield the inner functions that are judged on their own, and are no part of some markup."""
    function = node.definition if node.kind is Kind.DECORATED else node
    if function.kind is Kind.FUNCTION and function.start in starts:
        yield node
    elif node.trait not in (Trait.MARKUP, Trait.DRAWING):
        for child in node.children:
            yield from _held_functions(child, starts)


def _arms(node: Node) -> Iterator[tuple[int, int]]:
    """Yield the first and last line of each arm of the outermost dispatches."""
    cases = node.cases if node.kind is Kind.SWITCH else ()
    arms = [(case.line, case.end_line) for case in cases] or list(_else_ifs(node))
    if len(arms) >= _MIN_ARMS:
        yield from arms
        return
    for subject, statements in groupby(node.children, _returns_for):
        run = list(statements)
        if subject and len(run) >= _MIN_ARMS:
            yield from ((arm.line, arm.end_line) for arm in run)
        else:
            yield from (lines for statement in run for lines in _arms(statement))


def _else_ifs(node: Node) -> Iterator[tuple[int, int]]:
    link: Node | None = node
    while link and link.kind is Kind.IF:
        following = link.otherwise
        # In `} else if (...) {` one line ends an arm and starts the next.
        yield link.line, following.line - 1 if following else link.end_line
        link = following


def _returns_for(statement: Node) -> str:
    """Return the `kind` of `if kind == "a": return ...`, or "" for any other statement."""
    if statement.kind is not Kind.IF or statement.otherwise:
        return ""
    then, test = statement.then, statement.condition
    last = then.last if then.kind is Kind.BLOCK else then
    if last is None or last.kind is not Kind.RETURN:
        return ""
    if test.kind is Kind.CALL:  # `isinstance(a, B)` or `a.equals(b)`
        return test.method
    return test.left.text if test.kind is Kind.BINARY and test.text != "&&" else ""
