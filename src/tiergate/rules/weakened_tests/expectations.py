"""What one test expects: its assertions, whether each can take effect, and its table of cases."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from tiergate.analysis.flow.steps import assignments, function_called_by_test
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.test_files import is_test_code
from tiergate.analysis.testing.assertions import is_assertion, links_of, truth_of
from tiergate.analysis.testing.discovery import Test, subtests_of
from tiergate.analysis.testing.skips import is_a_skip
from tiergate.analysis.testing.source_modules import source_module_of
from tiergate.analysis.words import (
    EXPECTS_A_FAILURE,
    FAILS_A_TEST,
    LOGGING_WORDS,
    SHOWS,
    hints,
    says,
    words_of,
)
from tiergate.rules.weakened_tests.demands import Demand, Strength, demands_of, equality, spelling
from tiergate.rules.weakened_tests.matchers import (
    demands_of_call,
    expected_error,
    opens_an_assertion,
    steps_of,
)
from tiergate.syntax.tree import CatchClause, Kind, Node, TryStatement

BINDERS = (Kind.DECLARE, Kind.ASSIGN)
_HOLDS_STATEMENTS = (Kind.BLOCK, Kind.FUNCTION, Kind.RETURN, Kind.OTHER, Kind.IF, *BINDERS)
_TABLES = (Kind.LIST, Kind.DICT)


class Obstacle(Enum):
    """Why an assertion cannot fail its test."""

    VACUOUS = "is always true"
    CAUGHT = "is caught"
    UNREACHED = "is never reached"


class Expectation(NamedTuple):
    file: SourceFile
    node: Node  # the assertion, or the condition under which the test is failed
    demand: Demand
    obstacle: Obstacle | None
    cause: Node  # the handler or `return` that is the obstacle; otherwise `node`

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for two that demand the same of the same code, however they are written."""
        operands = sorted({spelling(self.file, part) for part in self.demand.operands})
        strength, _, *details = self.demand._replace(is_of_a_boolean=False)
        is_told_apart = operands and strength is not Strength.UNKNOWN
        return (strength, *details, *operands, "" if is_told_apart else self._written)

    @property
    def _written(self) -> str:
        return spelling(self.file, self.node)


@remembered
def expectations(file: SourceFile, test: Node) -> list[Expectation]:
    """Return those of a test or a helper. A subtest's are its own."""
    found = [
        Expectation(file, mark, expected_error(file, given), None, mark)
        for mark, given in _failure_marks(file, test)
    ]
    return [*found, *_expectations_in(file, test, [test])]


def live(test: Test) -> list[Expectation]:
    return [found for found in expectations(test.file, test.node) if found.obstacle is None]


@remembered
def has_a_live_assertion(file: SourceFile, test: Node) -> bool:
    """Read from the end, where most tests assert, so that the rest of them is never lowered."""
    statements = test.body.children[::-1] if test.body.kind is Kind.BLOCK else [test]
    return any(found.obstacle is None for found in _expectations_in(file, test, statements))


def _expectations_in(file: SourceFile, test: Node, parts: list[Node]) -> Iterator[Expectation]:
    subtests, seen = {subtest.node for subtest in subtests_of(file, test)}, set[Node]()
    for node in (node for part in parts for node in part.walk(lambda n: n not in subtests)):
        if node in seen or not _is_an_assertion(file, node):
            continue
        shown, demands = _read(file, node, test)
        if shown not in seen:
            blocked = _obstacle(file, node, test, only_fails=shown is not node or _only_fails(node))
            for demand in demands:
                is_vacuous = demand.strength is Strength.NOTHING
                obstacle, cause = (
                    (Obstacle.VACUOUS, shown) if is_vacuous else blocked or (None, shown)
                )
                yield Expectation(file, shown, demand, obstacle, cause)
        seen.update(node.own(), [shown])


@remembered
def asserting_helpers(file: SourceFile, test: Node) -> frozenset[str]:
    """Name the functions of the test code that a test calls, and that assert."""
    calls = {node.method: node for node in test.walk() if node.kind is Kind.CALL}
    helpers = ((name, function_called_by_test(file, call)) for name, call in calls.items())
    return frozenset(
        name
        for name, helper in helpers
        if helper and is_test_code(*helper) and helper.function is not test
        if any(found.obstacle is None for found in expectations(*helper))
    )


def tables_of(file: SourceFile, test: Node, whole: list[Node]) -> list[Node]:
    """Return the tables of cases that a test is given, or that it loops over."""
    outside = (
        node for part in (*whole, *test.decorators) for node in part.own() if part is not test
    )
    given = (each for call in outside if call.kind is Kind.CALL for each in call.arguments)
    sources = [each.value if each.kind is Kind.PAIR else each for each in given]
    loops = (node for node in test.walk() if node.kind is Kind.DECLARE and node.text == "in")
    for source in filter(None, (loop.initial for loop in loops)):
        named = assignments(file, source) if source.kind is Kind.NAME else []
        sources += [source, *filter(None, (binding.value for binding in named))]
    return [table for table in dict.fromkeys(sources) if table.kind in _TABLES]


def _failure_marks(file: SourceFile, test: Node) -> Iterator[tuple[Node, list[Node]]]:
    """`#[should_panic]` and `@Test(expected = ...)` assert that the test throws."""
    marks = file.blob.vocabulary.failure_marks
    for decorator in test.decorators if marks else ():
        if any(part.text in marks for part in decorator.walk()):
            yield decorator, decorator.arguments if decorator.kind is Kind.CALL else []


def _is_an_assertion(file: SourceFile, node: Node) -> bool:
    """Only a statement is one, and its name must have the very word: `expected.add(1)` is none."""
    if node.kind in (Kind.ASSERT, Kind.THROW):
        return is_assertion(file, node) and not is_a_skip(file, node)
    parent = node.parent
    if parent is None or parent.kind not in _HOLDS_STATEMENTS:
        return False
    if parent.kind is Kind.IF and node is parent.condition:
        return False
    if node.kind is Kind.BINARY:  # `a.should == 1`
        return node.left.kind is Kind.CALL and node.left.method == "should"
    if node.kind not in (Kind.CALL, Kind.MEMBER):
        return False
    names = [link.text for link in links_of(node)]
    openings = [name for name in names if opens_an_assertion(name)]
    if node.kind is Kind.MEMBER:  # `expect(a).to.be.true`
        return parent.kind not in BINDERS and any(n in ("expect", "should") for n in openings)
    if not openings:
        is_a_getter = node.method == "Error" and not node.arguments
        return not is_a_getter and not any(map(_is_named_alike, names)) and is_assertion(file, node)
    return _is_of_a_framework(file, node, openings)


def _is_named_alike(name: str) -> bool:
    return name != "is_expected" and hints(name, ("assertion", "expect", "verif", "must", "should"))


def _is_of_a_framework(file: SourceFile, call: Node, openings: list[str]) -> bool:
    """The program may have its own `verify_token` or `mustParse`."""
    if file.blob.vocabulary.frameworks.unwraps.issuperset(openings):
        return False
    if any(says(name, frozenset({"assert", "expect", "refute"})) for name in openings):
        return True
    if "should" in openings or f".{call.method}" in file.blob.vocabulary.assertions:
        return True
    is_a_value = call.parent is not None and call.parent.kind is not Kind.BLOCK
    is_set_up = call.receiver is None and words_of(call.method)[0] != "verify"
    return not (is_a_value or is_set_up or source_module_of(file, call))


def _only_fails(node: Node) -> bool:
    if node.kind is Kind.ASSERT:
        return truth_of(node.condition) is False
    if node.kind is not Kind.CALL:
        return node.kind is Kind.THROW
    name = node.method.lower()
    libraries = (link for link in links_of(node) if link.text in ("assert", "require", "Require"))
    return name.startswith("fail") or (name in FAILS_A_TEST and not any(libraries))


def _read(file: SourceFile, node: Node, test: Node) -> tuple[Node, list[Demand]]:
    """Return the code to show for an assertion, and what it demands."""
    if _only_fails(node):
        return _read_failure(file, node, test)
    if node.kind is Kind.ASSERT:
        return node, list(demands_of(file, node.condition))
    if node.kind is Kind.BINARY:
        subject = node.left.receiver or node.left
        return node, [equality(file, [subject, node.right], is_negated=node.text == "!=")]
    demands = list(demands_of_call(file, node))
    expects_an_error = node.kind is Kind.CALL and any(each.is_of_an_error for each in demands)
    if expects_an_error and function_called_by_test(file, node):
        return node, [Demand(Strength.UNKNOWN)]  # A helper may name the error itself.
    return node, demands


def _read_failure(file: SourceFile, node: Node, test: Node) -> tuple[Node, list[Demand]]:
    """A statement that only fails the test demands whatever keeps it from being reached."""
    inner = node
    for holder in node.ancestors():
        if holder.kind is Kind.IF:
            holds = inner is not holder.then
            return holder.condition, list(demands_of(file, holder.condition, holds))
        if isinstance(holder, TryStatement) and inner is holder.body:
            types = [part for catch in holder.catches[:1] for part in catch.header[:1]]
            is_broad = any(catch.catches_everything for catch in holder.catches)
            return node, [expected_error(file, [] if is_broad else types)]
        if holder is test or holder.kind in (Kind.FUNCTION, Kind.CATCH, Kind.SWITCH):
            break
        inner = holder
    return node, [Demand(Strength.UNKNOWN)]


def _obstacle(
    file: SourceFile, node: Node, test: Node, *, only_fails: bool
) -> tuple[Obstacle, Node] | None:
    inner = node
    for holder in (node, *node.ancestors()):
        leaving = first_exit(file, holder) if holder.kind is Kind.BLOCK else None
        if leaving and leaving.span[1] <= inner.start and inner.kind is not Kind.FUNCTION:
            return Obstacle.UNREACHED, leaving
        if holder.kind is Kind.IF and truth_of(holder.condition) is (inner is not holder.then):
            return Obstacle.UNREACHED, holder.condition
        if handler := _swallower(file, holder, inner, only_fails=only_fails):
            return Obstacle.CAUGHT, handler
        if holder is test:
            break
        inner = holder
    return None


@remembered
def first_exit(file: SourceFile, block: Node) -> Node | None:
    for statement in block.children:
        if statement.kind in (Kind.RETURN, Kind.JUMP):
            return statement
        if statement.kind is Kind.IF and truth_of(statement.condition):
            then = statement.then
            if then.kind in (Kind.RETURN, Kind.JUMP) or first_exit(file, then):
                return statement
    return None


def _swallower(file: SourceFile, holder: Node, inner: Node, *, only_fails: bool) -> Node | None:
    """Return the handler or call, in `holder`, that drops a failure of the code in `inner`."""
    frameworks = file.blob.vocabulary.frameworks
    if isinstance(holder, TryStatement) and inner is holder.body:
        for catch in holder.catches:
            types = {_last_word(written) for written in catch.types}
            takes_failures = not types or not types.isdisjoint(frameworks.assertion_errors)
            if takes_failures or (catch.catches_everything and not only_fails):
                return catch if _drops_the_error(file, catch) else None
    elif holder.kind is Kind.OTHER and inner.kind is Kind.BLOCK:  # `with suppress(...):`
        for call in (part for part in holder.children if part.kind is Kind.CALL):
            types = {given.text for given in call.arguments}
            is_expected = hints(call.method, EXPECTS_A_FAILURE) and types.isdisjoint(
                frameworks.broad_errors
            )
            if (
                call.method in frameworks.suppressors or is_expected
            ) and types & frameworks.assertion_errors:
                return call
    elif holder.kind is Kind.CALL and holder.method in frameworks.suppressors:
        handlers = [given for given in holder.arguments if given is not inner]
        if _is_discarded(holder, has_a_handler=bool(handlers)) and all(
            given.kind is Kind.FUNCTION and _drops_the_error(file, given) for given in handlers
        ):
            return holder
    return None


def _is_discarded(call: Node, *, has_a_handler: bool) -> bool:
    parent = call.parent
    if parent and parent.kind is Kind.DECLARE and not has_a_handler:
        return parent.target.text in ("", "_")
    return parent is not None and parent.kind in (Kind.BLOCK, Kind.RETURN)


def _last_word(written: str) -> str:
    return written.replace("::", ".").replace("\\", ".").rpartition(".")[2]


def _drops_the_error(file: SourceFile, handler: CatchClause | Node) -> bool:
    """`catch (e) { expect(e).toBeDefined() }` holds for a failed assertion too."""
    body = handler.body
    return all(
        is_idle(file, part)
        or (
            _is_an_assertion(file, part)
            and all(each.is_slight for each in _read(file, part, handler)[1])
        )
        for part in (body.children if body.kind is Kind.BLOCK else [body])
    )


def is_idle(file: SourceFile, statement: Node) -> bool:
    """Say whether a statement only logs, skips, leaves or does nothing."""
    if statement.kind is Kind.CALL and not is_a_skip(file, statement):
        words = {word for step in steps_of(file, statement) for word in words_of(step.name)}
        return not words.isdisjoint(SHOWS | LOGGING_WORDS | {"logf", "warn"})
    if statement.kind in (Kind.RETURN, Kind.OTHER):
        return not statement.children
    return statement.kind in (Kind.CALL, Kind.JUMP, Kind.LITERAL, Kind.TEXT)
