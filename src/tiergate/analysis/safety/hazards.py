"""The actions in the touched code, followed across the change."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at, quoted
from tiergate.analysis.flow.parts import local_parts_of
from tiergate.analysis.identity import Sides, pair_off
from tiergate.analysis.safety.actions import Action, actions_of
from tiergate.analysis.safety.conditions import conditions_before, differing
from tiergate.analysis.safety.destructive import SHELL_COMMAND
from tiergate.analysis.safety.exposure import ActionExposure, Tracer
from tiergate.analysis.safety.protections import protections_from
from tiergate.analysis.safety.screening import touched_calls
from tiergate.analysis.safety.sources import Entry
from tiergate.analysis.safety.targets import TargetKind
from tiergate.analysis.side import Side, SourceFile
from tiergate.analysis.sites import Site, SiteChanges, pair_sites, shape_of
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding, Place, Role, Skipped
from tiergate.syntax.tree import Kind

_MAX_COMPARED = 50  # Each comparison reads a whole function. For more, tracing is cheaper.


class Hazard(NamedTuple):
    action: Action
    exposure: ActionExposure

    @property
    def needs_confirmation(self) -> bool:
        return self.action.is_irreversible and self.exposure.is_unconfirmed

    @property
    def is_critical(self) -> bool:
        return self.needs_confirmation and self.exposure.is_unchecked

    @property
    def origin(self) -> str:
        """A clause that says where the value comes from, if that is known."""
        source = self.exposure.source
        if source is None:
            return ""
        name = "" if source.name == self.exposure.value else f"{quoted(source.name)} at "
        return f"; it comes from {source.entry.value} ({name}{source.path}:{source.line})"

    @property
    def related(self) -> tuple[Place, ...]:
        """Where the value enters, and then each call that hands it on."""
        source = self.exposure.source
        start = [Place(source.path, source.line, source.line)] if source else []
        return tuple(dict.fromkeys((*start, *reversed(self.exposure.through))))


def follow_hazards(comparison: Comparison) -> SiteChanges[Hazard]:
    """Return the actions that the change brought, took away or altered."""
    before, after = map(_traced, (comparison.before, comparison.after), _altered(comparison))
    comparison.unread += (gap for gap in _left_out(after) if gap not in comparison.unread)
    doubled = {site for site in after if _is_seen_twice(comparison, site)}
    sites = Sides(
        [site for site in before if not _is_seen_twice(comparison, site)],
        [site for site in after if site not in doubled],
    )
    kept, gone, new = pair_sites(comparison, sites, moved=_moved, edited=_edited)
    # An action that went into a helper is judged where it stood, and is now called for.
    extracted, gone, _ = pair_off(
        gone,
        (site for site in after if site in doubled),
        lambda site: (comparison.functions.key(site.unit), _edited(site)),
    )
    helpers = {w.call for _, site in extracted if (w := site.fact.action.wrapper)}
    return SiteChanges(kept + extracted, gone, [site for site in new if site.node not in helpers])


def grouped(sites: Iterable[Site[Hazard]]) -> list[list[Site[Hazard]]]:
    """Group a function's actions of one kind, on constants or on the same untraced value.

    An action that outside data was traced to stands alone, since each needs a fix of its own.
    """
    groups: dict[Hashable, list[Site[Hazard]]] = {}
    for site in sites:
        action, exposure = site.fact
        is_traced = exposure.source is not None and exposure.source.entry is not Entry.UNKNOWN
        function = None if is_traced else site.node.enclosing(Kind.FUNCTION)
        groups.setdefault((function or site.node, action.what, exposure.value), []).append(site)
    return list(groups.values())


def one_finding(rule: Rule, group: list[Site[Hazard]], fault: str) -> Finding:
    """Report a group at its first action, with the others as related places."""
    (file, node, _, hazard), *others = group
    rest = f" (and {len(others)} more in this function)" if others else ""
    places = (Place(file.path, other.node.line, other.node.line) for other in others)
    more = {"critical": hazard.is_critical, "related": (*hazard.related, *places)}
    source = hazard.exposure.source
    more["from_request"] = source is not None and source.entry is Entry.REQUEST
    return at(rule, Effect.VIOLATED, file, node.line, fault + rest + hazard.origin, **more)


def _altered(comparison: Comparison) -> Sides[list[Site[Action]]]:
    """Set aside the actions that their own function treats as before. They need no callers."""
    functions = comparison.functions
    near = {
        side: Tracer(side, follows_callers=False) for side in (comparison.before, comparison.after)
    }

    def written(site: Site[Action]) -> Hashable:
        return functions.key(site.unit), site.fact.what, shape_of(site.node)

    def named(site: Site[Action]) -> Hashable:
        return site.file.path, site.unit and site.unit.function.name

    def treated(site: Site[Action]) -> Hashable:
        if written(site) not in on_both_sides or named(site) in redefined:
            return None
        return written(site), near[site.file.side].exposure_of(site.file, site.fact).grade

    before, after = (
        [
            Site(file, call, functions.unit_at(file, call.line), action)
            for file, call in side
            for action in actions_of(file, call)
        ]
        for side in comparison.once(touched_calls)
    )
    on_both_sides = set(map(written, before)) & set(map(written, after))
    # `pair_sites` compares a function that is now defined twice with its earlier self.
    redefined = {named(site) for site in after if site.unit and not functions.twin(site.unit)}
    twins, _, _ = pair_off(before, after, lambda s: None if named(s) in redefined else written(s))
    settled = {
        site for pair in twins[:_MAX_COMPARED] if _is_plainly_the_same(*pair) for site in pair
    }
    before, after = ([site for site in side if site not in settled] for side in (before, after))
    _, gone, new = pair_off(before, after, treated)
    return Sides(gone, new)


def _is_plainly_the_same(old: Site[Action], new: Site[Action]) -> bool:
    """Say whether the same code gives the values, and no test that came or went protects them."""

    def sources(site: Site[Action]) -> object:
        text, values = site.fact.target
        parts = (part for value in values for part in local_parts_of(site.file, value))
        return text, [(part.kind, part.text) for part in parts]

    if sources(old) != sources(new):
        return False
    tests = Sides(*(list(conditions_before(site.file, site.node)) for site in (old, new)))
    gone, came = differing(Sides(old.file, new.file), tests)
    return not any(protections_from(old.file, gone)) and not any(protections_from(new.file, came))


def _traced(side: Side, sites: list[Site[Action]]) -> list[Site[Hazard]]:
    tracer = Tracer(side)

    def hazard(file: SourceFile, action: Action) -> Hazard:
        exposure = tracer.exposure_of(file, action)
        if exposure.target is TargetKind.HARMLESS and action.is_irreversible and action.in_a_shell:
            # `rm -rf {project}/dist` deletes nothing of value, but the shell still reads `project`.
            return hazard(file, action._replace(what=SHELL_COMMAND))
        return Hazard(action, exposure)

    return [Site(file, node, unit, hazard(file, action)) for file, node, unit, action in sites]


def _left_out(sites: list[Site[Hazard]]) -> Iterator[Skipped]:
    """Name, for each file, the actions whose values could not be followed within the budget."""
    lines: dict[str, list[int]] = {}
    for file, node, _, (_, exposure) in sites:
        if not (exposure.is_complete or exposure.is_unchecked):
            lines.setdefault(file.path, []).append(node.line)
    for path, (first, *others) in lines.items():
        where = f"line {first}" + (f" and {len(others)} more" if others else "")
        why = f"R1 and R4 ran out of their budget of work in tracing the action on {where}"
        yield Skipped(path, why)


def _is_seen_twice(comparison: Comparison, site: Site[Hazard]) -> bool:
    """A call of a helper that the change touched too, and that is judged for itself."""
    action = site.fact.action
    if not (action.wrapper and action.is_shared):
        return False
    helper, call, _ = action.wrapper
    if comparison.is_audit:
        return helper.file.side.roles.of(helper.file.path) is Role.SOURCE
    return comparison.functions.unit_at(helper.file, call.line) is not None


def _moved(site: Site[Hazard]) -> Hashable:
    action, exposure = site.fact
    return action.what, exposure.grade


def _edited(site: Site[Hazard]) -> Hashable:
    """An action whose target now comes from outside is a new one."""
    action, exposure = site.fact
    return action.what, exposure.target is TargetKind.HARMLESS, exposure.target is TargetKind.FIXED
