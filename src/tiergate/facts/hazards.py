"""Each action in the touched code: whose value it acts on, and what stands before it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from tiergate.facts.actions import Action, actions_of
from tiergate.facts.calls import Definition, arguments_for, callers
from tiergate.facts.comparison import Comparison
from tiergate.facts.conditions import conditions_before
from tiergate.facts.origins import Origin, Source, feeding, origins, outside
from tiergate.facts.protection import Protection, protection, protection_by
from tiergate.facts.side import SourceFile
from tiergate.facts.sites import Turnover, find_sites, turnover
from tiergate.facts.words import word_set, words_of
from tiergate.languages.code import Kind, Node

_DISPOSABLE = word_set(
    "build builds dist out output target tmp temp cache caches pycache coverage htmlcov modules "
    "bin obj gen generated egg venv tox next site staging scratch pkg lib esm cjs vendor"
)
_NUMERIC_TYPE = re.compile(
    r":?\s*&?(?:[iuf]\d+|[iu]size|u?int\d*|long|float\d*|double|number|bool\w*|Integer|Long)$"
)
_MAX_CALLERS_DEPTH = 3


class Target(Enum):
    """What an action acts on, from the least worrying to the most."""

    HARMLESS = auto()  # temporary, a build folder, or of an origin that says nothing
    UNTRACED = auto()  # a private helper's parameter, or what a library made of an outside value
    FIXED = auto()  # written in the code, and no build folder
    OUTSIDE = auto()


class Exposure(NamedTuple):
    target: Target
    protection: Protection = Protection.NONE
    value: str = ""  # the outside value, as the code names it

    @property
    def is_unconfirmed(self) -> bool:
        return self.target is not Target.HARMLESS and Protection.CONFIRMED not in self.protection

    @property
    def is_unchecked(self) -> bool:
        return self.target is Target.OUTSIDE and Protection.ALLOWED not in self.protection


class Hazard(NamedTuple):
    action: Action
    exposure: Exposure

    @property
    def needs_confirmation(self) -> bool:
        return self.action.is_irreversible and self.exposure.is_unconfirmed

    @property
    def is_critical(self) -> bool:
        return self.needs_confirmation and self.exposure.is_unchecked


def hazards(comparison: Comparison) -> Turnover[Hazard]:
    sites = find_sites(comparison, [Kind.CALL], _hazards_at)
    return turnover(
        comparison,
        sites,
        moved=lambda site: (site.fact.action.what, site.fact.exposure[:2]),
        edited=lambda site: (site.fact.action.what, site.fact.exposure.target is Target.HARMLESS),
    )


def _hazards_at(file: SourceFile, call: Node) -> Iterator[Hazard]:
    for action in actions_of(file, call):
        yield Hazard(action, _exposure(file, action, call, list(action.targets), 0))


def _exposure(
    file: SourceFile, action: Action, at: Node, values: list[Node], depth: int
) -> Exposure:
    found = origins(file, *values)
    exposed = outside(found)
    if not action.is_irreversible:
        exposed = [origin for origin in exposed if not origin.quoted and not _is_numeric(origin)]
    guarded = protection(file, conditions_before(file, at), exposed)
    if not exposed:
        return Exposure(_fixed_target(action, found), guarded)
    exposures = [_of_origin(file, action, at, origin, depth) for origin in exposed]
    if action.what == "recursive delete" and _ends_in_a_build_folder(file, action, values):
        exposures = [
            e._replace(target=min(e.target, Target.UNTRACED, key=_rank)) for e in exposures
        ]
    return _worst([e._replace(protection=e.protection | guarded) for e in exposures])


def _of_origin(file: SourceFile, action: Action, at: Node, origin: Origin, depth: int) -> Exposure:
    name, guarded = ".".join(origin.path), Protection.NONE
    for helper in filter(None, origin.passed):
        guarded |= protection_by(helper) & ~Protection.CONFIRMED
    if None in origin.passed:
        return Exposure(Target.UNTRACED, guarded, name)
    function = origin.parameter.parent if origin.parameter else None
    if origin.parameter is None or function is None:
        return Exposure(Target.OUTSIDE, guarded, name)
    if function not in at.ancestors():  # It was stored in a field, perhaps after a check.
        guarded |= protection_by(Definition(file, function)) & ~Protection.CONFIRMED
    is_private = bool(function.text) and (
        function.enclosing(Kind.FUNCTION) is not None
        or file.blob.syntax.is_private(function.syntax, function.text)
    )
    from_callers = [
        _exposure(file, action, call, arguments_for(origin.parameter, call), depth + 1)
        for call in (callers(file, function) if depth < _MAX_CALLERS_DEPTH else ())
    ]
    if not from_callers:
        return Exposure(Target.UNTRACED if is_private else Target.OUTSIDE, guarded, name)
    worst = _worst(from_callers)
    if is_private or worst.target is Target.HARMLESS:
        return Exposure(worst.target, worst.protection | guarded, name)
    return Exposure(Target.OUTSIDE, guarded, name)


def _rank(target: Target) -> int:
    return target.value


def _worst(exposures: list[Exposure]) -> Exposure:
    return max(exposures, key=lambda e: (e.is_unchecked + e.is_unconfirmed, e.target.value))


def _fixed_target(action: Action, found: list[Origin]) -> Target:
    sources = {origin.source for origin in found}
    if not action.is_irreversible or Source.TEMPORARY in sources:
        return Target.HARMLESS
    if action.what != "recursive delete":
        return Target.FIXED
    constants = [origin.path[0] for origin in found if origin.source is Source.CONSTANT]
    written = " ".join([action.written, *constants])
    if Source.UNKNOWN in sources or not _DISPOSABLE.isdisjoint(
        words_of(written.replace("/var/lib", ""))
    ):
        return Target.HARMLESS
    return Target.FIXED


def _ends_in_a_build_folder(file: SourceFile, action: Action, values: list[Node]) -> bool:
    """`join(project, "dist")` deletes a build folder, wherever the project is."""
    for node in (node for value in values for node in feeding(file, value)):
        if node.kind in (Kind.CALL, Kind.BINARY, Kind.TEMPLATE) and len(node.children) > 1:
            last = node.children[-1]
            is_look_up = node.kind is Kind.CALL and node.method.lower() not in (
                "join",
                "resolve",
                "joinpath",
            )
            return (
                not is_look_up
                and last.kind is Kind.TEXT
                and not _DISPOSABLE.isdisjoint(words_of(last.text))
            )
    return False


def _is_numeric(origin: Origin) -> bool:
    parameter = origin.parameter
    return parameter is not None and _NUMERIC_TYPE.match(parameter.text) is not None
