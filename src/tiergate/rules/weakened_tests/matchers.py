"""Reads a call such as `assertEqual(a, b)` or `expect(a).not.toBeNull()` by the words in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from tiergate.analysis.calls import definition
from tiergate.analysis.side import SourceFile
from tiergate.analysis.testing.assertions import links_of
from tiergate.analysis.words import (
    ASSERTS,
    DEMANDS_A_PART,
    DEMANDS_EQUALITY,
    DEMANDS_EXISTENCE,
    DEMANDS_NOTHINGNESS,
    DEMANDS_TRUTH,
    EXPECTS_A_FAILURE,
    NEGATES,
    TYPE_WORDS,
    hints,
    words_of,
)
from tiergate.rules.weakened_tests.demands import (
    Demand,
    Strength,
    bounded,
    demands_of,
    equality,
    is_constant,
    tolerance,
)
from tiergate.syntax.tree import Kind, Node

_MESSAGES = (Kind.TEXT, Kind.TEMPLATE)
_PAIR_AND_ONE_MORE = 3
_BOUNDS = {"greater": ">", "above": ">", "least": ">=", "less": "<", "below": "<", "most": "<="}
_ONLY_ASSERTING = frozenset({*ASSERTS, "not"})
_FILLERS = frozenset({"to", "that", "have", "has"})
_TELLING = DEMANDS_A_PART | DEMANDS_EQUALITY | DEMANDS_NOTHINGNESS | DEMANDS_TRUTH | {"expect"}


class Step(NamedTuple):
    """One name in a chain, with its arguments if it is called."""

    name: str
    arguments: Sequence[Node] | None
    link: Node


def steps_of(file: SourceFile, chain: Node) -> list[Step]:
    """List a chain from its root, and then the matcher that it is given: `.to eq(1)`."""
    steps = [
        Step(link.text, link.parent.arguments if link.parent and link.is_callee else None, link)
        for link in reversed(list(links_of(chain)))
    ]
    if steps[1:] and steps[-1].name in file.blob.vocabulary.frameworks.suppressors:
        steps.pop()
    last, takers = steps[-1], file.blob.vocabulary.frameworks.matcher_takers
    if last.name in takers and last.arguments:
        *given, matcher = last.arguments
        if matcher.kind is Kind.BINARY:  # `be > 3`
            name = {"<": "less", ">": "greater"}.get(matcher.text[0], "equal")
            inner = [Step(name, [matcher.right], matcher)]
        elif matcher.kind in (Kind.CALL, Kind.NAME) and (given or steps[1:]):
            inner = steps_of(file, matcher)
        else:
            return steps
        return [*steps[:-1], last._replace(arguments=given or None), *inner]
    return steps


@lru_cache(4096)
def opens_an_assertion(name: str) -> bool:
    return any(word in ASSERTS for word in words_of(name))


def demands_of_call(file: SourceFile, chain: Node) -> Iterator[Demand]:
    steps = steps_of(file, chain)
    start = next((at for at, step in enumerate(steps) if opens_an_assertion(step.name)), None)
    opening, *rest = steps[-1:] if start is None else steps[start:]
    if opening.arguments and rest and not opens_an_assertion(rest[0].name):
        yield from _fluent(file, opening, rest)
        return
    if opening.name == "expect" and not steps[1:] and len(opening.arguments or ()) == 1:
        yield Demand(Strength.NOTHING, opening.arguments or ())  # It is given no matcher.
        return
    is_on_its_subject = opening.link.kind is Kind.MEMBER and (
        words_of(opening.name)[0] in ("should", "must", "wont") or "called" in opening.name
    )
    if is_on_its_subject:
        owner = opening.link.owner
        is_wrapped = owner.kind is Kind.CALL and owner.method == "_" and owner.arguments
        subject = owner.arguments[:1] if is_wrapped else [owner]
        yield from _fluent(file, Step("", subject, owner), [opening, *rest])
        return
    packages = file.blob.vocabulary.frameworks.helper_packages
    takes_the_test = steps[0].name in packages and steps[0].arguments is None
    names: list[str] = []
    for step in (opening, *rest):
        names.append(step.name)
        if step.arguments or step is steps[-1]:
            yield from _matcher(file, names, (step.arguments or ())[takes_the_test:])
            names = []


def _fluent(file: SourceFile, opening: Step, rest: list[Step]) -> Iterator[Demand]:
    """Each matcher of `assertThat(a).isNotNull().hasSize(2)` is a demand on `a`."""
    subject, names = list(opening.arguments or ())[:1], [opening.name]
    last = rest[-1]
    if last.arguments is None and last.name.startswith("to") and last.name[2:3].isupper():
        yield Demand(Strength.NOTHING, subject)  # `expect(a).toBeNull` is never called.
        return
    if any(step.name in file.blob.vocabulary.frameworks.tolerances for step in rest):
        yield _approximately(file, subject, rest)
        return
    if _expects_an_error([opening.name, *(step.name for step in rest)]):
        given = [argument for step in (opening, *rest) for argument in step.arguments or ()]
        is_negated = any(not NEGATES.isdisjoint(words_of(step.name)) for step in rest)
        yield expected_error(file, [part for part in given if part not in subject], is_negated)
        return
    for step in rest:
        names.append(step.name)
        ends_a_matcher = step.arguments is not None and not _TELLING.isdisjoint(words_of(step.name))
        if step.name in ("and", "that") and step.arguments:
            subject, names = list(step.arguments), []
        elif ends_a_matcher or step is rest[-1]:
            yield from _matcher(file, names, [*subject, *(step.arguments or ())], is_fluent=True)
            names = []


def _approximately(file: SourceFile, subject: list[Node], rest: list[Step]) -> Demand:
    """The expected value comes first in `isCloseTo(2, 0.1)`, and last in `be_within(0.1).of(2)`."""
    tolerances = file.blob.vocabulary.frameworks.tolerances
    step = next(step for step in rest if step.name in tolerances)
    options = (step.arguments or ())[step is rest[-1] :]
    return Demand(Strength.EXACT, subject, tolerance=tolerance(file, step.name, options))


def _expects_an_error(names: Sequence[str]) -> bool:
    return any(hints(name, EXPECTS_A_FAILURE) for name in names)


def expected_error(file: SourceFile, given: Sequence[Node], is_negated: bool = False) -> Demand:
    """To name a narrow type and a message demands more than to name one, or neither."""
    if is_negated:
        return Demand(Strength.EXISTS, is_negated=True)  # The code only has to run.
    broad = file.blob.vocabulary.frameworks.broad_errors
    # In `assertRaises(TypeError, total, None)`, the function and its arguments are no details.
    given = [*given[:1], *takewhile(lambda part: not definition(file, part), given[1:])]
    details = [
        detail
        for detail in given
        if detail.kind is not Kind.FUNCTION
        and _type_name(file.text(detail.value if detail.kind is Kind.PAIR else detail)) not in broad
    ]
    names_a_broad_type = any(_type_name(file.text(detail)) in broad for detail in given[:1])
    if names_a_broad_type and not any(part.kind in (Kind.PAIR, Kind.LITERAL) for part in details):
        details = []  # What follows the type is the function to call, or the test's own message.
    strength = (Strength.EXISTS, Strength.PART, Strength.EXACT)[min(len(details), 2)]
    return Demand(strength, is_of_an_error=True)


def _type_name(written: str) -> str:
    return written.removesuffix(".class").removesuffix("::class").strip("\\:").rpartition(".")[2]


def _matcher(
    file: SourceFile, names: Sequence[str], given: Sequence[Node], *, is_fluent: bool = False
) -> Iterator[Demand]:
    words, is_negated, expects_an_error = _meaning_of(*names)
    if names[-1] in file.blob.vocabulary.frameworks.tolerances:
        yield Demand(Strength.EXACT, given[:2], tolerance=tolerance(file, names[-1], given[2:]))
    elif expects_an_error:
        takes_the_code_first = given and given[0].kind is Kind.CALL
        yield expected_error(file, given[bool(takes_the_code_first) :], is_negated)
    elif not words.isdisjoint(DEMANDS_TRUTH) or (not is_fluent and words <= _ONLY_ASSERTING):
        yield from _truth(file, words, given, is_negated=is_negated, is_fluent=is_fluent)
    else:
        yield _comparison(file, words, given, is_negated=is_negated)


@lru_cache(4096)
def _meaning_of(*names: str) -> tuple[frozenset[str], bool, bool]:
    """Return a matcher's words, whether it is negated, and whether it expects an error."""
    words = frozenset(word for name in names for word in words_of(name)) - _FILLERS
    return words, not NEGATES.isdisjoint(words) or "nothing" in words, _expects_an_error(names)


def _truth(
    file: SourceFile,
    words: frozenset[str],
    given: Sequence[Node],
    *,
    is_negated: bool,
    is_fluent: bool,
) -> Iterator[Demand]:
    holds = is_negated is not words.isdisjoint(("false", "falsy", "falsey"))
    condition = next((part for part in given if part.kind not in _MESSAGES), None)
    is_a_status = words == {"expect"} and condition and condition.kind is Kind.NUMBER
    if condition is None or is_a_status:  # supertest's `.expect(200)`
        yield Demand(Strength.UNKNOWN, given)
        return
    is_of_a_boolean = not words.isdisjoint(("true", "false"))
    for demand in demands_of(file, condition, holds):
        yield demand._replace(is_of_a_boolean=is_of_a_boolean)


def _comparison(
    file: SourceFile, words: frozenset[str], given: Sequence[Node], *, is_negated: bool
) -> Demand:
    if operator := next((sign for word, sign in _BOUNDS.items() if word in words), ""):
        return bounded(file, operator + "=" * ("equal" in words and "=" not in operator), given[:2])
    if "assertions" in words and is_negated:  # PHPUnit's `expectNotToPerformAssertions`
        return Demand(Strength.EXISTS, given, is_negated)
    if "snapshot" in words or "exactly" in words:
        return Demand(Strength.EXACT, given)
    if not words.isdisjoint(DEMANDS_A_PART):
        return Demand(Strength.PART, given, is_negated)
    if "is" in words and words - {"is", *ASSERTS} <= TYPE_WORDS and words & TYPE_WORDS:
        return Demand(Strength.EXISTS, given[:1], is_negated)
    if "error" in words:  # Go's `NoError(err)`, `Error(err)` and `ErrorIs(err, target)`
        is_named = given[1:] and not words.isdisjoint(("is", "as", "equal"))
        strength = Strength.EMPTY if is_negated else Strength.PART if is_named else Strength.EXISTS
        return Demand(strength, given[:1], is_negated)
    is_about_nothing = not words.isdisjoint(DEMANDS_NOTHINGNESS)
    if is_about_nothing or (words & DEMANDS_EXISTENCE and "same" not in words):
        strength = Strength.EMPTY if is_about_nothing and not is_negated else Strength.EXISTS
        subject = [part for part in given if part.kind not in _MESSAGES] or given
        is_fixed = subject and all(map(is_constant, subject))
        takes_a_type = not words.isdisjoint(("instance", "kind"))  # before the value, or after
        operands = subject[: 1 + takes_a_type]
        return Demand(Strength.NOTHING if is_fixed else strength, operands, is_negated)
    if "called" in words and not given[1:]:
        strength = Strength.EXISTS if words.isdisjoint(("once", "with")) else Strength.PART
        return Demand(Strength.EMPTY if is_negated else strength, given, is_negated)
    if words.isdisjoint(DEMANDS_EQUALITY) or not given[1:] or "called" in words:
        return Demand(Strength.EXACT if "called" in words else Strength.UNKNOWN, given, is_negated)
    return _equal(file, given, is_negated=is_negated)


def _equal(file: SourceFile, given: Sequence[Node], *, is_negated: bool) -> Demand:
    """JUnit 4 takes a message first, and a number after the two values is their tolerance."""
    if len(given) >= _PAIR_AND_ONE_MORE and given[0].kind is Kind.TEXT:
        has_a_message_later = given[2].kind in _MESSAGES
        given = given if has_a_message_later else given[1:]
    demand = equality(file, given[:2], is_negated=is_negated)
    deltas = [extra for extra in given[2:3] if extra.kind is Kind.NUMBER]
    return demand._replace(tolerance=tolerance(file, "", deltas)) if deltas else demand
