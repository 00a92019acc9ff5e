"""What kind of thing an action acts on, as far as the code at one call shows."""

from __future__ import annotations

from enum import IntEnum, auto
from typing import NamedTuple

from tiergate.analysis.flow.origins import (
    Origin,
    OriginKind,
    Position,
    outside,
)
from tiergate.analysis.safety import own_folders
from tiergate.analysis.safety.actions import Action
from tiergate.analysis.safety.commands import HOLE
from tiergate.analysis.safety.declared_limits import is_closed
from tiergate.analysis.safety.destructive import RECURSIVE_DELETE, SHELL_COMMAND
from tiergate.analysis.safety.sources import (
    CallSite,
    Entry,
    entry_of,
)
from tiergate.analysis.scripts import is_maintenance_script
from tiergate.syntax.tree import Kind, Node


class TargetKind(IntEnum):
    """From the least worrying to the most."""

    HARMLESS = auto()  # the program's own, or checked by every caller
    UNTRACED = auto()  # the trace ends in something unknown
    FIXED = auto()  # written in the code
    OUTSIDE = auto()


class ValueUse(NamedTuple):
    """What becomes of a value: the action that it reaches, and how far away that is."""

    what: str
    position: Position = Position.WHOLE
    depth: int = 0  # the number of calls in between
    is_remote: bool = False  # one of those calls is in another file
    is_certain: bool = True  # none of those calls may be of another function

    @property
    def is_shell(self) -> bool:
        return self.what == SHELL_COMMAND

    def of(self, origin: Origin) -> ValueUse:
        return self._replace(position=origin.position.within(self.position))


def placed_values(action: Action) -> list[tuple[tuple[Node, ...], Position]]:
    """Group an action's values by where they stand. A command's first word names its program."""
    text, values = action.target.text.strip("\"' "), action.target.values
    if not text.replace(HOLE, "").strip("/* "):
        return [(values, Position.WHOLE)]
    if action.what == SHELL_COMMAND and text.startswith(HOLE):
        return [(values[:1], Position.BASE), (values[1:], Position.PART)]
    is_base = action.what == RECURSIVE_DELETE and text.rfind(HOLE) == 0
    return [(values, Position.BASE if is_base else Position.PART)]


def exposed_values(found: list[Origin], use: ValueUse) -> list[Origin]:
    """Return the outside values that pick the target, or that a shell may misread."""
    if not use.is_shell:
        return [origin for origin in outside(found) if not origin.is_root] or outside(found)
    return [o for o in outside(found) if not (o.quoted or is_closed(o) or None in o.passed)]


def inside_target(site: CallSite, found: list[Origin], use: ValueUse, text: str) -> TargetKind:
    """Judge what is left of a target without the outside values in it."""
    kinds = {origin.kind for origin in found}
    if OriginKind.TEMPORARY in kinds or use.is_shell:
        return TargetKind.HARMLESS
    if use.what != RECURSIVE_DELETE:
        return TargetKind.FIXED
    constants = [origin.path[0] for origin in found if origin.kind is OriginKind.CONSTANT]
    if own_folders.is_built(text.replace(HOLE, "") + "/".join(constants)):
        return TargetKind.HARMLESS
    # A variable that is only seen to be null is set where the trace does not reach.
    if kinds <= {OriginKind.CONSTANT} and set(constants) != {"null"}:
        return TargetKind.FIXED
    names = " ".join((*(node.text for value in site.values for node in value.own()), *site.fields))
    return TargetKind.HARMLESS if own_folders.is_built(names) else TargetKind.UNTRACED


def _is_a_scripts_output(site: CallSite, found: list[Origin]) -> bool:
    """A build script empties its `out_dir`, which has a default and which its user may move."""
    has_a_default = any(o.kind is OriginKind.CONSTANT and o.path[0].strip("./") for o in found)
    is_named = all(v.kind is Kind.NAME and own_folders.is_built(v.text) for v in site.values)
    return has_a_default and is_named and is_maintenance_script(site.file.side, site.file.path)


def worst_by_ownership(site: CallSite, found: list[Origin], use: ValueUse) -> TargetKind:
    """Return the worst that a folder can be, given the signs that it is the program's own."""
    file, call, values, fields, _ = site
    if use.what != RECURSIVE_DELETE or not values:
        return TargetKind.OUTSIDE
    if not fields and all(own_folders.is_a_build_folder(file, value) for value in values):
        return TargetKind.HARMLESS
    direct = [o for o in outside(found) if None not in o.passed and not is_closed(o)]
    if any(entry_of(origin) is Entry.REQUEST for origin in direct):
        return TargetKind.OUTSIDE  # A request can name `../..`, whoever makes the folder.
    is_given = any(origin.position is not Position.PART for origin in direct)
    if is_given and any(origin.kind is OriginKind.TEMPORARY for origin in found):
        # It is a temporary folder unless the user names one, and a test tells the two apart.
        is_told_apart = own_folders.is_conditional(file, call, Kind.FUNCTION)
        return TargetKind.HARMLESS if is_told_apart else TargetKind.OUTSIDE
    tests = (own_folders.is_own, own_folders.is_known_empty)
    if fields or not all(any(test(file, call, value) for test in tests) for value in values):
        return TargetKind.HARMLESS if _is_a_scripts_output(site, found) else TargetKind.OUTSIDE
    is_the_callers = any(origin.position is Position.WHOLE for origin in direct)
    is_unsure = is_the_callers and own_folders.may_have_existed(file, call, values[0])
    return TargetKind.UNTRACED if is_unsure else TargetKind.HARMLESS
