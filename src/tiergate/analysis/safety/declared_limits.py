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
    field, handler, holder = origin.path[-1], origin.function, action.enclosing(Kind.CLASS)
    return origin.file is not None and bool(
        field in _limited_options(origin.file)
        or (holder and field in _filtered_fields(file, holder))
        or (handler and field in _fields_limited_by_a_schema(origin.file, handler))
        or (origin.parameter and _is_limited_by_its_route(origin.parameter))
    )


def _is_limited_by_its_route(parameter: Node) -> bool:
    """As in `@app.get("/jobs/<int:id>")`, or `name: str = Query(pattern=...)`."""
    handler, name = parameter.parent, parameter.pattern.text
    marks = (part.text for mark in (handler.decorators if handler else ()) for part in mark.own())
    options = parameter.default.children if parameter.default else ()
    return any(f"<int:{name}>" in mark or f"<uuid:{name}>" in mark for mark in marks) or any(
        option.kind is Kind.PAIR and option.text in ("pattern", "regex") for option in options
    )


@remembered
def _limited_options(file: SourceFile) -> set[str]:
    """As in `add_argument("--kind", choices=KINDS)`."""
    return {
        name.text.lstrip("-").replace("-", "_")
        for keyword in ("choices", "type")
        for option in file.scopes.near(keyword, file.scopes.root)
        if option.kind is Kind.PAIR and option.text == keyword and _narrows(option)
        for name in (option.parent.children if option.parent else ())
        if name.kind is Kind.TEXT
    }


@remembered
def _filtered_fields(file: SourceFile, holder: Node) -> set[str]:
    """Return what is tested by the methods that a class runs first, as with `before_action`."""
    calls = (node for node in holder.children if node.kind is Kind.CALL)
    names = (a.text for call in calls if call.method.startswith("before") for a in call.arguments)
    filters = filter(None, (function_named(file, holder, name) for name in names if name))
    tests = (node.condition for found in filters for node in found.own() if node.kind is Kind.IF)
    return {part.text for test in tests for part in test.own() if part.kind is Kind.TEXT}


@remembered
def _fields_limited_by_a_schema(file: SourceFile, handler: Node) -> set[str]:
    """As in `z.object({id: z.string().uuid()})`, where the handler or its route names that."""
    call = handler.parent if handler.parent and handler.parent.kind is Kind.CALL else handler
    names = {node.text for node in call.walk() if node.kind is Kind.NAME and not node.is_callee}
    inline = [given for given in call.children if given.start < handler.start]
    schemas = [*inline, *(schema for name in sorted(names) for schema in _constants(file, name))]
    pairs = (part for schema in schemas for part in schema.own() if part.kind is Kind.PAIR)
    return {pair.text for pair in pairs if _narrows(pair.value)}


@remembered
def _constants(file: SourceFile, name: str) -> list[Node]:
    """Return the calls that make a module's constant, here or where it is imported from."""
    declared = (home.scopes.declared(home.scopes.root) for home in _homes(file, name))
    values = (binding.value for names in declared for binding in names.get(name, ()))
    return [value for value in values if value and value.kind is Kind.CALL]


def _homes(file: SourceFile, name: str) -> Iterator[SourceFile]:
    files = islice(file_and_its_imports(file), _MAX_FILES if name in file.aliases else 1)
    return (home for home in files if home.holds(name) and file.side.readable_file(home.path))


def _narrows(declaration: Node) -> bool:
    parts = (part for part in declaration.own() if part.kind is not Kind.TEXT)
    return any(says(part.text, NARROWS_A_FIELD) for part in parts)
