"""What a handler does with an error, and when doing nothing is in order."""

from itertools import takewhile

from tiergate.analysis.calls import called
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import (
    CLEANS_UP,
    CONVENIENCES,
    DELETES,
    IGNORES_ON_PURPOSE,
    LOGGING_WORDS,
    TESTS_FOR_A_FILE,
    hints,
    says,
)
from tiergate.languages.suppressions import is_for_a_reader
from tiergate.rules.hidden_failures.handlers import Handler, error_returned
from tiergate.syntax.tree import Kind, Node, TryStatement, is_a_finally_block


def rethrows(handler: Handler) -> bool:
    """It throws, ends the program, or returns an error."""
    file, nodes = handler.file, [node for statement in handler.body for node in statement.own()]
    returned = (part for node in nodes if node.kind is Kind.RETURN for part in node.own())
    errors = filter(None, (error_returned(file, node) for node in nodes))
    return (
        handler.passes_on
        or any(node.kind is Kind.THROW for node in nodes)
        or any(part.kind is Kind.NAME and part.text == handler.error for part in returned)
        or any(hints(file.text(error), ("err",)) for error in errors)
        or any(n.kind is Kind.CALL and called(file, n) in file.blob.vocabulary.exits for n in nodes)
    )


def is_explained(handler: Handler, old_code: str) -> bool:
    """A comment stands in the handler, or one above the guarded code says that it may fail."""
    first, last = handler.at.line, handler.at.end_line
    start = min([first, *(node.line for node in handler.guarded)])
    if isinstance(handler.at.parent, TryStatement):
        start = handler.at.parent.line
    # The name of a call that runs a command does not tell clean-up from work, so a comment may.
    runs_commands = handler.calls and all(_runs_a_command(handler.file, c) for c in handler.calls)
    excuses = IGNORES_ON_PURPOSE | CLEANS_UP | DELETES if runs_commands else IGNORES_ON_PURPOSE
    opening = min(start, _start_of_paragraph(handler))
    return any(
        comment.end_line >= first - (first == start) or says(comment.text, excuses)
        for comment in handler.file.comments
        if comment.end_line >= opening - 1 and comment.line <= last
        if is_a_remark(handler.file, comment.text, old_code)
    )


def _start_of_paragraph(handler: Handler) -> int:
    """A comment also speaks for a call that follows its own preparation: bindings and tests."""
    statement = handler.at
    for outer in handler.at.ancestors():
        if outer.kind is Kind.FUNCTION or (outer.kind is Kind.BLOCK and outer.children[1:]):
            break
        statement = outer
    siblings = statement.parent.children if statement.parent else [statement]
    earlier = siblings[: siblings.index(statement)][::-1] if statement in siblings else []
    bindings = takewhile(lambda node: node.kind in (Kind.DECLARE, Kind.ASSIGN), earlier)
    line = min(node.line for node in (statement, *bindings))
    ends = {comment.end_line: comment.line for comment in handler.file.comments}
    while line - 2 in ends and line - 1 in ends:  # a comment of several lines
        line = ends[line - 1]
    return line


def _runs_a_command(file: SourceFile, call: Node) -> bool:
    name, known = called(file, call), file.blob.vocabulary
    return name in known.shells or name in known.processes


def is_a_remark(file: SourceFile, comment: str, old_code: str) -> bool:
    """Neither a directive for a tool nor code that is commented out tells a reader why."""
    lines = {line.strip() for line in old_code.splitlines()}
    is_code = comment.strip("#/* \t") in lines
    return not is_code and is_for_a_reader(comment, file.blob.vocabulary.suppressions)


def is_best_effort(handler: Handler) -> bool:
    """It guards only clean-up, logging, a convenience or a probe, or runs after another error."""
    file = handler.file
    destructors = file.blob.vocabulary.failures.destructors
    for outer in handler.at.ancestors():
        ends_a_life = outer.kind is Kind.FUNCTION and outer.text in destructors
        follows_an_error = outer.kind is Kind.CATCH and outer is not handler.at
        if is_a_finally_block(outer) or ends_a_life or follows_an_error:
            return True
    if isinstance(handler.at.parent, TryStatement) and not handler.at.parent.body.children:
        return True  # It holds only imports, which the tree leaves out.
    steps = [call for call in handler.calls if _is_a_step(call, handler)]
    if not steps:
        return any(says(call.method, TESTS_FOR_A_FILE) for call in handler.calls)
    return all(_may_fail(file, call) for call in steps)


def _is_a_step(call: Node, handler: Handler) -> bool:
    """A call made for its effect, and not to get a value that another needs."""
    return call in handler.guarded or (call.parent is not None and call.parent.kind is Kind.BLOCK)


def _command_of(call: Node) -> str:
    given = (node for argument in call.arguments[:1] for node in argument.own())
    return " ".join(node.text for node in given if node.kind is Kind.TEXT)


def _may_fail(file: SourceFile, call: Node) -> bool:
    name = called(file, call)
    deletes_a_file = says(call.method, DELETES) and name in file.blob.vocabulary.files
    return (
        deletes_a_file
        or (_runs_a_command(file, call) and says(_command_of(call), CLEANS_UP))
        or says(call.method, CLEANS_UP | CONVENIENCES | TESTS_FOR_A_FILE)
        or says(name, LOGGING_WORDS)
        or not file.blob.vocabulary.failures.refusable.isdisjoint(name.split(".")[-2:])
    )


def falls_back(handler: Handler) -> bool:
    """The failure leads to another value or another attempt, though the handler is empty."""
    file = handler.file
    gives_a_value = (s.children if s.kind is Kind.RETURN else _is_used(s) for s in handler.body)
    if any(gives_a_value) or _only_parses_an_item(handler):
        return True
    attempt = handler.at.parent
    is_a_block = all(part.kind is Kind.BLOCK for part in handler.guarded)
    if attempt is None or not (handler.guarded and is_a_block):
        return False
    otherwise = attempt.otherwise if isinstance(attempt, TryStatement) else None
    nodes = [node for part in (*handler.guarded, otherwise) if part for node in part.own()]
    if any(node.kind in (Kind.RETURN, Kind.JUMP) for node in nodes) and _has_a_sequel(attempt):
        return True
    kept = [node.target for node in nodes if node.kind is Kind.ASSIGN and node.text == "="]
    only_computes = not any(_is_a_step(call, handler) for call in handler.calls)
    tries_the_next = any(statement.kind is Kind.JUMP for statement in handler.body)
    return only_computes and (tries_the_next or any(_had_a_value(file, t, attempt) for t in kept))


def _only_parses_an_item(handler: Handler) -> bool:
    """A loop over lines or messages passes over one that is malformed."""
    file, outer = handler.file, handler.at.ancestors()
    holder = next((node for node in outer if node.kind in (Kind.LOOP, Kind.FUNCTION)), None)
    parses = [called(file, call) in file.blob.vocabulary.serialisation for call in handler.calls]
    is_a_read = all(call.method.startswith(("parse", "load")) for call in handler.calls)
    return bool(holder and holder.kind is Kind.LOOP and parses) and all(parses) and is_a_read


def _is_used(value: Node) -> bool:
    """Say whether a handler's last expression becomes the value of what it guards."""
    holder = value.parent
    while holder and holder.kind in (Kind.BLOCK, Kind.CATCH) and holder.last is value:
        value, holder = holder, holder.parent
    if holder and holder.kind is Kind.FUNCTION:
        holder = holder.parent  # the call that takes the callback
    outer = holder.parent if holder else None
    return outer is not None and outer.kind is not Kind.BLOCK


def _has_a_sequel(attempt: Node) -> bool:
    """Say whether more code runs when the attempt fails to leave: a next statement or turn."""
    for outer in (attempt, *attempt.ancestors()):
        holder = outer.parent
        if holder is None or holder.kind is Kind.FUNCTION:
            return False
        if holder.kind is Kind.LOOP or (holder.kind is Kind.BLOCK and holder.last is not outer):
            return True
    return False


def _had_a_value(file: SourceFile, target: Node, attempt: Node) -> bool:
    variable = file.scopes.variable(target)
    bindings = file.scopes.bindings(variable) if variable else []
    return any(binding.at.start < attempt.start for binding in bindings)
