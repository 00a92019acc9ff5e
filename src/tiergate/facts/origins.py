"""Where a value comes from, followed through locals, fields, path joins and helpers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from tiergate.facts.calls import (
    Definition,
    arguments_for,
    called,
    callers,
    definition,
    qualified,
    results,
)
from tiergate.facts.scopes import Binding, Variable
from tiergate.facts.side import SourceFile
from tiergate.facts.words import word_set, words_of
from tiergate.languages.code import Kind, Node

# Library functions that hand on what they are given, by the last word of their name.
_HANDING_ON = word_set(
    "join joinpath resolve resolved path pathname purepath buf file str string format sprintf abs "
    "abspath realpath normpath normalize clean expanduser expandvars fspath canonicalize dirname "
    "dir from new of get some ok trim rtrim ltrim strip replace lower upper list tuple sorted "
    "reversed set array implode explode split concat append glob iglob listdir scandir walk "
    "readdir sync iterator iterdir entries values keys items unquote decode component urldecode "
    "tree loads parse stringify text relative relpath rel enumerate next dedent basename base"
)
_LOOK_UPS = word_set("get fetch getenv Getenv Get pop dig")
_ITERATIONS = word_set("for each map filter some every any all find reduce then match select")
_MAX_DEPTH = 40


class Source(Enum):
    OUTSIDE = auto()
    TEMPORARY = auto()
    CONSTANT = auto()
    UNKNOWN = auto()


class Origin(NamedTuple):
    source: Source
    path: tuple[str, ...] = ()  # the name and its fields; for a constant, its text
    parameter: Node | None = None
    quoted: bool = False
    passed: tuple[Definition | None, ...] = ()  # functions on its way; None for a library's

    def touches(self, other: Origin) -> bool:
        """Say whether one is the other, or a field of it."""
        shorter = min(len(self.path), len(other.path))
        return (
            Source.OUTSIDE is self.source is other.source
            and self.parameter is other.parameter
            and self.path[:shorter] == other.path[:shorter]
        )


_UNKNOWN = Origin(Source.UNKNOWN)


def origins(file: SourceFile, *nodes: Node) -> list[Origin]:
    return _Tracer(file).of_all(nodes)


def outside(found: Iterable[Origin]) -> list[Origin]:
    return [origin for origin in found if origin.source is Source.OUTSIDE]


class _Tracer:
    def __init__(self, file: SourceFile, depth: int = 0) -> None:
        self.file = file
        self.vocabulary = file.blob.vocabulary
        self.known: dict[Variable | Node, list[Origin]] = {}
        self.depth = depth

    def of_all(self, nodes: Iterable[Node]) -> list[Origin]:
        return list(dict.fromkeys(origin for node in nodes for origin in self.of(node)))

    def of(self, node: Node) -> list[Origin]:
        kind = node.kind
        if kind in (Kind.TEXT, Kind.NUMBER, Kind.LITERAL):
            return [Origin(Source.CONSTANT, (node.text,))]
        if kind in (Kind.NAME, Kind.MEMBER):
            return self.of_name(node)
        if kind is Kind.INDEX:
            owner, index = node.children
            found = self.of(owner)
            key = index.text if index.kind in (Kind.TEXT, Kind.NUMBER) else "[]"
            return _deeper(found, (key,)) if outside(found) else self.looked_up(found, index)
        if kind is Kind.CALL:
            return self.of_call(node)
        if kind in (Kind.IF, Kind.PAIR, Kind.DECLARE, Kind.ASSIGN):
            return self.of_all(node.children[1:])
        return self.of_all(node.children[-1:] if kind is Kind.FUNCTION else node.children)

    def looked_up(self, table: list[Origin], key: Node) -> list[Origin]:
        """What a key picks from a table of the program's own depends on it, but is not it."""
        return table + [_through(origin, None) for origin in outside(self.of(key))]

    def of_name(self, node: Node) -> list[Origin]:
        variable = self.file.scopes.variable(node)
        if variable and node.text not in self.file.aliases:
            return self.of_variable(variable)
        name = qualified(self.file, node) if node.kind is Kind.NAME or _is_dotted(node) else ""
        if name in self.vocabulary.outside:
            return [Origin(Source.OUTSIDE, (name,))]
        if node.kind is Kind.MEMBER:
            return _deeper(self.of(node.children[0]), (node.text,))
        return [_UNKNOWN]

    def of_variable(self, variable: Variable) -> list[Origin]:
        if variable not in self.known:
            self.known[variable] = []  # `x = f(x)` must not go round for ever.
            self.depth += 1
            bindings = self.file.scopes.bindings(variable) if self.depth < _MAX_DEPTH else []
            found = [o for binding in bindings for o in self.of_binding(variable.name, binding)]
            self.known[variable] = list(dict.fromkeys(found)) or [_UNKNOWN]
            self.depth -= 1
        return self.known[variable]

    def of_binding(self, name: str, binding: Binding) -> list[Origin]:
        if binding.at.kind is Kind.PARAMETER:
            return self.of_parameter(name, binding)
        switch = binding.at.enclosing(Kind.SWITCH) if binding.at.text == "match" else None
        value = switch.children[0] if switch else binding.value
        if value is None or value.kind in (Kind.FUNCTION, Kind.CLASS):
            return []
        return _deeper(self.of(value), binding.keys)

    def of_parameter(self, name: str, binding: Binding) -> list[Origin]:
        """A callback is given what it iterates over, or the temporary folder made for it."""
        function = binding.at.parent
        call = function.parent if function and not function.text else None
        if call and call.kind is Kind.CALL and not (function and function.is_callee):
            if called(self.file, call) in self.vocabulary.temporary:
                return [Origin(Source.TEMPORARY)]
            if call.receiver and not _ITERATIONS.isdisjoint(words_of(call.method)):
                return self.of(call.receiver)
        return [Origin(Source.OUTSIDE, (name,), binding.at)]

    def of_call(self, call: Node) -> list[Origin]:
        name, arguments = called(self.file, call), call.arguments
        key = tuple(first.text for first in arguments[:1] if first.kind is Kind.TEXT)
        if name in self.vocabulary.temporary:
            return [Origin(Source.TEMPORARY)]
        if name in self.vocabulary.outside:
            is_temporary = key == ("java.io.tmpdir",)
            return [Origin(Source.TEMPORARY if is_temporary else Source.OUTSIDE, (name, *key))]
        if helper := definition(self.file, call.children[0]):
            return self.returned(helper, call)
        receiver = self.of(call.receiver) if call.receiver else []
        if call.method in _LOOK_UPS and outside(receiver):
            return _deeper(receiver, key or ("[]",))
        given = self.of_all(arguments)
        if name in self.vocabulary.quoting:
            return [origin._replace(quoted=True) for origin in receiver + given]
        is_table = call.method in _LOOK_UPS and _UNKNOWN not in receiver
        if outside(receiver) or (_hands_on(call) and not is_table):
            return [origin for origin in receiver if origin != _UNKNOWN] + given or [_UNKNOWN]
        kept = [origin for origin in receiver if origin.source is not Source.UNKNOWN]
        return [*kept, *(_through(origin, None) for origin in outside(given))] or [_UNKNOWN]

    def returned(self, helper: Definition, call: Node) -> list[Origin]:
        if helper.function not in self.known:
            self.known[helper.function] = []
            inner = self if helper.file is self.file else _Tracer(helper.file, self.depth + 10)
            if self.depth < _MAX_DEPTH:
                self.known[helper.function] = inner.of_all(results(*helper))
        found = []
        for origin in self.known[helper.function]:
            if origin.parameter and origin.parameter.parent is helper.function:
                found += [
                    _through(given, helper)._replace(quoted=given.quoted or origin.quoted)
                    for given in self.of_all(arguments_for(origin.parameter, call))
                ]
            else:
                found.append(origin)
        if not outside(found):  # Its answer may still depend on what it is asked.
            found += [_through(origin, None) for origin in outside(self.of_all(call.arguments))]
        return found or [_UNKNOWN]


def _hands_on(call: Node) -> bool:
    return not _HANDING_ON.isdisjoint(words_of(call.method)[-1:])


def _is_dotted(member: Node) -> bool:
    owner = member.children[0]
    return owner.kind is Kind.NAME or (owner.kind is Kind.MEMBER and _is_dotted(owner))


def _deeper(found: list[Origin], keys: tuple[str, ...]) -> list[Origin]:
    return [o._replace(path=o.path + keys) if o.source is Source.OUTSIDE else o for o in found]


def _through(origin: Origin, helper: Definition | None) -> Origin:
    is_new = origin.source is Source.OUTSIDE and helper not in origin.passed
    return origin._replace(passed=(*origin.passed, helper)) if is_new else origin


def feeding(
    file: SourceFile, start: Node, follows: Callable[[Node], bool] = lambda call: True
) -> Iterator[Node]:
    """Yield every node of the file that has a part in a value; calls only if `follows` agrees."""
    seen, pending = {start}, [start]
    while pending:
        node = pending.pop()
        yield node
        if node.kind is Kind.CALL and not follows(node):
            continue
        for source in _sources(file, node):
            if source not in seen:
                seen.add(source)
                pending.append(source)


def _sources(file: SourceFile, node: Node) -> Iterator[Node]:
    if node.kind is Kind.FUNCTION:
        yield from results(file, node)
        return
    yield from reversed(node.children)
    variable = file.scopes.variable(node)
    for binding in file.scopes.bindings(variable) if variable else ():
        function = binding.at.parent
        if binding.at.kind is Kind.PARAMETER and function:
            for call in callers(file, function):
                yield from arguments_for(binding.at, call)
            # pytest fills a parameter from the fixture of the same name.
            fixtures = file.scopes.declared(file.scopes.root).get(node.text, ())
            yield from (found.at for found in fixtures if found.at.kind is Kind.FUNCTION)
            if function.parent and function.parent.kind is Kind.CALL and function.parent.receiver:
                yield function.parent.children[0]
        elif binding.value and binding.value.kind is not Kind.CLASS:
            yield binding.value
    if variable is None and node.kind is Kind.NAME and file.blob.syntax.fields_are_calls:
        yield from _ruby_helpers(file, node.text)


def _ruby_helpers(file: SourceFile, name: str) -> Iterator[Node]:
    """A bare name can be a method of the file, or a block that `let(:name)` gave that name."""
    word = name.encode()
    for node in file.scopes.root.walk(lambda inner: file.scopes.holds(inner, word)):
        if node.kind is Kind.FUNCTION and node.text == name:
            yield node
        elif node.kind is Kind.CALL and len(node.arguments) == 2 and node.arguments[0].text == name:
            yield from (block for block in node.arguments[1:] if block.kind is Kind.FUNCTION)
