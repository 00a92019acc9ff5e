"""Whose value an action acts on, and what stands before it, in its function and in the callers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tiergate.analysis.calls import callers, results
from tiergate.analysis.flow.origins import Origin, origins, outside
from tiergate.analysis.flow.steps import Frame
from tiergate.analysis.safety.actions import Action
from tiergate.analysis.safety.callers import CallSite, call_sites, is_handler, is_hidden
from tiergate.analysis.safety.conditions import Condition, conditions_before
from tiergate.analysis.safety.confirmations import confirms
from tiergate.analysis.safety.dispatch import conditions_for
from tiergate.analysis.safety.guards import GuardCondition, guards_from, guards_of_helper
from tiergate.analysis.safety.restrictions import Restriction, restriction
from tiergate.analysis.safety.simple_tests import filters_of
from tiergate.analysis.safety.target_values import TargetValues, target_values
from tiergate.analysis.safety.targets import (
    TargetKind,
    ends_in_a_build_folder,
    inside_target,
    is_closed,
)
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node

_MAX_CALLERS_DEPTH = 4
_MAX_CALLS_FOLLOWED = 24


class ActionExposure(NamedTuple):
    target: TargetKind
    is_confirmed: bool = False
    restriction: Restriction = Restriction.NONE
    value: str = ""  # the outside value, as the code names it

    @property
    def is_unconfirmed(self) -> bool:
        return self.target is not TargetKind.HARMLESS and not self.is_confirmed

    @property
    def is_unchecked(self) -> bool:
        return self.target is TargetKind.OUTSIDE and not self.has_an_allowlist

    @property
    def has_an_allowlist(self) -> bool:
        return self.restriction is Restriction.ALLOWLIST

    @property
    def severity(self) -> tuple[int, TargetKind]:
        return self.is_unchecked + self.is_unconfirmed, self.target

    def behind(self, is_confirmed: bool, narrowed: Restriction) -> ActionExposure:
        """Return this exposure with further checks before it."""
        return self._replace(
            is_confirmed=self.is_confirmed or is_confirmed,
            restriction=max(self.restriction, narrowed),
        )


def exposure_of(file: SourceFile, action: Action) -> ActionExposure:
    found = _CallerSearch(file, action).at(CallSite(action.call, list(action.target.values)), 0)
    if found.target is TargetKind.OUTSIDE and ends_in_a_build_folder(file, action):
        return found._replace(target=TargetKind.UNTRACED)
    return found


class _CallerSearch:
    def __init__(self, file: SourceFile, action: Action) -> None:
        self.file = file
        self.action = action
        self.calls_left = _MAX_CALLS_FOLLOWED

    def at(self, site: CallSite, depth: int) -> ActionExposure:
        found = origins(self.file, *site.values, fields=site.fields)
        exposed = self.exposed(found)
        inside = inside_target(self.action, site.values, found)
        if not exposed and inside is TargetKind.HARMLESS:
            return ActionExposure(inside)
        target = target_values(self.file, site.values, found)
        passed = self.guards_before(site.call, target)
        checks = [guard for guard in passed if not confirms(guard, target)]
        is_confirmed = len(checks) < len(passed)
        if not exposed:
            return ActionExposure(inside, is_confirmed or self.callers_confirm(site.call, depth))
        further = {origin: self.of_origin(origin, site.call, depth) for origin in exposed}
        return _worst(further[o].behind(is_confirmed, restriction(checks, o)) for o in exposed)

    def exposed(self, found: list[Origin]) -> list[Origin]:
        """Return the outside values that pick the target, or that a shell may misread."""
        if self.action.is_irreversible:
            return [origin for origin in outside(found) if not origin.is_root] or outside(found)
        return [origin for origin in outside(found) if not origin.quoted and not is_closed(origin)]

    def guards_before(self, call: Node, target: TargetValues) -> list[GuardCondition]:
        file, wrapper = self.file, self.action.wrapper
        passed = guards_from(file, [*conditions_for(file, call), *_filters(file, target)])
        if wrapper and call is self.action.call:
            inner = conditions_before(wrapper.helper.file, wrapper.call)
            passed += guards_from(wrapper.helper.file, inner, (Frame(file, call, wrapper.helper),))
        return passed

    def callers_confirm(self, call: Node, depth: int) -> bool:
        function = next((f for f in call.ancestors() if f.kind is Kind.FUNCTION and f.text), None)
        sites = (
            [CallSite(caller, []) for caller in callers(self.file, function)] if function else []
        )
        found = self.follow(sites, depth)
        return bool(found) and all(exposure.is_confirmed for exposure in found)

    def follow(self, sites: list[CallSite], depth: int) -> list[ActionExposure]:
        taken = sites[: self.calls_left] if depth < _MAX_CALLERS_DEPTH else []
        self.calls_left -= len(taken)
        return [self.at(site, depth + 1) for site in taken]

    def of_origin(self, origin: Origin, call: Node, depth: int) -> ActionExposure:
        """What happens to a value before it gets here: in callers, and in helpers on its way."""
        found = self.from_callers(origin, depth)._replace(value=_written(origin))
        if None in origin.passed or is_closed(origin):
            found = found._replace(target=min(found.target, TargetKind.UNTRACED))
        narrowed = [_restriction_by(*helper) for helper in origin.passed if helper]
        if origin.function and origin.function not in call.ancestors():  # It filled a field.
            narrowed.append(restriction(guards_of_helper(self.file, origin.function), origin))
        return found.behind(False, max(narrowed, default=Restriction.NONE))

    def from_callers(self, origin: Origin, depth: int) -> ActionExposure:
        """Anyone may call a public function, but the calls in its module show its intended use."""
        parameter, function = origin.parameter, origin.function
        if parameter is None or function is None or is_handler(self.file, parameter, function):
            return ActionExposure(TargetKind.OUTSIDE)
        is_private = is_hidden(self.file, function)
        found = self.follow(list(call_sites(self.file, parameter, function, origin.fields)), depth)
        if not found:
            return ActionExposure(TargetKind.UNTRACED if is_private else TargetKind.OUTSIDE)
        worst = _worst(found)
        is_known = is_private or worst.target is TargetKind.HARMLESS
        return worst if is_known else worst._replace(target=TargetKind.OUTSIDE)


def _worst(exposures: Iterable[ActionExposure]) -> ActionExposure:
    return max(exposures, key=lambda exposure: exposure.severity)


def _written(origin: Origin) -> str:
    return ".".join(origin.path).replace(".[", "[").removesuffix("[]")


def _filters(file: SourceFile, target: TargetValues) -> Iterator[Condition]:
    """What `names.filter(test)` lets through has passed the test."""
    for node in target.nodes:
        yield from (Condition(test, True) for test in filters_of(node))
        if node.kind is Kind.CALL and node.method in ("filter", "select"):
            tests = (a for a in node.arguments if a.kind is Kind.FUNCTION)
            yield from (Condition(value, True) for test in tests for value in results(file, test))


@remembered
def _restriction_by(file: SourceFile, function: Node) -> Restriction:
    """How far a helper narrows the values that it returns."""
    passed = guards_of_helper(file, function)
    returned = outside(origins(file, *results(file, function)))
    return max((restriction(passed, origin) for origin in returned), default=Restriction.NONE)
