"""Whether the keys of a cache come from a closed set, which bounds its size."""

from __future__ import annotations

import re
from itertools import chain

from tiergate.analysis.calls import arguments_for
from tiergate.analysis.flow.origins import OriginKind, origins, outside
from tiergate.analysis.side import SourceFile
from tiergate.syntax.tree import Kind, Node

_MAX_CALLERS_DEEP = 3
_CLOSED_AS_WRITTEN = r"""bool(ean)?$|(\w+\.)?Literal\[|[|\s]*['"]|[Tt]ype\[|Class<"""


def is_closed(file: SourceFile, key: Node) -> bool:
    given = outside(origins(file, key))
    return all(origin.parameter and has_few_values(file, origin.parameter) for origin in given)


def has_few_values(file: SourceFile, parameter: Node, steps: int = _MAX_CALLERS_DEEP) -> bool:
    """It is an enumeration, a flag or a class, or every caller gives it one of a few values."""
    written = parameter.text.lstrip(":&? ")
    if parameter.pattern.text in ("self", "cls"):
        holder = parameter.enclosing(Kind.CLASS)
        written = "type[" if parameter.pattern.text == "cls" else holder.text if holder else ""
    return (
        re.match(_CLOSED_AS_WRITTEN, written) is not None
        or _is_an_enumeration(file, written.rpartition(".")[2])
        or (steps > 0 and _is_given_few_values(file, parameter, steps - 1))
    )


def _is_an_enumeration(file: SourceFile, name: str) -> bool:
    declaration = file.blob.vocabulary.collections.closed_type
    if not (declaration and name.isidentifier() and name[0].isupper()):
        return False
    pattern = re.compile(declaration.replace("NAME", name).encode(), re.MULTILINE)
    files = file.side.source_with_word(name, file.blob.language)
    return any(pattern.search(other.blob.source) for other in files)


def _is_given_few_values(file: SourceFile, parameter: Node, steps: int) -> bool:
    function = parameter.parent
    if function is None or not function.text or parameter.pattern.text == "self":
        return False
    given = (
        (other, arguments_for(parameter, name.parent))
        for other in file.side.source_with_word(function.text, file.blob.language)
        if other.side.readable_file(other.path)
        for name in other.scopes.named(function.text, other.scopes.root)
        if name.parent and name.is_callee
    )
    first = next(given, None)  # One caller with an open value spares parsing the others.
    return first is not None and all(
        values and all(_is_one_of_few(other, value, steps) for value in values)
        for other, values in chain([first], given)
    )


def _is_one_of_few(file: SourceFile, value: Node, steps: int) -> bool:
    """A constant, or a parameter that has few values itself."""
    return all(
        found.kind is OriginKind.CONSTANT
        or (found.parameter and not found.fields and has_few_values(file, found.parameter, steps))
        for found in origins(file, value)
    )
