"""Numbers that only choose how something is shown: a format, a colour, a position, a spinner."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tiergate.analysis.arithmetic import is_operation, terms_of, value_of
from tiergate.analysis.calls import called, results
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import LOGGING_WORDS, SHOWS, STYLES, words_of
from tiergate.syntax.tree import Kind, Node, Trait

_MARKUP = (Trait.MARKUP, Trait.DRAWING)
_FORMATTING = ("format", "sprintf", "fixed", "precision", "repeat", "itoa", "string", "str")
_STATEMENT_HOLDERS = (Kind.BLOCK, Kind.FUNCTION, Kind.IF, Kind.RETURN, Kind.UNARY)
_MAX_SHOWN_LENGTH = 500  # A text that is cut later than this is no label: the cut loses data.
_MAX_STEPS = 4


def only_shows(file: SourceFile, comparison: Node) -> bool:
    """Say whether nothing but the look of the output depends on a comparison."""
    return _measures_the_screen(file, comparison) or _chooses_a_look(file, comparison)


def only_redraws(file: SourceFile, timer: Node) -> bool:
    """Say whether a timer's callback does nothing but update what is on the screen."""
    callbacks = (given for given in timer.arguments if given.kind is Kind.FUNCTION)
    nodes = [node for callback in callbacks for node in callback.body.own()]
    effects = [
        node
        for node in nodes
        if node.kind is Kind.CALL and node.parent and node.parent.kind in _STATEMENT_HOLDERS
    ]
    restyles = any(node.kind is Kind.ASSIGN and _is_on_screen(file, node.target) for node in nodes)
    return bool(effects or restyles) and all(_draws(file, call) for call in effects)


def _draws(file: SourceFile, call: Node) -> bool:
    """It prints, works on an element, or sets a component's state."""
    sets_state = call.receiver is None and any(
        value.kind is Kind.CALL and value.method == "useState"
        for value in _values_of(file, call.callee)
    )
    return sets_state or _prints(file, call) or _is_on_screen(file, call.callee)


def _prints(file: SourceFile, call: Node) -> bool:
    name = called(file, call)
    return name in file.blob.vocabulary.interaction or not SHOWS.isdisjoint(words_of(name))


def _logs(file: SourceFile, call: Node) -> bool:
    return _prints(file, call) or not LOGGING_WORDS.isdisjoint(words_of(called(file, call)))


def _is_on_screen(file: SourceFile, value: Node) -> bool:
    screen = file.blob.vocabulary.numbers.screen
    return any(
        node.kind in (Kind.MEMBER, Kind.NAME) and node.text in screen for node in value.own()
    )


def _measures_the_screen(file: SourceFile, value: Node, steps: int = _MAX_STEPS) -> bool:
    if _is_on_screen(file, value):
        return True
    if not (steps and any(map(file.holds, file.blob.vocabulary.numbers.screen))):
        return False
    if steps == _MAX_STEPS and any(_moves_the_screen(file, name) for name in value.own()):
        return True
    return any(
        _measures_the_screen(file, given, steps - 1)
        for name in value.own()
        for given in _values_of(file, name)[:_MAX_STEPS]
        if given.kind is not Kind.FUNCTION
    )


def _moves_the_screen(file: SourceFile, name: Node) -> bool:
    """The variable goes into a position or a size, as in `list.scrollTop += delta`."""
    variable = file.scopes.variable(name) if name.kind is Kind.NAME else None
    mentions = file.scopes.mentions(variable) if variable else ()
    stores = (mention.parent for mention in mentions)
    return any(n and n.kind is Kind.ASSIGN and _is_on_screen(file, n.target) for n in stores)


def _values_of(file: SourceFile, name: Node) -> list[Node]:
    variable = file.scopes.variable(name) if name.kind is Kind.NAME else None
    bindings = file.scopes.declared(variable.scope).get(name.text, ()) if variable else ()
    return [binding.value for binding in bindings if binding.value]


def whole_condition(test: Node) -> Node:
    """The expression of `and`, `or` and `not` that a test is part of."""
    while test.parent and (test.parent.kind is Kind.NOT or is_operation(test.parent, "&&", "||")):
        test = test.parent
    return test


def branch_on(test: Node) -> Node | None:
    condition = whole_condition(test)
    holder = condition.parent
    return holder if holder and holder.kind is Kind.IF and holder.condition is condition else None


def gives_a_label(test: Node) -> bool:
    branch = branch_on(test)
    return branch is not None and all(found.kind is Kind.TEXT for found in _outcomes(branch.then))


def _chooses_a_look(file: SourceFile, comparison: Node) -> bool:
    condition = whole_condition(comparison)
    if _goes_to_the_screen(file, condition):
        return True
    branch = branch_on(comparison)
    if branch is None:
        return is_operation(condition, "&&") and condition.right.trait in _MARKUP
    if _cuts_a_long_text(comparison, branch):
        return False
    if _is_kept_only_to_be_shown(file, branch) or _chooses_a_log_level(file, branch):
        return True
    outcomes = [found for arm in branch.branches for found in _outcomes(arm)]
    function = branch.enclosing(Kind.FUNCTION)
    if function and any(node.kind is Kind.RETURN for node in branch.own()):
        # What it gives when the test fails is one of the outcomes too.
        later = (value for value in results(file, function) if value.start > branch.start)
        outcomes += (found for value in later for found in _outcomes(value))
    shown = [_is_shown(file, outcome) for outcome in outcomes]
    return any(shown) and all(
        is_shown or _is_plain(outcome) for is_shown, outcome in zip(shown, outcomes, strict=True)
    )


def _is_kept_only_to_be_shown(file: SourceFile, choice: Node) -> bool:
    """As in `digits = n < 50 ? 1 : 0`, where `digits` only goes into a format."""
    holder = choice.parent
    is_stored = holder and holder.kind in (Kind.DECLARE, Kind.ASSIGN) and holder.initial is choice
    variable = file.scopes.variable(holder.target) if holder and is_stored else None
    if variable is None or any(arm.kind is Kind.TEXT for arm in choice.branches):
        return False
    stores = {binding.at for binding in file.scopes.bindings(variable)}
    uses = [use for use in file.scopes.mentions(variable) if use.parent not in stores]
    return bool(uses) and all(_goes_to_the_screen(file, use) for use in uses)


def _chooses_a_log_level(file: SourceFile, branch: Node) -> bool:
    """Both ways log and do nothing else. A warning with no such twin is an alarm."""
    steps = (step for arm in branch.branches for step in _outcomes(arm))
    return bool(branch.otherwise) and all(s.kind is Kind.CALL and _logs(file, s) for s in steps)


def _cuts_a_long_text(comparison: Node, branch: Node) -> bool:
    limits = {value_of(term) or 0 for side in comparison.children for term in terms_of(side)}
    cuts = (node.children for node in branch.then.own() if node.kind in (Kind.CALL, Kind.INDEX))
    return max(limits) > _MAX_SHOWN_LENGTH and any(
        value_of(part) == max(limits) and part.parent and part.parent.text != "/"
        for operands in cuts
        for operand in operands
        for part in operand.own()
    )


def _goes_to_the_screen(file: SourceFile, value: Node) -> bool:
    """It stands in markup, in a text, in a call that prints or formats, or in a named style."""
    for holder in value.ancestors():
        if holder.trait in _MARKUP or holder.kind is Kind.TEMPLATE:
            return True
        if holder.kind is Kind.CALL and (_logs(file, holder) or _formats(holder)):
            return True
        if holder.kind in (Kind.DECLARE, Kind.ASSIGN) and _names_a_style(holder.target.text):
            return True
        if holder.kind is Kind.PAIR and _names_a_style(holder.text):
            return True
        if holder.kind in (Kind.BLOCK, Kind.FUNCTION):
            break
    function = value.enclosing(Kind.FUNCTION)
    return function is not None and _names_a_style(function.text)


def _names_a_style(name: str) -> bool:
    return not STYLES.isdisjoint(words_of(name)[-1:])


def _formats(call: Node) -> bool:
    return any(word in _FORMATTING for word in words_of(call.method)[-1:])


def _outcomes(arm: Node) -> Iterator[Node]:
    """The values that a branch gives or stores, and its other statements."""
    if arm.kind is Kind.IF:
        parts = arm.branches
    elif arm.kind is Kind.BLOCK or (arm.kind is Kind.RETURN and arm.result):
        parts = arm.children
    elif arm.kind in (Kind.ASSIGN, Kind.DECLARE) and arm.initial:
        parts = [arm if _names_a_style(arm.target.text) else arm.initial]
    else:
        parts = [arm]
    for part in parts:
        yield from (part,) if part is arm else _outcomes(part)


def _is_shown(file: SourceFile, outcome: Node) -> bool:
    wrappers = file.blob.vocabulary.failures.placeholders  # such as Rust's `Some`
    if outcome.kind is Kind.CALL and outcome.method in wrappers:
        return any(_is_shown(file, wrapped) for wrapped in outcome.arguments)
    if outcome.kind is Kind.TEXT:
        # A word may be a decision, and a sentence its reason. A symbol or a figure is neither.
        return not re.fullmatch(r"|[A-Za-z_][\w .,'-]*", outcome.text)
    if outcome.kind is Kind.CALL:
        styles = not STYLES.isdisjoint(words_of(called(file, outcome)))
        return styles or _formats(outcome) or _prints(file, outcome)
    if outcome.kind is Kind.DICT:  # `{color: red, label: "High"}`
        return sum(_names_a_style(key.text) for key in outcome.children) * 2 > len(outcome.children)
    if is_operation(outcome, "+", ".", "%"):
        return any(side.kind is Kind.TEXT or _is_shown(file, side) for side in outcome.children)
    is_a_style = outcome.kind in (Kind.ASSIGN, Kind.DECLARE)
    return is_a_style or outcome.kind is Kind.TEMPLATE or outcome.trait in _MARKUP


def _is_plain(outcome: Node) -> bool:
    """A value that is shown as it is, beside one that is formatted."""
    return outcome.kind in (Kind.NAME, Kind.MEMBER, Kind.INDEX, Kind.TEXT) or (
        outcome.kind is Kind.CALL and bool(outcome.parent and outcome.parent.kind is not Kind.BLOCK)
    )
