"""The places where code meets an error, in whatever form its language has for that."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tiergate.analysis.calls import called
from tiergate.analysis.side import SourceFile
from tiergate.analysis.touched import TouchedCode
from tiergate.syntax.tree import CatchClause, Kind, Node, Trait, TryStatement

KINDS = (Kind.CATCH, Kind.CALL, Kind.IF, Kind.SWITCH, Kind.ASSIGN, Kind.DECLARE)
_EXITS = (Kind.RETURN, Kind.JUMP)


class Handler(NamedTuple):
    file: SourceFile
    at: Node
    guarded: Sequence[Node]  # the code whose failure it meets
    body: Sequence[Node] = ()  # what it does then
    catches_everything: bool = True
    error: str = ""  # the name that it gives the error
    is_idiom: bool = False  # such as `_ = work()`: it is fine unless it replaces a check
    passes_on: bool = False  # with no body to show it, as Rust's `?` does

    @property
    def calls(self) -> list[Node]:
        return [node for part in self.guarded for node in part.own() if node.kind is Kind.CALL]

    @property
    def is_silent(self) -> bool:
        return not self.passes_on and all(
            step.kind is Kind.JUMP or does_nothing(self.file, step) or self._reports_success(step)
            for step in self.body
        )

    def _reports_success(self, step: Node) -> bool:
        """`return nil, args, nil`: the last result is the error, and there is none."""
        error = error_returned(self.file, step)
        return (
            error is not None
            and (error.kind, error.text) == (Kind.LITERAL, "null")
            and not any(part.kind is Kind.CALL or part.text == self.error for part in step.own())
        )


def error_returned(file: SourceFile, statement: Node) -> Node | None:
    """Return the last result of a `return`, in a language where that is the error."""
    if statement.kind is not Kind.RETURN or not file.blob.syntax.errors_are_values:
        return None
    last = statement.last
    return last.last if last and last.kind in (Kind.LIST, Kind.OTHER) else last


def does_nothing(file: SourceFile, statement: Node) -> bool:
    """`;`, `()`, a null, `Ok(())`, a return of no more than those, or a variable thrown away."""
    kind, parts = statement.kind, statement.children
    if kind is Kind.CALL and statement.method in file.blob.vocabulary.failures.placeholders:
        return all(does_nothing(file, part) for part in statement.arguments)
    if kind in (Kind.RETURN, Kind.OTHER) or (kind is Kind.LIST and parts):
        return all(does_nothing(file, part) for part in parts)
    is_void = kind is Kind.UNARY and statement.text == "void"
    if is_void or kind is Kind.DELETE or (kind is Kind.ASSIGN and statement.target.text == "_"):
        return all(part.kind in (Kind.NAME, Kind.NUMBER, Kind.OTHER) for part in parts)
    return kind is Kind.LITERAL and statement.text in ("null", "undefined")


def near_handlers(file: SourceFile, code: TouchedCode) -> Iterable[Node]:
    """Where errors are values, any statement may meet one. Elsewhere it takes certain words."""
    names = file.blob.vocabulary.failures
    if not names.keywords:
        return code
    words = names.keywords | names.callbacks | names.suppressors | names.discards | names.recoveries
    pattern = re.compile("|".join(map(re.escape, sorted(words))).encode(), re.IGNORECASE)
    return code.around(code.matches(pattern))


def handlers_at(file: SourceFile, node: Node) -> Iterator[Handler]:
    if isinstance(node, CatchClause) and isinstance(node.parent, TryStatement):
        guarded, error = [node.parent.body], node.variable.text if node.variable else ""
        yield Handler(file, node, guarded, node.body.children, node.catches_everything, error)
    elif node.kind is Kind.CALL:
        yield from _in_call(file, node)
    elif node.kind is Kind.IF:
        yield from _in_test_of_error(file, node) if file.blob.syntax.errors_are_values else ()
        yield from _in_pattern(file, node, node.condition, node.condition.last, [node.then])
    elif node.kind is Kind.SWITCH:
        for case in node.cases:
            if case.first:
                yield from _in_pattern(file, case, case.first, node.subject, case.children[1:])
    elif _discards(file, node.target) and (value := node.initial):
        call = value if value.kind is Kind.CALL else _call_that_gave(value, node)
        yield from [Handler(file, node, [call], is_idiom=True)] if call else ()


def _statements(body: Node) -> Sequence[Node]:
    return body.children if body.kind is Kind.BLOCK else [body]


def _in_call(file: SourceFile, call: Node) -> Iterator[Handler]:
    names, holder, method = file.blob.vocabulary.failures, call.parent, call.method
    stands_alone = holder is not None and holder.kind is Kind.BLOCK
    if call.trait is Trait.PROPAGATES:
        yield Handler(file, call, [call], passes_on=True)
    elif method in names.callbacks and call.receiver:
        is_kept = call.receiver.kind is Kind.NAME  # to be awaited, and handled, elsewhere
        for callback in call.arguments[:1]:
            if callback.kind is Kind.FUNCTION:
                body = _statements(callback.body)
                yield Handler(file, callback, [call.receiver], body, is_idiom=is_kept)
            elif callback.text == "noop" and stands_alone:
                yield Handler(file, callback, [call.receiver], is_idiom=is_kept)
    elif method in names.discards and call.receiver and stands_alone:
        yield Handler(file, call, [call.receiver], is_idiom=True)
    elif method in names.recoveries and not call.receiver and _is_unused(file, call):
        yield Handler(file, call, [])
    elif method in names.suppressors and called(file, call) in names.suppressors:
        takes_a_block = call.body.kind is Kind.FUNCTION
        block = call.body.body if takes_a_block else holder.last if holder else None
        if block and block.kind is Kind.BLOCK:
            is_broad = any(argument.text in names.root_errors for argument in call.arguments)
            yield Handler(file, call, [block], catches_everything=is_broad)


def _is_unused(file: SourceFile, call: Node) -> bool:
    holder = call.parent
    if holder and holder.kind is Kind.ASSIGN:
        return _discards(file, holder.target)
    return holder is not None and holder.kind is Kind.BLOCK


def _discards(file: SourceFile, target: Node) -> bool:
    """Say whether the last result, which is the error, is given to `_`."""
    if not file.blob.vocabulary.failures.blank_discards:
        return False
    last = target.last or target
    return last.text == "_" or (last.kind is Kind.OTHER and not last.children)


def _call_that_gave(error: Node, statement: Node) -> Node | None:
    """Return the call whose last result the statement just above gave to this variable."""
    siblings = statement.parent.children if statement.parent else [statement]
    position = siblings.index(statement)
    binding = siblings[position - 1]
    call = binding.initial if position and binding.kind in (Kind.DECLARE, Kind.ASSIGN) else None
    is_bound = call and (binding.target.last or binding.target).text == error.text
    return call if call and is_bound and call.kind is Kind.CALL else None


def _in_test_of_error(file: SourceFile, branch: Node) -> Iterator[Handler]:
    """`if err != nil`. Every error is tested so, and to leave on one marks an optional step."""
    test = branch.condition
    if test.kind is not Kind.BINARY or (test.text, test.right.text) != ("!=", "null"):
        return
    if branch.otherwise is None and (call := _call_that_gave(test.left, branch)):
        guarded = [] if call.method in file.blob.vocabulary.failures.recoveries else [call]
        body = _statements(branch.then)
        is_idiom = bool(guarded) and any(step.kind in _EXITS for step in body)
        yield Handler(file, branch, guarded, body, error=test.left.text, is_idiom=is_idiom)


def _in_pattern(
    file: SourceFile, at: Node, binding: Node, subject: Node | None, body: Sequence[Node]
) -> Iterator[Handler]:
    """A branch whose pattern matches any error: `Err(_) => ...`, `if let Err(e) = ...`."""
    pattern = binding.first if binding.kind is Kind.DECLARE else None
    if pattern and subject and pattern.trait is Trait.ANY_ERROR:
        steps = [statement for part in body for statement in _statements(part)]
        error = pattern.first.text if pattern.first else ""
        leaves = any(step.kind in _EXITS for step in steps)
        yield Handler(file, at, [subject], steps, error=error, is_idiom=leaves)
