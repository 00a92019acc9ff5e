"""R2: functions judge a call by its parameters."""

from collections.abc import Hashable, Iterator

from tiergate.checks.findings import at, quoted
from tiergate.config.model import Rule
from tiergate.facts.actions import actions_of, runs_a_process
from tiergate.facts.calls import called
from tiergate.facts.comparison import Comparison
from tiergate.facts.conditions import conditions_before
from tiergate.facts.guards import Guard, as_guard, guards_of
from tiergate.facts.identity import Unit
from tiergate.facts.origins import origins, outside
from tiergate.facts.protection import protection
from tiergate.facts.sites import shape_of
from tiergate.languages.code import Kind, Node
from tiergate.model import Effect, Finding

_TESTS = (Kind.BINARY, Kind.CALL, Kind.INDEX)


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    for old, new in comparison.functions.pairs:
        if old.shape == new.shape and old.function.cognitive == new.function.cognitive:
            continue
        if added := _added_guard(comparison, old, new):
            message = (
                f"{new.function.name or 'the function'} now checks {_listed(added)} and refuses"
            )
            yield at(rule, Effect.IMPROVED, new.file, added.test.line, message)
        elif removed := _removed_check(comparison, old, new):
            message = (
                f"{new.function.name or 'the function'} runs a command or an irreversible action, "
                f"and no longer checks {_listed(removed)}: {quoted(old.file.text(removed.test))}"
            )
            yield at(rule, Effect.VIOLATED, new.file, new.function.line, message)


def _listed(guard: Guard) -> str:
    return ", ".join(map(quoted, sorted(guard.parameters)))


def _added_guard(comparison: Comparison, old: Unit, new: Unit) -> Guard | None:
    after = guards_of(new.file, new.node) if new.node else []
    if not after or old.node is None or comparison.functions.inlined_into(new):
        return None
    before = guards_of(old.file, old.node)
    if len(after) <= len(before) or comparison.functions.parts_of(old):
        return None
    for guard in _unmatched(after, before):
        if not _moved(comparison, guard, from_side=0, apart_from=new):
            return guard
    return None


def _removed_check(comparison: Comparison, old: Unit, new: Unit) -> Guard | None:
    before = _checks_before_commands(old)
    if not before or new.node is None or not _commands(new):
        return None
    after = _checks_before_commands(new)
    gained = _unmatched(after, before)
    remaining = set(new.file.scopes.declared(new.node))
    is_renamed = old.function.parameters == new.function.parameters
    for guard in _unmatched(before, after):
        is_replaced = any(g.is_call or g.parameters & guard.parameters for g in gained)
        still_taken = is_renamed or guard.parameters & remaining
        if still_taken and not is_replaced and not _moved(comparison, guard, 1, apart_from=old):
            return guard
    return None


def _unmatched(guards: list[Guard], others: list[Guard]) -> list[Guard]:
    """The guards with a part that the others lack, those on other parameters first."""
    spare = [shape for other in others for shape in other.shapes]
    checked = {other.parameters for other in others}
    unmatched = []
    for guard in sorted(guards, key=lambda guard: guard.parameters not in checked):
        is_known = all(shape in spare for shape in guard.shapes)
        for shape in guard.shapes if is_known else ():
            spare.remove(shape)
        unmatched += [] if is_known else [guard]
    return unmatched[::-1]


def _moved(comparison: Comparison, guard: Guard, from_side: int, apart_from: Unit) -> bool:
    """Say whether that side holds the guard's tests in more places than the guard's own side."""
    functions = comparison.functions
    pair = (apart_from, functions.twin(apart_from))

    def count(side: int, shape: Hashable) -> int:
        return sum(
            (node.kind in _TESTS if shape else node.kind is Kind.NOT)
            and shape_of(_bare(node)) == shape
            for unit in functions.touched[side]
            if unit not in pair and unit.node
            for node in unit.node.own()
        )

    return all(count(from_side, shape) > count(1 - from_side, shape) for shape in guard.shapes)


def _bare(test: Node) -> Node:
    return test.children[0] if test.kind is Kind.NOT else test


def _commands(unit: Unit) -> list[Node]:
    file = unit.file
    calls = (node for node in (unit.node.own() if unit.node else ()) if node.kind is Kind.CALL)
    return [
        c for c in calls if runs_a_process(file, c, called(file, c)) or any(actions_of(file, c))
    ]


def _checks_before_commands(unit: Unit) -> list[Guard]:
    file, function = unit.file, unit.node
    commands = _commands(unit)
    if function is None or not commands:
        return []
    last = commands[-1].syntax.start_byte
    guards = {g.test: g for g in guards_of(file, function) if g.test.syntax.start_byte < last}
    for command in commands:
        target = outside(origins(file, *command.children))
        for condition in conditions_before(file, command):
            protects = condition.refusal or protection(file, [condition], target)
            if protects and (guard := as_guard(file, function, condition)):
                guards.setdefault(guard.test, guard)
    return list(guards.values())
