"""Limits that hold for a value before its function runs: types, schemas, options and filters.

The gate sees that one is declared, and cannot always tell how tight it is. Such a value is treated
as untraced, so that it is never critical.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from tiergate.analysis.calls import function_named
from tiergate.analysis.declared_types import declares_an_enumeration, type_of_field
from tiergate.analysis.flow.origins import Origin
from tiergate.analysis.flow.steps import file_and_its_imports
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.words import NARROWS_A_FIELD, says
from tiergate.syntax.tree import Kind, Node

_MAX_FILES = 30
# A number, an id of a fixed form, or one of some texts that the type lists.
_CLOSED_TYPE = (
    r":?\s*&?(?:\w+<)?(?:[iuf]\d+|[iu]size|u?int\d*|long|float\d*|double|number|bool\w*|Integer|Long"
    r"|Uuid|(?:uuid\.)?UUID|Literal\[.*|(?:\s*\|?\s*[\"'][\w-]*[\"']){2,})>?"
)


def is_closed(origin: Origin) -> bool:
    """Say whether the type of a parameter, or of its field, has no room for a path or a command."""
    if not (origin.parameter and origin.file):
        return False
    return _is_closed_type(origin.file, origin.parameter.text, "".join(origin.path[1:2]))


@remembered
def _is_closed_type(file: SourceFile, written: str, field: str) -> bool:
    if re.search(r"(?i)\bstr(?:ing)?\b", written):  # It may be a union with a closed type.
        return False
    return bool(re.fullmatch(_CLOSED_TYPE, written)) or any(
        declares_an_enumeration(home, name)
        or (field and _is_closed_type(home, type_of_field(home, name, field), ""))
        for name in re.findall(r"\b[A-Z]\w*", written)[-1:]
        for home in _homes(file, name)
    )


def has_a_declared_limit(origin: Origin, file: SourceFile, action: Node) -> bool:
    field = origin.path[-1]
    if not (origin.file and field.isidentifier()):
        return False
    handler = origin.function
    return (
        _is_a_limited_option(origin.file, field)
        or _is_filtered(file, action, field)
        or bool(handler and _is_limited_by_a_schema(origin.file, handler, field))
        or bool(origin.parameter and _is_limited_by_its_route(origin.parameter))
    )


def _is_limited_by_its_route(parameter: Node) -> bool:
    """As in `@app.get("/jobs/<int:id>")`, or `name: str = Query(pattern=...)`."""
    handler, name = parameter.parent, parameter.pattern.text
    marks = (part.text for mark in (handler.decorators if handler else ()) for part in mark.own())
    options = parameter.default.children if parameter.default else ()
    return any(f"<int:{name}>" in mark or f"<uuid:{name}>" in mark for mark in marks) or any(
        option.kind is Kind.PAIR and option.text in ("pattern", "regex") for option in options
    )


def _is_a_limited_option(file: SourceFile, field: str) -> bool:
    """As in `add_argument("--kind", choices=KINDS)`."""
    for text in file.scopes.near(field.rpartition("_")[2], file.scopes.root):
        call = text.parent
        is_its_name = text.kind is Kind.TEXT and text.text.lstrip("-").replace("-", "_") == field
        if is_its_name and call and call.kind is Kind.CALL:
            options = (given for given in call.arguments if given.kind is Kind.PAIR)
            if any(_narrows(option) for option in options if option.text in ("choices", "type")):
                return True
    return False


def _is_filtered(file: SourceFile, action: Node, field: str) -> bool:
    """The class names a method to run first, as `before_action :check` does, and that tests it."""
    holder = action.enclosing(Kind.CLASS)
    calls = (node for node in holder.children if node.kind is Kind.CALL) if holder else ()
    names = (a.text for call in calls if call.method.startswith("before") for a in call.arguments)
    filters = filter(None, (function_named(file, holder, name) for name in names if holder))
    tests = (node.condition for found in filters for node in found.own() if node.kind is Kind.IF)
    return any(part.text == field for test in tests for part in test.own())


def _is_limited_by_a_schema(file: SourceFile, handler: Node, field: str) -> bool:
    """As in `z.object({id: z.string().uuid()})`, where the handler or its route names that."""
    call = handler.parent if handler.parent and handler.parent.kind is Kind.CALL else handler
    nodes = list(call.walk())
    named = (schema for node in nodes for schema in _definitions(file, node))
    inline = (node for node in nodes if node.start < handler.start)
    return any(
        part.kind is Kind.PAIR and part.text == field and _narrows(part.value)
        for part in (*inline, *(part for schema in named for part in schema.own()))
    )


def _definitions(file: SourceFile, name: Node) -> Iterator[Node]:
    """Yield the value of a module's constant, here or where it is imported from."""
    if name.kind is Kind.NAME and not name.is_callee:
        for home in _homes(file, name.text):
            bindings = home.scopes.declared(home.scopes.root).get(name.text, ())
            yield from (b.value for b in bindings if b.value and b.value.kind is Kind.CALL)


def _homes(file: SourceFile, name: str) -> Iterator[SourceFile]:
    files = islice(file_and_its_imports(file), _MAX_FILES if name in file.aliases else 1)
    return (home for home in files if home.holds(name) and file.side.readable_file(home.path))


def _narrows(declaration: Node) -> bool:
    parts = (part for part in declaration.own() if part.kind is not Kind.TEXT)
    return any(says(part.text, NARROWS_A_FIELD) for part in parts)
