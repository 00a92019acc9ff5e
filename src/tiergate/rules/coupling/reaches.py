"""Reaching into state: reading deep into what another module keeps and changes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tiergate.analysis.side import SourceFile
from tiergate.analysis.uses import COPY, ITEM, RESULT, Path, uses_from
from tiergate.languages.modules import Target
from tiergate.model import Role
from tiergate.rules.coupling.exposed_state import ExposedState
from tiergate.syntax.tree import Node


class Reach(NamedTuple):
    at: Node
    path: Path  # the state or its accessor, then the fields


def reaches(file: SourceFile, target: Target, depth: float) -> Iterator[Reach]:
    """Yield where a function of the file reads `depth` or more fields into the target's state."""
    paths = file.resolver.files_of(target.module)
    sources = (path for path in paths if file.side.roles.of(path) is Role.SOURCE)
    modules = list(filter(None, map(file.side.file, sources)))
    exposed = ExposedState(modules)
    for imported, local in _imported_names(file, target, modules):
        mentions = file.scopes.named(re.split(r"\W", local)[-1], file.scopes.root)
        # A store that can be called, as a hook is, decides for itself what it hands out.
        read = [name for name in mentions if not (name.is_callee and exposed.is_store(imported))]
        for use in uses_from(file, read):
            steps = tuple(
                step for step in (*imported.split("."), *use.path) if step not in ("", COPY)
            )
            if len(steps) >= depth and use.function:
                found = _from_the_state(file, exposed, steps, is_whole=not imported)
                # An entry that an accessor hands out is a record, and not a level of the state.
                is_listed = found[1:2] == (ITEM,) and exposed.is_function(found[0])
                if len(found) - is_listed > depth:
                    yield Reach(use.node, found)


def _imported_names(
    file: SourceFile, target: Target, modules: list[SourceFile]
) -> list[tuple[str, str]]:
    if names := [pair for pair in target.names if pair != ("*", "*")]:
        return names
    # Everything comes in, as with Ruby's `require`.
    readable = (module for module in modules if module.side.readable_file(module.path))
    declared = {name for m in readable for name in m.scopes.declared(m.scopes.root) if name}
    return [(name, name) for name in sorted(declared) if file.holds(name.rpartition("::")[2])]


def _from_the_state(
    file: SourceFile, exposed: ExposedState, steps: Path, *, is_whole: bool
) -> Path:
    """Cut a path down to the state or its accessor, and the fields that are read from that."""
    wholes = sorted(file.blob.vocabulary.collections.whole_exports)
    is_default = steps[0] in wholes
    if (is_whole or is_default) and (whole := next(filter(exposed.has, wholes), None)):
        return _fields(file, exposed, (whole, *(steps[1:] if is_default else steps)))
    for position, step in enumerate(steps):
        if exposed.has(step.removesuffix(RESULT)):
            return _fields(file, exposed, steps[position:])
        if not (exposed.is_namespace(step) or step in wholes):
            break
    return ()


def _fields(file: SourceFile, exposed: ExposedState, steps: Path) -> Path:
    """A getter reads a field, and another accessor starts anew. Other methods end the reach."""
    state, *rest = steps
    found = [state]
    for step in rest:
        if not step.endswith(RESULT) or step.startswith(file.blob.vocabulary.collections.getters):
            found.append(step)
        elif exposed.has_accessor(step.removesuffix(RESULT)):
            found = [step]
        else:
            break
    return tuple(found)
