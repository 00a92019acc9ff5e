"""The actions in the touched code, followed across the change."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import Sides, pair_off
from tiergate.analysis.safety.actions import Action, actions_of
from tiergate.analysis.safety.exposure import ActionExposure, exposure_of
from tiergate.analysis.safety.targets import TargetKind
from tiergate.analysis.side import SourceFile
from tiergate.analysis.sites import Site, SiteChanges, find_sites, pair_sites
from tiergate.syntax.tree import Kind, Node


class Hazard(NamedTuple):
    action: Action
    exposure: ActionExposure

    @property
    def needs_confirmation(self) -> bool:
        return self.action.is_irreversible and self.exposure.is_unconfirmed

    @property
    def is_critical(self) -> bool:
        return self.needs_confirmation and self.exposure.is_unchecked


def follow_hazards(comparison: Comparison) -> SiteChanges[Hazard]:
    before, after = find_sites(comparison, [Kind.CALL], _hazards_at)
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


def _hazards_at(file: SourceFile, call: Node) -> Iterator[Hazard]:
    for action in actions_of(file, call):
        yield Hazard(action, exposure_of(file, action))


def _is_seen_twice(comparison: Comparison, site: Site[Hazard]) -> bool:
    """A call of a helper that the change touched too, and that is judged for itself."""
    action = site.fact.action
    if not (action.wrapper and action.is_shared):
        return False
    helper, call, _ = action.wrapper
    return comparison.functions.unit_at(helper.file, call.line) is not None


def _moved(site: Site[Hazard]) -> Hashable:
    action, exposure = site.fact
    return action.what, exposure._replace(value="")


def _edited(site: Site[Hazard]) -> Hashable:
    """An action whose target now comes from outside is a new one."""
    action, exposure = site.fact
    return action.what, exposure.target is TargetKind.HARMLESS, exposure.target is TargetKind.FIXED
