"""What kind of thing an action acts on."""

from __future__ import annotations

import re
from enum import IntEnum, auto

from tiergate.analysis.flow.library import is_look_up, passes_value_on
from tiergate.analysis.flow.origins import Origin, OriginKind, origins, outside
from tiergate.analysis.flow.parts import parts_of
from tiergate.analysis.safety.actions import Action
from tiergate.analysis.safety.commands import HOLE
from tiergate.analysis.safety.destructive import RECURSIVE_DELETE
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import BUILD_FOLDERS, SCRATCH_FOLDERS, words_of
from tiergate.syntax.tree import Kind, Node

# A number, or one of some texts that the type lists.
_CLOSED_TYPE = (
    r":?\s*&?(?:[iuf]\d+|[iu]size|u?int\d*|long|float\d*|double|number|bool\w*|Integer|Long"
    r"|Literal\[.*|(?:\s*\|?\s*[\"'][\w-]*[\"']){2,})"
)


class TargetKind(IntEnum):
    """From the least worrying to the most."""

    HARMLESS = auto()  # temporary, or a build folder
    UNTRACED = auto()  # a private helper's parameter, or what a library made of an outside value
    FIXED = auto()  # written in the code
    OUTSIDE = auto()


def inside_target(action: Action, values: list[Node], found: list[Origin]) -> TargetKind:
    """Judge a target in which no outside value has a part."""
    kinds = {origin.kind for origin in found}
    if not action.is_irreversible or OriginKind.TEMPORARY in kinds:
        return TargetKind.HARMLESS
    if action.what != RECURSIVE_DELETE:
        return TargetKind.FIXED
    if _is_built(action.target.text.replace(HOLE, "") + "/".join(_constants(found))):
        return TargetKind.HARMLESS
    if OriginKind.UNKNOWN not in kinds:
        return TargetKind.FIXED
    names = " ".join(node.text for value in values for node in value.own())
    return TargetKind.HARMLESS if _is_built(names) else TargetKind.UNTRACED


def _is_built(path: str) -> bool:
    """The system's `/var/lib` and `/usr/bin` are no build folders, whatever their names."""
    is_the_systems = re.match(r"\s*/(?:var|usr|etc|srv|opt|home|bin|lib)\b", path)
    return not (SCRATCH_FOLDERS if is_the_systems else BUILD_FOLDERS).isdisjoint(words_of(path))


def ends_in_a_build_folder(file: SourceFile, action: Action) -> bool:
    """`join(project, "dist")` deletes a build folder, wherever the project is."""
    if action.what != RECURSIVE_DELETE:
        return False
    if not action.target.text.rstrip("\"'/*").endswith(HOLE):
        return _is_built(action.target.text.rpartition(HOLE)[2])
    nodes = (node for value in action.target.values[-1:] for node in parts_of(file, value))
    last = next((node.last for node in nodes if _is_a_join(file, node)), None)
    found = origins(file, last) if last else []
    return not outside(found) and _is_built("/".join(_constants(found)))


def _constants(found: list[Origin]) -> list[str]:
    return [origin.path[0] for origin in found if origin.kind is OriginKind.CONSTANT]


def _is_a_join(file: SourceFile, node: Node) -> bool:
    if node.kind is Kind.CALL:
        is_joining = passes_value_on(file, node) and not is_look_up(file, node)
        return is_joining and len(node.arguments) + (node.receiver is not None) > 1
    return node.kind is Kind.TEMPLATE or (node.kind is Kind.BINARY and node.text in ("+", "/"))


def is_closed(origin: Origin) -> bool:
    """Say whether a parameter's type leaves no room for a path or a command."""
    return origin.parameter is not None and bool(re.fullmatch(_CLOSED_TYPE, origin.parameter.text))
