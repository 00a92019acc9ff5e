"""The kinds of effect that a function has by its own calls."""

from collections.abc import Iterator
from functools import lru_cache

from tiergate.analysis.calls import called
from tiergate.analysis.identity import Unit
from tiergate.analysis.scopes import unpack
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import LOGGING_WORDS, words_of
from tiergate.languages import Language
from tiergate.languages.tables import Names
from tiergate.syntax.tree import Kind, Node

_SERIALISATION = "serialisation"
_LOGGING = "logging"


def concerns_of(unit: Unit, with_callbacks: bool) -> list[str]:
    file = unit.file
    language = file.blob.language
    nodes = unit.node.walk(lambda inner: with_callbacks and not inner.text) if unit.node else ()
    calls = {
        node: _effect_of(called(file, node), language) for node in nodes if node.kind is Kind.CALL
    }
    found = {effect for call, effect in calls.items() if not _serves_another(file, call, calls)}
    return [effect for effect in _effects(language) if effect in found]


def _effects(language: Language) -> dict[str, list[Names]]:
    names = language.description.vocabulary()
    return {
        "network": [names.network],
        "files": [names.files],
        "child processes": [names.shells, names.processes],
        "database": [names.database],
        "user interaction": [names.interaction],
        _SERIALISATION: [names.serialisation],
    }


@lru_cache(4096)
def _effect_of(name: str, language: Language) -> str:
    effects = _effects(language).items()
    known = (effect for effect, lists in effects if any(name in names for names in lists))
    return next(known, "" if LOGGING_WORDS.isdisjoint(words_of(name)) else _LOGGING)


def _serves_another(file: SourceFile, call: Node, calls: dict[Node, str]) -> bool:
    """Serialising what is read, sent, stored or logged is part of that work."""
    return calls[call] == _SERIALISATION and any(
        calls.get(node, "") not in ("", _SERIALISATION) for node in _neighbours(file, call)
    )


def _neighbours(file: SourceFile, call: Node) -> Iterator[Node]:
    """What the call is given and what it is given to, at once or by way of one local."""
    yield from call.own()
    yield from call.ancestors()
    for variable in filter(None, map(file.scopes.variable, call.own())):
        yield from (binding.value for binding in file.scopes.bindings(variable) if binding.value)
    holder = call.parent
    is_kept = holder is not None and holder.kind in (Kind.DECLARE, Kind.ASSIGN)
    for name, _ in unpack(holder.target) if holder and is_kept else ():
        kept = file.scopes.variable(name)
        mentions = file.scopes.mentions(kept) if kept else ()
        yield from filter(None, (mention.enclosing(Kind.CALL) for mention in mentions))
