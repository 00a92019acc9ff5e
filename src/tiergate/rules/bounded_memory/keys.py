"""Whether the keys of a cache come from a closed set, which bounds its size."""

from __future__ import annotations

import re
from itertools import chain

from tiergate.analysis.calls import arguments_for
from tiergate.analysis.declared_types import declares_an_enumeration
from tiergate.analysis.flow.library import operands_of
from tiergate.analysis.flow.origins import Origin, OriginKind, origins, outside
from tiergate.analysis.flow.steps import assignments
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import ENVIRONMENT, says
from tiergate.syntax.tree import Kind, Node

_MAX_CALLERS_DEEP = 3
_ATTRIBUTE_HOOKS = ("__getattr__", "__get", "const_missing")  # They get names written in code.
_CLOSED_AS_WRITTEN = r"""bool(ean)?$|(\w+\.)?Literal\[|[|\s]*['"]|[Tt]ype\[|Class<"""


def is_closed(file: SourceFile, key: Node) -> bool:
    given = outside(origins(file, key))
    return _is_clamped(file, key) or all(
        _is_a_setting(origin) or (origin.parameter and has_few_values(file, origin.parameter))
        for origin in given
    )


def _is_a_setting(origin: Origin) -> bool:
    """The environment stays as it is while the process runs."""
    is_read = origin.kind is OriginKind.OUTSIDE and origin.parameter is None
    return is_read and says(origin.path[0], ENVIRONMENT)


def _is_clamped(file: SourceFile, value: Node) -> bool:
    """Say whether a number is held between two written limits, as by `max(8, min(20, size))`."""
    given = [bound.value for bound in assignments(file, value)] or [value]
    return all(call and _limits_in(call) >= {"min", "max"} for call in given)


def _limits_in(call: Node) -> set[str]:
    name = call.method.lower() if call.kind is Kind.CALL else ""
    operands = operands_of(call) if name in ("min", "max", "clamp") else []
    numbers = sum(operand.kind is Kind.NUMBER and operand.text.isdigit() for operand in operands)
    if name == "clamp":
        return {"min", "max"} if numbers > 1 else set()
    return {name}.union(*map(_limits_in, operands)) if numbers else set()


def has_few_values(file: SourceFile, parameter: Node, steps: int = _MAX_CALLERS_DEEP) -> bool:
    """It is an enumeration, a flag or a class, or every caller gives it one of a few values."""
    written = parameter.text.lstrip(":&? ")
    if parameter.pattern.text in ("self", "cls"):
        holder = parameter.enclosing(Kind.CLASS)
        written = "type[" if parameter.pattern.text == "cls" else holder.text if holder else ""
    return (
        re.match(_CLOSED_AS_WRITTEN, written) is not None
        or (parameter.parent is not None and parameter.parent.text in _ATTRIBUTE_HOOKS)
        or _is_an_enumeration(file, written.rpartition(".")[2])
        or (steps > 0 and _is_given_few_values(file, parameter, steps - 1))
    )


def _is_an_enumeration(file: SourceFile, name: str) -> bool:
    if not (name.isidentifier() and name[0].isupper()):
        return False
    files = file.side.source_with_word(name, file.blob.language)
    return any(declares_an_enumeration(other, name) for other in files)


def _is_given_few_values(file: SourceFile, parameter: Node, steps: int) -> bool:
    function = parameter.parent
    if function is None or not function.text or parameter.pattern.text == "self":
        return False
    users = file.side.source_with_word(function.text, file.blob.language)
    given = (
        (other, arguments_for(parameter, name.parent))
        for other in sorted(users, key=lambda user: (user is not file, len(user.blob.raw)))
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
    """A constant, a setting, a clamped number, or a parameter that has few values itself."""
    given = origins(file, value)
    if any(map(_is_a_setting, given)):  # A library supplies its default, such as the home folder.
        given = outside(given)
    unfixed = [o for o in given if not (o.kind is OriginKind.CONSTANT or _is_a_setting(o))]
    parameters = [o.parameter for o in unfixed if o.parameter and not o.fields]
    return _is_clamped(file, value) or (
        len(parameters) == len(unfixed)  # Searching for their callers costs the most.
        and all(has_few_values(file, parameter, steps) for parameter in parameters)
    )
