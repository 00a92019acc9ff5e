"""Reaching into state: reading deep into what another module keeps and changes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tiergate.facts.calls import results
from tiergate.facts.scopes import Variable, unpack
from tiergate.facts.side import SourceFile
from tiergate.facts.stores import MUTATIONS, UNWRAPPING, is_shared, operation_on
from tiergate.languages.code import Kind, Node
from tiergate.languages.modules import Target
from tiergate.model import Role

_MAX_STEPS = 8
_GETTER = re.compile(r"(?:[gG]et|is)[A-Z]")


class Reach(NamedTuple):
    at: Node
    path: tuple[str, ...]  # the state or its accessor, then the fields


def reaches(file: SourceFile, target: Target, depth: float) -> Iterator[Reach]:
    """Yield where a function of the file reads `depth` or more fields into the target's state."""
    modules = [
        module
        for path in file.resolver.files_of(target.module)
        if file.side.roles.of(path) is Role.SOURCE and (module := file.side.file(path))
    ]
    exposed: dict[str, bool] = {}
    for name, local in _local_names(file, target, modules):
        for mention in file.scopes.named(re.split(r"\W", local)[-1], file.scopes.root):
            for at, fields in _reads(file, mention, (*name.split("."),) if name else (), 0):
                # The state itself comes first, or after the classes that hold it.
                for start, step in enumerate(fields[: max(0, len(fields) - int(depth))][:3]):
                    if step not in exposed:
                        exposed[step] = any(_exposes(module, step) for module in modules)
                    if exposed[step] and at.enclosing(Kind.FUNCTION):
                        yield Reach(at, fields[start:])
                        break
                    if step[:1].islower() and step != "default":
                        break


def _local_names(
    file: SourceFile, target: Target, modules: list[SourceFile]
) -> list[tuple[str, str]]:
    names = [pair for pair in target.names if pair != ("*", "*")]
    if names:
        return names
    # Everything comes in, as with Ruby's `require`.
    readable = (module for module in modules if module.side.readable_file(module.path))
    declared = {name for m in readable for name in m.scopes.declared(m.scopes.root) if name}
    return [(name, name) for name in sorted(declared) if file.holds(name.rpartition("::")[2])]


def _reads(
    file: SourceFile, node: Node, fields: tuple[str, ...], steps: int
) -> Iterator[tuple[Node, tuple[str, ...]]]:
    """Follow a value outwards through fields, and on through the locals that it is given to."""
    while (holder := node.parent) and holder.children[0] is node:
        if holder.kind is Kind.MEMBER:
            # Until the path has left the modules and classes, a method is the accessor itself.
            is_method = holder.is_callee and not all(step[:1].isupper() for step in fields)
            if holder.parent and (is_method or (holder.is_callee and holder.text in UNWRAPPING)):
                field = _field_read_by(file, holder.parent)
                if field is None:
                    break
                fields += field
            else:
                fields += (holder.text,)
        elif holder.kind is Kind.INDEX:
            fields += (holder.children[1].text or "[]",)
        elif holder.kind is not Kind.CALL:
            break
        node = holder
    yield node, fields
    if holder and holder.kind in (Kind.DECLARE, Kind.ASSIGN) and holder.children[0] is not node:
        for name, keys in unpack(holder.children[0]) if steps < _MAX_STEPS else ():
            variable = file.scopes.variable(name)
            for mention in file.scopes.mentions(variable) if variable else ():
                if mention is not name:
                    yield from _reads(file, mention, fields + keys, steps + 1)


def _field_read_by(file: SourceFile, call: Node) -> tuple[str, ...] | None:
    """A getter reads a field, and a lock reads none. Any other method ends the reach."""
    if call.method in UNWRAPPING:
        return ()
    if call.method in ("get", "fetch", "dig") and call.arguments:
        keys = call.arguments if call.method == "dig" else call.arguments[:1]
        return tuple(key.text or "[]" for key in keys)
    is_getter = file.blob.syntax.fields_are_calls or _GETTER.match(call.method)
    return (call.method,) if is_getter and not call.arguments else None


def _exposes(module: SourceFile, name: str) -> bool:
    """Say whether a name of the module is state that it writes, or a function that returns it."""
    if not module.holds(name) or not module.side.readable_file(module.path):
        return False
    scopes = module.scopes
    for node in scopes.root.own():
        if node.text == name and node.kind is Kind.FUNCTION:
            if any(_is_state(module, value, 0) for value in results(module, node)):
                return True
        elif (
            node.text == name
            and node.kind in (Kind.NAME, Kind.MEMBER)
            and _is_state(module, node, 0)
        ):
            return True
    return False


def _is_state(module: SourceFile, value: Node, steps: int) -> bool:
    """Say whether a value is the module's state or a part of it, and no copy."""
    while (variable := module.scopes.variable(value)) is None:
        is_unwrapped = value.kind is Kind.CALL and value.method in UNWRAPPING
        if not (value.kind in (Kind.MEMBER, Kind.INDEX, Kind.ASSIGN) or is_unwrapped):
            return False
        value = value.children[0]
    if variable.scope.kind is Kind.FUNCTION and not is_shared(module, variable):
        given = [b.value for b in module.scopes.bindings(variable) if b.value]
        return steps < _MAX_STEPS and any(_is_state(module, v, steps + 4) for v in given)
    return _is_module_level(module, variable) and any(
        _is_written(module, mention) for mention in module.scopes.mentions(variable)
    )


def _is_module_level(module: SourceFile, variable: Variable) -> bool:
    """Ruby keeps it in the instance variables of a module or class itself."""
    return is_shared(module, variable) or (
        module.blob.syntax.fields_are_calls
        and any(b.at.enclosing(Kind.FUNCTION) is None for b in module.scopes.bindings(variable))
    )


def _is_written(module: SourceFile, mention: Node, through_alias: bool = True) -> bool:
    if mention.enclosing(Kind.FUNCTION) is None:
        return False
    use = operation_on(module, mention)
    if use.verb in MUTATIONS or use.verb == "=" or use.verb.startswith(("set", "increment")):
        return True
    holder = use.operation.parent
    if not (through_alias and holder and holder.kind in (Kind.DECLARE, Kind.ASSIGN)):
        return False
    alias = module.scopes.variable(holder.children[0])
    mentions = module.scopes.mentions(alias)[1:] if alias else ()
    return any(_is_written(module, name, through_alias=False) for name in mentions)
