"""The kinds of effect that a function has by its own calls."""

from tiergate.facts.calls import called
from tiergate.facts.identity import Unit
from tiergate.facts.words import hints, stems
from tiergate.languages.code import Kind, Node

_SERIALISATION = "serialisation"
_LOGGING = stems("log console")


def concerns_of(unit: Unit) -> list[str]:
    file, names = unit.file, unit.file.blob.vocabulary
    effects = {
        "network": [names.network],
        "files": [names.files],
        "child processes": [names.shells, names.processes],
        "database": [names.database],
        "user interaction": [names.interaction],
        _SERIALISATION: [names.serialisation],
    }
    is_wrapper = unit.function.is_wrapper
    calls: dict[Node, str] = {}
    for node in unit.node.walk(lambda inner: not (is_wrapper or inner.text)) if unit.node else ():
        if node.kind is Kind.CALL:
            name = called(file, node)
            known = (effect for effect, lists in effects.items() if any(name in n for n in lists))
            calls[node] = next(known, "logging" if hints(name, _LOGGING) else "")
    found = {effect for call, effect in calls.items() if not _serves_another(call, calls)}
    return [effect for effect in effects if effect in found]


def _serves_another(call: Node, calls: dict[Node, str]) -> bool:
    """Serialising what is read, sent, stored or logged in the same breath is part of that work."""
    return calls[call] == _SERIALISATION and any(
        calls.get(node, "") not in ("", _SERIALISATION) for node in (*call.ancestors(), *call.own())
    )
