"""Whose value an action acts on, and what stands before it, in its function and in its callers."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from tiergate.analysis.calls import Definition, results
from tiergate.analysis.flow.callers import Callers, CallerSearch
from tiergate.analysis.flow.origins import (
    OUT_OF_BUDGET,
    Fields,
    Origin,
    Position,
    origins,
    outside,
)
from tiergate.analysis.flow.steps import Frame
from tiergate.analysis.safety import own_folders, protections
from tiergate.analysis.safety.actions import Action
from tiergate.analysis.safety.commands import HOLE
from tiergate.analysis.safety.conditions import Condition, conditions_before
from tiergate.analysis.safety.declared_limits import has_a_declared_limit, is_closed
from tiergate.analysis.safety.destructive import RECURSIVE_DELETE, SQL_STATEMENTS
from tiergate.analysis.safety.managed_folders import is_managed
from tiergate.analysis.safety.protections import Protection, ProtectionsBefore, protections_from
from tiergate.analysis.safety.restrictions import Restriction
from tiergate.analysis.safety.simple_tests import filters_of
from tiergate.analysis.safety.sources import (
    CallSite,
    Entry,
    ValueSource,
    call_sites,
    entry_of,
    is_asked_to_delete,
    receiving_call,
    registered_by,
    source_at,
)
from tiergate.analysis.safety.table_upkeep import is_in_a_migration, is_table_upkeep
from tiergate.analysis.safety.target_values import TargetValues, target_values
from tiergate.analysis.safety.targets import (
    TargetKind,
    ValueUse,
    exposed_values,
    inside_target,
    placed_values,
    worst_by_ownership,
)
from tiergate.analysis.scripts import is_maintenance_script
from tiergate.analysis.side import Side, SourceFile, remembered
from tiergate.analysis.words import SYSTEM_VARIABLES
from tiergate.limits import MAX_CALLS_FOLLOWED
from tiergate.model import Place
from tiergate.syntax.tree import Kind, Node

_MAX_DEPTH = 8  # A value that has come further than this counts as untraced.
_DECLARED = (Entry.REQUEST, Entry.ARGUMENT)


class ActionExposure(NamedTuple):
    target: TargetKind
    is_confirmed: bool = False
    restriction: Restriction = Restriction.NONE
    value: str = ""  # the code that gives the action the value
    source: ValueSource | None = None
    through: tuple[Place, ...] = ()  # the calls that hand the value on, the nearest first
    is_complete: bool = True  # false if the budget ran out on the way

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
    def grade(self) -> Hashable:
        """What stays the same when the action only moves."""
        return self.target, self.is_confirmed, self.restriction

    def behind(self, is_confirmed: bool, narrowed: Restriction) -> ActionExposure:
        """Return this exposure with further checks before it."""
        return self._replace(
            is_confirmed=self.is_confirmed or is_confirmed,
            restriction=max(self.restriction, narrowed),
        )

    def at_most(self, target: TargetKind) -> ActionExposure:
        return self._replace(target=min(self.target, target))


_HARMLESS, _UNTRACED = ActionExposure(TargetKind.HARMLESS), ActionExposure(TargetKind.UNTRACED)


class Tracer:
    """Follows the values of actions back on one side of a change, each function's only once."""

    def __init__(self, side: Side, *, follows_callers: bool = True) -> None:
        self._search = CallerSearch(side) if follows_callers else None
        self._calls_left = MAX_CALLS_FOLLOWED
        self._known: dict[Hashable, ActionExposure | None] = {}
        self._sites: dict[tuple[Node, Fields], list[CallSite]] = {}
        self._followed: dict[tuple[CallSite, ValueUse], ActionExposure] = {}

    def exposure_of(self, file: SourceFile, action: Action) -> ActionExposure:
        text, values = action.target
        is_delete = action.what == RECURSIVE_DELETE
        if is_delete and own_folders.has_a_scratch_name(text.replace(HOLE, "{}")):
            return _HARMLESS
        is_upkeep = action.what in SQL_STATEMENTS and is_table_upkeep(file, action.call, text)
        if is_upkeep and not values:
            return _HARMLESS
        found = _worst(
            self._at(CallSite(file, action.call, some), ValueUse(action.what, position), action)
            for some, position in placed_values(action)
        )
        is_chosen = found.target is TargetKind.OUTSIDE
        if (is_upkeep and not is_chosen) or _is_routine(file, action, found):
            return found.at_most(TargetKind.HARMLESS)
        return found._replace(value=found.value or " ".join(map(file.text, values[:1])))

    def _at(self, site: CallSite, use: ValueUse, action: Action | None = None) -> ActionExposure:
        found = origins(site.file, *site.values, fields=site.fields)
        worst = worst_by_ownership(site, found, use)
        if worst is TargetKind.HARMLESS:
            return _HARMLESS
        return self._of_values(site, found, use, action).at_most(worst)

    def _of_values(
        self, site: CallSite, found: list[Origin], use: ValueUse, action: Action | None
    ) -> ActionExposure:
        exposed = exposed_values(found, use)
        inside = inside_target(site, found, use, action.target.text if action else "")
        if not exposed and inside is TargetKind.HARMLESS:
            return _HARMLESS._replace(is_complete=OUT_OF_BUDGET not in found)
        if not exposed:
            is_confirmed = not use.is_shell and (
                _guarded(site.file, site, action).is_confirmed or self._callers_confirm(site, use)
            )
            exposure = ActionExposure(inside, is_confirmed, is_complete=OUT_OF_BUDGET not in found)
        else:
            exposure = _worst(self._protected(origin, site, use, action) for origin in exposed)
        if exposure.target is TargetKind.OUTSIDE or use.what != RECURSIVE_DELETE:
            return exposure
        is_own = inside is TargetKind.HARMLESS or self._is_in_an_own_folder(site, found, use)
        if exposure.target is TargetKind.UNTRACED and not is_own:
            is_own = exposure.has_an_allowlist or is_managed(site, found, self._search)
        return exposure.at_most(TargetKind.HARMLESS) if is_own else exposure

    def _protected(
        self, origin: Origin, site: CallSite, use: ValueUse, action: Action | None
    ) -> ActionExposure:
        found = self._of_origin(origin, site, use)
        if _needs_no_checks(found, use):
            return found
        guarded = _guarded(site.file, site, action)
        return found.behind(not use.is_shell and guarded.is_confirmed, guarded.restriction(origin))

    def _is_in_an_own_folder(self, site: CallSite, found: list[Origin], use: ValueUse) -> bool:
        file, call, values, fields, _ = site
        if not fields and any(own_folders.is_made_here(file, call, value) for value in values):
            return True
        roots = [self._of_origin(o, site, use) for o in outside(found) if o.is_root]
        return bool(roots) and all(root.target is TargetKind.HARMLESS for root in roots)

    def _of_origin(self, origin: Origin, site: CallSite, use: ValueUse) -> ActionExposure:
        """What happens to a value before it gets here: in callers, and in helpers on its way."""
        if None in origin.passed or is_closed(origin):
            return _UNTRACED
        entry = entry_of(origin)
        if entry in _DECLARED and has_a_declared_limit(origin, site.file, site.call):
            return _UNTRACED
        if entry is Entry.ENVIRONMENT and origin.file is not site.file:
            use = use._replace(is_remote=True)
        found = _entering(origin, entry, use) if entry else self._from_callers(origin, use)
        if origin.is_listed and own_folders.is_conditional(site.file, site.call, Kind.LOOP):
            found = found.at_most(TargetKind.UNTRACED)  # It prunes a folder, and does not empty it.
        if _needs_no_checks(found, use):
            return found
        narrowed = [_restriction_by(*helper) for helper in origin.passed if helper]
        if origin.file and origin.function and origin.function not in site.call.ancestors():
            filling = protections.summary(origin.file, origin.function)  # It filled a field.
            narrowed.append(protections.restriction(filling, origin))
        found = found.behind(False, max(narrowed, default=Restriction.NONE))
        holding = (v for v in site.values if origin in origins(site.file, v, fields=site.fields))
        return found._replace(value=site.file.text(next(holding, site.values[0])))

    def _from_callers(self, origin: Origin, use: ValueUse) -> ActionExposure:
        assert origin.file and origin.function
        if self._search is None:
            return ActionExposure(TargetKind.OUTSIDE)
        key = (origin.parameter, origin.fields, use.of(origin))
        if key not in self._known:
            callers = self._search.callers_of(Definition(origin.file, origin.function))
            found = _worst(self._of_callers(origin, callers, use), use.is_certain)
            self._known[key] = found._replace(is_complete=found.is_complete and callers.is_complete)
        return self._known[key] or _UNTRACED

    def _of_callers(
        self, origin: Origin, callers: Callers, use: ValueUse
    ) -> Iterator[ActionExposure]:
        assert origin.file and origin.function and origin.parameter
        asked = origin.parameter, origin.fields
        if asked not in self._sites:  # It is asked again at each depth.
            self._sites[asked] = list(call_sites(callers, *asked))
        sites = self._sites[asked]
        for site in sites:
            yield self._follow(site, origin.file, use.of(origin))
        handed = [
            r.node.parent for r in callers.references if r.node.parent and not receiving_call(r)
        ]
        for entry in filter(None, (registered_by(n) for n in handed if n.kind is Kind.CALL)):
            yield _entering(origin, entry, use)
        if sites:
            return
        if callers.calls:  # Every caller leaves it to its default.
            default = origin.parameter.default
            site = CallSite(
                origin.file, origin.function, (default,) if default else (), origin.fields
            )
            yield self._follow(site, origin.file, use.of(origin)) if default else _HARMLESS
            return
        function = origin.function
        is_private = function.enclosing(Kind.FUNCTION) or origin.file.blob.syntax.is_private(
            function.syntax, function.text
        )
        is_in_a_table = any(holder.kind is not Kind.CALL for holder in handed) or (
            function.parent is not None and function.parent.kind in (Kind.PAIR, Kind.DICT)
        )
        is_in_doubt = callers.may_have_more or not callers.is_complete
        is_public = (is_in_a_table or not is_private) and not is_in_doubt
        if use.is_shell and use.position is Position.WHOLE and not (handed or is_in_doubt):
            use = use._replace(position=Position.PART)  # No caller shows that it is safe.
        yield _entering(origin, Entry.PUBLIC if is_public else Entry.UNKNOWN, use)

    def _follow(self, site: CallSite, callee: SourceFile, use: ValueUse) -> ActionExposure:
        if self._calls_left <= 0:
            return _UNTRACED._replace(is_complete=False)
        is_certain = use.is_certain and site.is_certain
        if use.depth >= _MAX_DEPTH or (use.is_shell and not is_certain):
            return _UNTRACED
        is_remote = use.is_remote or site.file is not callee
        asked = site, ValueUse(use.what, use.position, use.depth + 1, is_remote, is_certain)
        if asked not in self._followed:  # One call may be of several overriding methods.
            self._calls_left -= 1
            self._followed[asked] = self._at(*asked)
        found = self._followed[asked]
        if found.has_an_allowlist:
            found = found.at_most(TargetKind.HARMLESS)
        elif not site.is_certain:
            found = found.at_most(TargetKind.UNTRACED)
        line = site.call.line
        if site.values and not found.source and found.target is not TargetKind.FIXED:
            given = site.file.text(site.values[0])
            found = found._replace(source=ValueSource(Entry.UNKNOWN, given, site.file.path, line))
        return found._replace(through=(Place(site.file.path, line, line), *found.through))

    def _callers_confirm(self, site: CallSite, use: ValueUse) -> bool:
        """Say whether every call of the function around a site is confirmed, or migrates."""
        function = next(
            (f for f in site.call.ancestors() if f.kind is Kind.FUNCTION and f.text), None
        )
        if function is None or self._search is None:
            return False
        key = (function, use)
        if key not in self._known:
            calls = self._search.callers_of(Definition(site.file, function)).calls
            is_confirmed = bool(calls) and all(
                (use.what in SQL_STATEMENTS and is_in_a_migration(file, call))
                or self._follow(CallSite(file, call), site.file, use).is_confirmed
                for file, call, _ in calls
            )
            self._known[key] = _UNTRACED if is_confirmed else None
        return self._known[key] is not None


def _needs_no_checks(found: ActionExposure, use: ValueUse) -> bool:
    """Reading a caller's checks costs the most, and is no use if its value violates nothing."""
    is_safe = found.target is TargetKind.HARMLESS
    return use.depth > 0 and (is_safe or (use.is_shell and found.target is not TargetKind.OUTSIDE))


class _Guarded:
    """What protects the values at one call. It is the same however far away the action is."""

    def __init__(self, file: SourceFile, site: CallSite, action: Action | None) -> None:
        found = origins(file, *site.values, fields=site.fields)
        self._target = target_values(file, site.values, found)
        more = list(_tests_on_the_way(site, self._target, action))
        self._before = ProtectionsBefore(file, site.call, more)
        self._restrictions: dict[Origin, Restriction] = {}

    @cached_property
    def is_confirmed(self) -> bool:
        return self._before.confirm(self._target)

    def restriction(self, origin: Origin) -> Restriction:
        if origin not in self._restrictions:
            self._restrictions[origin] = self._before.restrict(origin, self._target)
        return self._restrictions[origin]


_guarded = remembered(_Guarded)


def _is_routine(file: SourceFile, action: Action, found: ActionExposure) -> bool:
    """Say whether an action is one that nobody would put a question or a check before.

    A client confirms a delete before it requests one. And whoever runs a developer's script has a
    shell already, so its arguments give them nothing new.
    """
    if found.target is TargetKind.HARMLESS:
        return False
    is_requested = found.source is not None and found.source.entry is Entry.REQUEST
    if is_requested and found.has_an_allowlist and action.what == RECURSIVE_DELETE:
        return is_asked_to_delete(action.call)
    if action.is_irreversible:
        may_be = action.what == RECURSIVE_DELETE and found.target is TargetKind.UNTRACED
    else:
        may_be = not (is_requested or (found.source and found.source.entry is Entry.PUBLIC))
    return may_be and is_maintenance_script(file.side, file.path)


def _entering(origin: Origin, entry: Entry, use: ValueUse) -> ActionExposure:
    """Grade a value by the way in which it enters the program."""
    use, source = use.of(origin), source_at(origin, entry)
    if use.is_shell:
        return ActionExposure(_in_a_shell(origin, entry, use), source=source)
    # `join(project, ".state")` is a folder that the program names, wherever its user runs it.
    # And a variable that another module reads is one of the program's settings.
    is_base, is_set = use.position is Position.BASE, entry is Entry.ENVIRONMENT
    if entry is Entry.UNKNOWN or (is_base and is_set):
        return _UNTRACED._replace(source=source)
    is_a_setting = use.is_remote and (is_base or is_set) and entry is not Entry.REQUEST
    return ActionExposure(TargetKind.FIXED if is_a_setting else TargetKind.OUTSIDE, source=source)


def _in_a_shell(origin: Origin, entry: Entry, use: ValueUse) -> TargetKind:
    """Whoever names the program to run, or sets the environment, gains nothing from a shell."""
    names_the_program = use.position is Position.BASE
    if entry is Entry.UNKNOWN:
        is_safe = use.position is not Position.PART
    elif entry is Entry.ENVIRONMENT:
        is_safe = names_the_program or use.is_remote or not SYSTEM_VARIABLES.isdisjoint(origin.path)
    else:
        is_safe = names_the_program and entry is Entry.PUBLIC and use.depth > 0
    return TargetKind.HARMLESS if is_safe else TargetKind.OUTSIDE


def _worst(exposures: Iterable[ActionExposure], is_certain: bool = True) -> ActionExposure:
    """Past a call that may be of another function, no value can count as worse than untraced."""
    found = []
    for exposure in exposures:
        is_open = exposure.is_unchecked if is_certain else not exposure.has_an_allowlist
        if is_open and exposure.is_unconfirmed:
            return exposure  # Nothing is worse, so the other callers need not be read.
        found.append(exposure)
    worst = max(found, key=lambda e: (e.is_unchecked + e.is_unconfirmed, e.target))
    return worst._replace(is_complete=all(exposure.is_complete for exposure in found))


def _tests_on_the_way(
    site: CallSite, target: TargetValues, action: Action | None
) -> Iterator[Protection]:
    """Yield the filters that the values went through, and the tests in a wrapper of the action."""
    file = site.file
    for node in target.nodes:
        tests = filters_of(node)
        if node.kind is Kind.CALL and node.method in ("filter", "select"):
            tests = [v for a in node.arguments if a.kind is Kind.FUNCTION for v in results(file, a)]
        yield from protections_from(file, (Condition(test, True) for test in tests))
    if action and (wrapper := action.wrapper):
        inner = conditions_before(wrapper.helper.file, wrapper.call)
        frame = Frame(file, site.call, wrapper.helper)
        yield from (p.called_at(frame) for p in protections_from(wrapper.helper.file, inner))


@remembered
def _restriction_by(file: SourceFile, function: Node) -> Restriction:
    """How far a helper narrows the values that it returns."""
    passed = protections.summary(file, function)
    returned = outside(origins(file, *results(file, function)))
    narrowed = (protections.restriction(passed, origin) for origin in returned)
    return max(narrowed, default=Restriction.NONE)
