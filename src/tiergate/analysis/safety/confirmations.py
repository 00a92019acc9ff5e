"""Whether a test before an action confirms it: a prompt, a switch such as a dry run, or a token."""

from __future__ import annotations

from collections.abc import Iterable

from tiergate.analysis.calls import called
from tiergate.analysis.carriers import is_look_up
from tiergate.analysis.flow import feeding
from tiergate.analysis.origins import Origin, outside
from tiergate.analysis.safety.call_words import is_named_a_guard, is_probe
from tiergate.analysis.safety.demands import Demand, is_about
from tiergate.analysis.safety.subject import READS, Subject, is_only_tested, side_values
from tiergate.analysis.safety.tokens import is_token, must_match
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.words import (
    AGREES,
    ASKS_FOR_CONSENT,
    CONFIRMS,
    HALTS,
    INPUT_IS_MISSING,
    hints,
    words_of,
)
from tiergate.syntax.tree import Kind, Node


def confirms(demand: Demand, subject: Subject) -> bool:
    test = demand.test
    if demand.holds is None:
        return _is_asking_call(test)
    if test.kind is Kind.SWITCH or (test.kind is Kind.CALL and _only_probes(demand)):
        return False
    return (
        _is_answer_to_a_prompt(demand, subject)
        or _is_switch(demand, subject)
        or is_token(demand, subject)
        or _says_so(demand, subject)
    )


def _only_probes(demand: Demand) -> bool:
    """`isset(options["force"])` is about an option, but `exists(path)` confirms nothing."""
    has_key = any(operand.kind is Kind.INDEX for operand in demand.operands)
    return is_probe(demand.file, demand.test) and not has_key


def _is_asking_call(statement: Node) -> bool:
    """`confirm(abort=True)`, `@requires_approval` or `verify(token)`: they refuse unaided."""
    if statement.parent and statement.parent.kind in (Kind.DECLARE, Kind.ASSIGN):
        return False
    name = statement.method if statement.kind is Kind.CALL else statement.text
    return hints(name, ASKS_FOR_CONSENT) or (
        is_named_a_guard(name) and _hinted(statement.own(), CONFIRMS)
    )


def _hinted(nodes: Iterable[Node], wanted: tuple[str, ...]) -> bool:
    return any(hints(node.text, wanted) for node in nodes)


def _is_answer_to_a_prompt(demand: Demand, subject: Subject) -> bool:
    file, test = demand.file, demand.test
    texts = [node.text.strip().lower() for node in test.own() if node.kind is Kind.TEXT]
    if not AGREES.isdisjoint(texts) or any(map(_is_a_question, texts)):
        return True
    return not subject.nodes.issuperset(_prompts_behind(file, test))


@remembered
def _prompts_behind(file: SourceFile, test: Node) -> list[Node]:
    prompts = file.blob.vocabulary.prompts
    return [node for node in feeding(file, test) if _library_name(file, node) in prompts]


def _is_a_question(text: str) -> bool:
    return "y/n" in text or (text.endswith("?") and not set(text) & set("=^[\\"))


def _library_name(file: SourceFile, node: Node) -> str:
    if node.kind is Kind.CALL:
        return called(file, node)
    is_bare_call = node.kind is Kind.NAME and file.blob.syntax.fields_are_calls
    return node.text if is_bare_call and not file.scopes.variable(node) else ""


def _says_so(demand: Demand, subject: Subject) -> bool:
    """The tie-break: the words of the test, or of the message with which it refuses."""
    names, has_side_values = subject.names, bool(side_values(demand, subject))
    said = [n for n in demand.test.own() if n.text not in names and not _is_a_path(n)]
    if (
        must_match(demand)
        and not has_side_values
        and is_about(demand, demand.operands, subject.origins)
    ):
        said = [node for node in said if node.kind is Kind.TEXT]  # `APPROVED.has(target)` allows.
    if _hinted(said, CONFIRMS) or any(words_of(node.text)[-1:] == ("yes",) for node in said):
        return True
    return has_side_values and _hinted(_message(demand), (*ASKS_FOR_CONSENT, "dry"))


def _is_a_path(node: Node) -> bool:
    return node.kind is Kind.TEXT and "/" in node.text


def _message(demand: Demand) -> list[Node]:
    """The texts of the branch that refuses."""
    branch = demand.refusal
    if branch and branch.parent and branch.parent.kind is Kind.BLOCK:
        branch = branch.parent if branch.kind is not Kind.ASSERT else branch
    return [node for node in branch.own() if node.kind is Kind.TEXT] if branch else []


def _is_switch(demand: Demand, subject: Subject) -> bool:
    """An outside value whose truth alone decides whether to go on."""
    test = demand.test
    if not _is_read(demand.file, test) or is_about(demand, [test], subject.origins):
        return False
    found = outside(demand.origins_of(test))
    if not found or not all(map(_may_be_a_flag, found)):
        return False
    if any(map(_is_declared_a_flag, found)):
        return True
    if _asks_for_presence(demand) or hints(test.text, HALTS):
        return False
    return not demand.holds or is_only_tested(demand, test)


def _asks_for_presence(demand: Demand) -> bool:
    holder = demand.test.parent
    siblings = holder.children if holder and holder.kind is Kind.BINARY else []
    is_null_test = any(node.kind is Kind.LITERAL and node.text == "null" for node in siblings)
    said = [demand.test, *_message(demand)]
    return is_null_test or (_hinted(said, INPUT_IS_MISSING) and not _hinted(said, CONFIRMS))


def _is_read(file: SourceFile, node: Node) -> bool:
    """A name, a field, or a call that fetches one: `options.get("a")`, `argv.includes("-a")`."""
    if node.kind is not Kind.CALL:
        return node.kind in READS
    is_fixed = all(a.kind in (Kind.TEXT, Kind.LITERAL) for a in node.arguments)
    is_option = any(argument.text.startswith("-") for argument in node.arguments)
    is_getter = not node.arguments or is_look_up(file, node) or "get" in node.method.lower()
    return is_fixed and (
        is_getter or is_option or called(file, node) in file.blob.vocabulary.outside
    )


def _may_be_a_flag(origin: Origin) -> bool:
    if origin.passed or origin.path[-1].startswith("["):
        return False
    if origin.parameter is None or origin.fields:
        return True
    is_callbacks = origin.function is not None and not origin.function.text
    return _is_declared_a_flag(origin) or not (origin.parameter.text or is_callbacks)


def _is_declared_a_flag(origin: Origin) -> bool:
    parameter = origin.parameter
    if parameter is None or origin.fields:
        return False
    defaults = [node.text for node in parameter.children[1:] if node.kind is Kind.LITERAL]
    return "bool" in parameter.text.lower() or defaults in (["true"], ["false"])
