"""Whether a test before an action confirms it: a prompt, a switch such as a dry run, or a token."""

from __future__ import annotations

from collections.abc import Iterable

from tiergate.analysis.calls import called
from tiergate.analysis.flow.library import is_look_up
from tiergate.analysis.flow.origins import Origin, outside
from tiergate.analysis.flow.parts import parts_where
from tiergate.analysis.safety.call_words import is_named_a_guard, is_probe
from tiergate.analysis.safety.guards import GuardCondition, is_about
from tiergate.analysis.safety.name_search import offsets_of
from tiergate.analysis.safety.target_values import READS, TargetValues, is_only_tested, other_inputs
from tiergate.analysis.safety.tokens import is_token, must_match
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.words import (
    AGREES,
    ASKS_FOR_CONSENT,
    CONFIRMS,
    HALTS,
    INPUT_IS_MISSING,
    says,
    words_of,
)
from tiergate.syntax.tree import ORDERINGS, Kind, Node


def confirms(guard: GuardCondition, target: TargetValues) -> bool:
    test = guard.test
    if guard.holds is None:
        return _is_asking_call(test)
    if test.kind is Kind.BINARY and test.text in ORDERINGS:
        return False
    if test.kind is Kind.SWITCH or (test.kind is Kind.CALL and _only_probes(guard)):
        return False
    return (
        _is_answer_to_a_prompt(guard, target)
        or _is_switch(guard, target)
        or is_token(guard, target)
        or _is_worded_as_a_confirmation(guard, target)
    )


def _only_probes(guard: GuardCondition) -> bool:
    """`isset(options["force"])` is about an option, but `exists(path)` confirms nothing."""
    has_key = any(operand.kind is Kind.INDEX for operand in guard.operands)
    return is_probe(guard.file, guard.test) and not has_key


def _is_asking_call(statement: Node) -> bool:
    """`confirm(abort=True)`, `@requires_approval` and `verify(token)` refuse by themselves."""
    if statement.parent and statement.parent.kind in (Kind.DECLARE, Kind.ASSIGN):
        return False
    name = statement.method if statement.kind is Kind.CALL else statement.text
    return says(name, ASKS_FOR_CONSENT) or (
        is_named_a_guard(name) and _any_says(statement.own(), CONFIRMS)
    )


def _any_says(nodes: Iterable[Node], wanted: frozenset[str]) -> bool:
    return any(says(node.text, wanted) for node in nodes)


def _is_answer_to_a_prompt(guard: GuardCondition, target: TargetValues) -> bool:
    file, test = guard.file, guard.test
    texts = [node.text.strip().lower() for node in test.own() if node.kind is Kind.TEXT]
    if not AGREES.isdisjoint(texts) or any(map(_is_a_question, texts)):
        return True
    return bool(_prompts_in(file)) and not parts_where(file, test, _is_a_prompt) <= target.nodes


def _is_a_prompt(file: SourceFile, node: Node) -> bool:
    return node in _prompts_in(file)


@remembered
def _prompts_in(file: SourceFile) -> set[Node]:
    prompts = file.blob.vocabulary.prompts
    found = file.blob.code.around(offsets_of(file, prompts))
    return {node for node in found if _library_name(file, node) in prompts}


def _is_a_question(text: str) -> bool:
    return "y/n" in text or (text.endswith("?") and not set(text) & set("=^[\\"))


def _library_name(file: SourceFile, node: Node) -> str:
    if node.kind is Kind.CALL:
        return called(file, node)
    is_bare_call = node.kind is Kind.NAME and file.blob.syntax.calls_without_brackets
    return node.text if is_bare_call and not file.scopes.variable(node) else ""


def _is_worded_as_a_confirmation(guard: GuardCondition, target: TargetValues) -> bool:
    """Break the tie by the words of the test, or of the message with which it refuses."""
    said = [
        node
        for node in guard.test.own()
        if node.text not in target.names and not _is_a_path(node)
        if says(node.text, CONFIRMS) or words_of(node.text)[-1:] == ("yes",)
    ]
    if any(node.kind is Kind.TEXT for node in said):
        return True
    if not (said or _any_says(_message(guard), ASKS_FOR_CONSENT | {"dry"})):
        return False  # The words are read first, since following the operands costs far more.
    if other_inputs(guard, target):
        return True
    # `APPROVED.has(target)` allows the target, and confirms nothing.
    return bool(said) and not (
        must_match(guard) and is_about(guard, guard.operands, target.origins)
    )


def _is_a_path(node: Node) -> bool:
    return node.kind is Kind.TEXT and "/" in node.text


def _message(guard: GuardCondition) -> list[Node]:
    """The texts of the branch that refuses."""
    branch = guard.refusal
    if branch and branch.parent and branch.parent.kind is Kind.BLOCK:
        branch = branch.parent if branch.kind is not Kind.ASSERT else branch
    return [node for node in branch.own() if node.kind is Kind.TEXT] if branch else []


def _is_switch(guard: GuardCondition, target: TargetValues) -> bool:
    """Say whether the test is an outside flag, which alone decides whether to go on."""
    test = guard.test
    if not _is_read(guard.file, test) or is_about(guard, [test], target.origins):
        return False
    found = outside(guard.origins_of(test))
    if not found or not all(map(_may_be_a_flag, found)):
        return False
    if any(map(_is_declared_a_flag, found)):
        return True
    if _asks_for_presence(guard) or says(test.text, HALTS):
        return False
    return not guard.holds or is_only_tested(guard, test)


def _asks_for_presence(guard: GuardCondition) -> bool:
    holder = guard.test.parent
    siblings = holder.children if holder and holder.kind is Kind.BINARY else []
    is_null_test = any(node.kind is Kind.LITERAL and node.text == "null" for node in siblings)
    said = [guard.test, *_message(guard)]
    return is_null_test or (_any_says(said, INPUT_IS_MISSING) and not _any_says(said, CONFIRMS))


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
    default = parameter.default
    literal = default.text if default and default.kind is Kind.LITERAL else ""
    return "bool" in parameter.text.lower() or literal in ("true", "false")
