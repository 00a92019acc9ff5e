"""What switches a test off. A skip that depends on the platform or the environment does not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.testing.assertions import links_of, truth_of
from tiergate.syntax.tree import Kind, Node

_REASONS = (Kind.TEXT, Kind.TEMPLATE)


def skip_of(file: SourceFile, test: Node) -> Node | None:
    """Return the mark, option or statement that skips a test, or its class, group or module."""
    return _skip_at(file, test, True) or group_skip_of(file, test)


def group_skip_of(file: SourceFile, test: Node) -> Node | None:
    """Like `skip_of`, but without reading the test's own annotations and body."""
    return next(filter(None, (_skip_at(file, holder, False) for holder in test.ancestors())), None)


def focus_of(file: SourceFile, test: Node) -> Node | None:
    """Return the call that runs a test or its group alone, and so switches the others off."""
    focuses = file.blob.vocabulary.frameworks.focuses
    for call in test.ancestors() if focuses else ():
        if call.kind is Kind.CALL:
            steps = [link.text for link in links_of(call)]
            if not focuses.isdisjoint([*steps, *(name for name, on in _options(call) if on)]):
                return call
    return None


def is_a_skip(file: SourceFile, statement: Node) -> bool:
    """`t.Skip()` stops the test, but `player.skip()` or a skipped subtest does not."""
    if statement.kind is Kind.THROW and statement.result:
        return marks_a_skip(file, statement.result)
    if statement.kind is not Kind.CALL:
        return statement.kind is Kind.NAME and marks_a_skip(file, statement)
    has_a_body = any(given.kind is Kind.FUNCTION for given in statement.arguments)
    is_for_the_runner = not has_a_body and _is_the_runner(file, statement.receiver)
    return is_for_the_runner and _is_named_a_skip(file, statement.method, statement.arguments)


@remembered
def _skip_at(file: SourceFile, holder: Node, is_the_test: bool) -> Node | None:
    marks = [*holder.decorators, *([holder] if holder.kind is Kind.CALL else [])]
    if mark := next((mark for mark in marks if marks_a_skip(file, mark)), None):
        return mark
    if holder.kind is Kind.IF and not holder.otherwise and truth_of(holder.condition) is False:
        return holder.condition
    if holder.kind not in (Kind.FUNCTION, Kind.CLASS) and holder.parent:
        return None
    for statement in _statements(holder.body if holder.kind is Kind.FUNCTION else holder):
        if statement.kind is Kind.ASSIGN:
            if _marks_its_module(file, statement):
                return statement
        elif is_a_skip(file, statement):
            if is_the_test or not _declares_a_pending_test(file, statement):
                return statement
        elif (set_up := _set_up(file, statement)) and (skip := _skip_at(file, set_up, True)):
            return skip
    return None


def _statements(node: Node) -> Iterator[Node]:
    """Yield the statements that always run, those under `if True` included."""
    for statement in node.children if node.kind in (Kind.BLOCK, Kind.CLASS) else [node]:
        if statement.kind is Kind.IF and truth_of(statement.condition):
            yield from _statements(statement.then)
        elif statement.kind is Kind.BLOCK:
            yield from _statements(statement)
        elif statement.kind is Kind.RETURN and statement.result:
            yield statement.result
        else:
            yield statement


def _set_up(file: SourceFile, statement: Node) -> Node | None:
    set_ups = file.blob.vocabulary.frameworks.set_ups
    node = statement.definition if statement.kind is Kind.DECORATED else statement
    if node.kind is Kind.CALL and node.method in set_ups:
        return next((given for given in node.arguments if given.kind is Kind.FUNCTION), None)
    names = [node.text, *(mark.text for mark in node.decorators)]
    names += (name for mark in node.decorators for name, is_on in _options(mark) if is_on)
    return node if node.kind is Kind.FUNCTION and not set_ups.isdisjoint(names) else None


def _declares_a_pending_test(file: SourceFile, statement: Node) -> bool:
    """`it.todo("a")` in a group is one test that has no body yet."""
    if statement.kind is not Kind.CALL or not any(a.kind in _REASONS for a in statement.arguments):
        return False
    *_, root = links_of(statement)
    return root.text in file.blob.vocabulary.test_blocks or file.blob.syntax.calls_without_brackets


def _marks_its_module(file: SourceFile, assignment: Node) -> bool:
    name, value = assignment.target.text, assignment.value
    frameworks = file.blob.vocabulary.frameworks
    if name in frameworks.mark_variables:
        marks = value.children if value.kind is Kind.LIST else [value]
        return any(marks_a_skip(file, mark) for mark in marks)
    return name.startswith("__") and name in frameworks.runs_if and truth_of(value) is False


def _is_the_runner(file: SourceFile, receiver: Node | None) -> bool:
    """The runner is the test itself, its module, or what it passes in."""
    if receiver is None:
        return True
    if receiver.kind is Kind.CALL:
        return receiver.method == "T"  # testify's `s.T()`
    function = receiver.enclosing(Kind.FUNCTION)
    given = (name.text for p in (function.parameters if function else ()) for name in p.own())
    return receiver.text in file.blob.vocabulary.frameworks.runners or receiver.text in given


def marks_a_skip(file: SourceFile, mark: Node) -> bool:
    """Read an annotation, or a chain such as `describe.skipIf(true)("a", body)`."""
    mark = _value_of(file, mark)
    for link in links_of(mark):
        arguments = link.parent.arguments if link.parent and link.is_callee else []
        if _is_named_a_skip(file, link.text.rpartition(".")[2], arguments):
            return True
    frameworks = file.blob.vocabulary.frameworks
    return any(
        name in frameworks.runs_if
        if is_on is False
        else is_on and (name in frameworks.skips or name in frameworks.skips_if)
        for name, is_on in _options(mark)
    )


def _is_named_a_skip(file: SourceFile, name: str, arguments: Sequence[Node]) -> bool:
    frameworks = file.blob.vocabulary.frameworks
    if name not in frameworks.runs_if and name not in frameworks.skips_if:
        return name in frameworks.skips
    given = [a.value if a.text == "condition" and a.kind is Kind.PAIR else a for a in arguments]
    given = [_value_of(file, argument) for argument in given if argument.kind is not Kind.PAIR]
    if name in frameworks.runs_if:
        return any(map(_never_holds, given))
    has_a_body = any(argument.kind is Kind.FUNCTION for argument in given[1:])
    return has_a_body or all(first.kind in _REASONS or truth_of(first) for first in given[:1])


def _value_of(file: SourceFile, name: Node) -> Node:
    """See through a constant, as in `BROKEN = True` or `later = pytest.mark.skip`."""
    value = file.scopes.sole_value(name) if name.kind is Kind.NAME else None
    return value if value and value.kind in (Kind.LITERAL, Kind.CALL, Kind.MEMBER) else name


def _never_holds(condition: Node) -> bool:
    """`false`, Go's `//go:build ignore`, and Rust's `cfg(any())` and `cfg(FALSE)`."""
    if condition.kind is Kind.CALL:
        return condition.method == "any" and not condition.arguments
    return condition.text in ("ignore", "FALSE") or truth_of(condition) is False


def _options(call: Node) -> Iterator[tuple[str, bool | None]]:
    """Yield what follows a title, as in `{ skip: true }` and `:focus`, and whether it is on."""
    arguments = call.arguments if call.kind is Kind.CALL else []
    for position, argument in enumerate(arguments):
        if position and argument.kind is Kind.TEXT:
            yield argument.text, True
        for option in argument.children if argument.kind is Kind.DICT else [argument]:
            if option.kind is Kind.PAIR:
                yield option.text, option.value.kind is Kind.TEXT or truth_of(option.value)
