"""The places where code meets an error, in whatever form its language has for that."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiergate.analysis.calls import called
from tiergate.analysis.side import SourceFile
from tiergate.syntax.tree import CatchClause, Kind, Node, Trait, TryStatement

KINDS = (Kind.CATCH, Kind.CALL, Kind.IF, Kind.SWITCH, Kind.ASSIGN, Kind.DECLARE)


class Handler(NamedTuple):
    at: Node
    guarded: Sequence[Node]  # the code whose failure it meets
    body: Sequence[Node]  # what it does then
    catches_everything: bool = True
    error: str = ""  # the name that it gives the error
    is_idiom: bool = False  # such as `_ = work()`: it is fine unless it replaces a check
    passes_on: bool = False  # with no body to show it, as Rust's `?` does

    @property
    def calls(self) -> list[Node]:
        return [node for part in self.guarded for node in part.own() if node.kind is Kind.CALL]


def handlers_at(file: SourceFile, node: Node) -> Iterator[Handler]:
    if isinstance(node, CatchClause) and isinstance(node.parent, TryStatement):
        error = node.variable.text if node.variable else ""
        yield Handler(node, [node.parent.body], node.body.children, node.catches_everything, error)
    elif node.kind is Kind.CALL:
        yield from _in_call(file, node)
    elif node.kind is Kind.IF:
        yield from _in_test_of_error(file, node) if file.blob.syntax.errors_are_values else ()
        yield from _in_pattern(node, node.condition, node.condition.last, _statements(node.then))
    elif node.kind is Kind.SWITCH:
        for case in node.cases:
            if case.first:
                yield from _in_pattern(case, case.first, node.subject, case.children[1:])
    elif node.initial and node.initial.kind is Kind.CALL and _discards(file, node.target):
        yield Handler(node, [node.initial], [], is_idiom=True)


def _statements(body: Node) -> Sequence[Node]:
    return body.children if body.kind is Kind.BLOCK else [body]


def _in_call(file: SourceFile, call: Node) -> Iterator[Handler]:
    names, holder = file.blob.vocabulary.failures, call.parent
    stands_alone = holder is not None and holder.kind is Kind.BLOCK
    if call.trait is Trait.PROPAGATES:
        yield Handler(call, [call], [], passes_on=True)
    elif call.method in names.callbacks and call.receiver:
        for callback in call.arguments[:1]:
            if callback.kind is Kind.FUNCTION:
                is_kept = call.receiver.kind is Kind.NAME  # to be awaited, and handled, elsewhere
                body = _statements(callback.body)
                yield Handler(callback, [call.receiver], body, is_idiom=is_kept)
    elif call.method in names.discards and call.receiver and stands_alone:
        yield Handler(call, [call.receiver], [], is_idiom=True)
    elif call.method in names.recoveries and not call.receiver and _is_unused(file, call):
        yield Handler(call, [], [])
    elif call.method in names.suppressors and called(file, call) in names.suppressors:
        block = holder.last if holder else None
        if block and block.kind is Kind.BLOCK:
            is_broad = any(argument.text in names.root_errors for argument in call.arguments)
            yield Handler(call, [block], [], is_broad)


def _is_unused(file: SourceFile, call: Node) -> bool:
    holder = call.parent
    if holder and holder.kind is Kind.ASSIGN:
        return _discards(file, holder.target)
    return holder is not None and holder.kind is Kind.BLOCK


def _discards(file: SourceFile, target: Node) -> bool:
    """Say whether the last result, which is the error, is given to `_`."""
    last = target.last or target
    is_blank = last.text == "_" or (last.kind is Kind.OTHER and not last.children)
    return is_blank and file.blob.vocabulary.failures.blank_discards


def _in_test_of_error(file: SourceFile, branch: Node) -> Iterator[Handler]:
    """`if err != nil`, where the statement before it gave `err` the last result of a call."""
    test, siblings = branch.condition, branch.parent.children if branch.parent else []
    if test.kind is not Kind.BINARY or (test.text, test.right.text) != ("!=", "null"):
        return
    position = siblings.index(branch)
    binding = siblings[position - 1] if position else branch
    call = binding.initial if binding.kind in (Kind.DECLARE, Kind.ASSIGN) else None
    is_bound = call and (binding.target.last or binding.target).text == test.left.text
    if call and is_bound and call.kind is Kind.CALL and branch.otherwise is None:
        guarded = [] if call.method in file.blob.vocabulary.failures.recoveries else [call]
        # Every error is tested in this way, so leaving on one is how an optional step is written.
        body = _statements(branch.then)
        yield Handler(branch, guarded, body, error=test.left.text, is_idiom=bool(body))


def _in_pattern(
    at: Node, binding: Node, subject: Node | None, body: Sequence[Node]
) -> Iterator[Handler]:
    """A branch whose pattern matches any error: `Err(_) => ...`, `if let Err(e) = ...`."""
    pattern = binding.first if binding.kind is Kind.DECLARE else None
    if pattern and subject and pattern.trait is Trait.ANY_ERROR:
        statements = [statement for part in body for statement in _statements(part)]
        yield Handler(at, [subject], statements, error=pattern.first.text if pattern.first else "")
