"""Whose value an action acts on, and what stands before it, in its function and in the callers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tiergate.analysis.calls import callers, results
from tiergate.analysis.origins import Origin, origins, outside
from tiergate.analysis.safety.actions import Action
from tiergate.analysis.safety.atoms import filters_of
from tiergate.analysis.safety.callers import Use, is_handler, is_hidden, uses_of
from tiergate.analysis.safety.conditions import Condition, conditions_before
from tiergate.analysis.safety.confirmations import confirms
from tiergate.analysis.safety.demands import (
    Demand,
    Entry,
    demands,
    demands_of_helper,
)
from tiergate.analysis.safety.dispatch import conditions_for
from tiergate.analysis.safety.restrictions import Restriction, restriction
from tiergate.analysis.safety.subject import Subject, subject_of
from tiergate.analysis.safety.targets import (
    Target,
    ends_in_a_build_folder,
    inside_target,
    is_closed,
)
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node

_MAX_CALLERS_DEPTH = 4
_MAX_CALLS_FOLLOWED = 24


class Exposure(NamedTuple):
    target: Target
    is_confirmed: bool = False
    restriction: Restriction = Restriction.NONE
    value: str = ""  # the outside value, as the code names it

    @property
    def is_unconfirmed(self) -> bool:
        return self.target is not Target.HARMLESS and not self.is_confirmed

    @property
    def is_unchecked(self) -> bool:
        return self.target is Target.OUTSIDE and not self.has_an_allowlist

    @property
    def has_an_allowlist(self) -> bool:
        return self.restriction is Restriction.ALLOWLIST

    @property
    def gravity(self) -> tuple[int, Target]:
        return self.is_unchecked + self.is_unconfirmed, self.target

    def behind(self, is_confirmed: bool, narrowed: Restriction) -> Exposure:
        """The same, with further checks before it."""
        return self._replace(
            is_confirmed=self.is_confirmed or is_confirmed,
            restriction=max(self.restriction, narrowed),
        )


def exposure_of(file: SourceFile, action: Action) -> Exposure:
    found = _Follower(file, action).at(Use(action.call, list(action.target.values)), 0)
    if found.target is Target.OUTSIDE and ends_in_a_build_folder(file, action):
        return found._replace(target=Target.UNTRACED)
    return found


class _Follower:
    def __init__(self, file: SourceFile, action: Action) -> None:
        self.file = file
        self.action = action
        self.calls_left = _MAX_CALLS_FOLLOWED

    def at(self, use: Use, depth: int) -> Exposure:
        found = origins(self.file, *use.values, fields=use.fields)
        exposed = self.exposed(found)
        inside = inside_target(self.action, use.values, found)
        if not exposed and inside is Target.HARMLESS:
            return Exposure(inside)
        subject = subject_of(self.file, use.values, found)
        passed = self.demands_before(use.call, subject)
        checks = [demand for demand in passed if not confirms(demand, subject)]
        is_confirmed = len(checks) < len(passed)
        if not exposed:
            return Exposure(inside, is_confirmed or self.callers_confirm(use.call, depth))
        further = {origin: self.of_origin(origin, use.call, depth) for origin in exposed}
        return _worst(further[o].behind(is_confirmed, restriction(checks, o)) for o in exposed)

    def exposed(self, found: list[Origin]) -> list[Origin]:
        """The values that choose: what is joined on last, or all that a shell may misread."""
        if self.action.is_irreversible:
            return [origin for origin in outside(found) if not origin.is_root] or outside(found)
        return [origin for origin in outside(found) if not origin.quoted and not is_closed(origin)]

    def demands_before(self, call: Node, subject: Subject) -> list[Demand]:
        file, wrapper = self.file, self.action.wrapper
        passed = demands(file, [*conditions_for(file, call), *_filters(file, subject)])
        if wrapper and call is self.action.call:
            inner = conditions_before(wrapper.helper.file, wrapper.call)
            passed += demands(wrapper.helper.file, inner, (Entry(file, call, wrapper.helper),))
        return passed

    def callers_confirm(self, call: Node, depth: int) -> bool:
        function = next((f for f in call.ancestors() if f.kind is Kind.FUNCTION and f.text), None)
        uses = [Use(caller, []) for caller in callers(self.file, function)] if function else []
        found = self.follow(uses, depth)
        return bool(found) and all(exposure.is_confirmed for exposure in found)

    def follow(self, uses: list[Use], depth: int) -> list[Exposure]:
        taken = uses[: self.calls_left] if depth < _MAX_CALLERS_DEPTH else []
        self.calls_left -= len(taken)
        return [self.at(use, depth + 1) for use in taken]

    def of_origin(self, origin: Origin, call: Node, depth: int) -> Exposure:
        """What happens to a value before it gets here: in callers, and in helpers on its way."""
        found = self.from_callers(origin, depth)._replace(value=_written(origin))
        if None in origin.passed or is_closed(origin):
            found = found._replace(target=min(found.target, Target.UNTRACED))
        narrowed = [_restriction_by(*helper) for helper in origin.passed if helper]
        if origin.function and origin.function not in call.ancestors():  # It filled a field.
            narrowed.append(restriction(demands_of_helper(self.file, origin.function), origin))
        return found.behind(False, max(narrowed, default=Restriction.NONE))

    def from_callers(self, origin: Origin, depth: int) -> Exposure:
        """Anyone may call a public function, but its own module shows how it is meant to be."""
        parameter, function = origin.parameter, origin.function
        if parameter is None or function is None or is_handler(self.file, parameter, function):
            return Exposure(Target.OUTSIDE)
        is_private = is_hidden(self.file, function)
        found = self.follow(list(uses_of(self.file, parameter, function, origin.fields)), depth)
        if not found:
            return Exposure(Target.UNTRACED if is_private else Target.OUTSIDE)
        worst = _worst(found)
        is_known = is_private or worst.target is Target.HARMLESS
        return worst if is_known else worst._replace(target=Target.OUTSIDE)


def _worst(exposures: Iterable[Exposure]) -> Exposure:
    return max(exposures, key=lambda exposure: exposure.gravity)


def _written(origin: Origin) -> str:
    return ".".join(origin.path).replace(".[", "[").removesuffix("[]")


def _filters(file: SourceFile, subject: Subject) -> Iterator[Condition]:
    """What `names.filter(test)` lets through has passed the test."""
    for node in subject.nodes:
        yield from (Condition(test, True) for test in filters_of(node))
        if node.kind is Kind.CALL and node.method in ("filter", "select"):
            tests = (a for a in node.arguments if a.kind is Kind.FUNCTION)
            yield from (Condition(value, True) for test in tests for value in results(file, test))


@remembered
def _restriction_by(file: SourceFile, function: Node) -> Restriction:
    """How far a helper narrows the values that it returns."""
    passed = demands_of_helper(file, function)
    returned = outside(origins(file, *results(file, function)))
    return max((restriction(passed, origin) for origin in returned), default=Restriction.NONE)
