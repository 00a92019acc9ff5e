"""What a call calls: its full name through aliases, or its definition in the repository."""

from __future__ import annotations

from functools import cache
from itertools import islice
from typing import NamedTuple

from tiergate.analysis.scopes import unpack
from tiergate.analysis.side import SourceFile, remembered
from tiergate.languages.modules import Target
from tiergate.languages.tables import Names
from tiergate.syntax.tree import Kind, Node

_MAX_ALIAS_STEPS = 4
_LOADERS = ("promisify", "require", "__import__")


class Definition(NamedTuple):
    file: SourceFile
    function: Node


@remembered
def qualified(file: SourceFile, node: Node) -> str:
    """Spell a chain of names and calls as a dotted name: `cp.exec(x)` is "child_process.exec"."""
    steps: list[str] = []
    node, followed = _held_by_field(file, node) or node, 0
    while True:
        if node.kind is Kind.MEMBER:
            steps.append(node.text)
        elif node.kind is Kind.CALL and node.arguments and node.method in _LOADERS:
            node = node.arguments[0]
            continue
        elif node.kind is Kind.CALL and node.method == "getattr" and node.arguments[1:]:
            node, attribute, *_ = node.arguments
            steps.append(attribute.text if attribute.kind is Kind.TEXT else "?")
            continue
        elif node.kind is Kind.NAME and node.text not in file.aliases:
            variable = file.scopes.variable(node)
            bindings = file.scopes.declared(variable.scope).get(node.text, []) if variable else []
            value = bindings[0].value if len(bindings) == 1 else None
            is_chain = value and value.kind in (Kind.NAME, Kind.MEMBER, Kind.CALL)
            if value and value.kind is Kind.TEXT and node.is_callee:
                return value.text  # PHP calls the function that a string names.
            if not (value and is_chain and followed < _MAX_ALIAS_STEPS):
                break
            steps += reversed(bindings[0].keys)
            node, followed = value, followed + 1
            continue
        elif node.kind is not Kind.CALL:
            break
        node = node.owner if node.kind is Kind.MEMBER else node.callee
    root = file.aliases.get(node.text, node.text) if node.kind is Kind.NAME else "?"
    if node.kind is Kind.TEXT and node.parent and node.parent.kind is Kind.CALL:
        root = node.text.removeprefix("node:")
    name = ".".join([root, *reversed(steps)])
    for written, meant in file.blob.vocabulary.module_aliases.items():
        if name.startswith(written + "."):
            return meant + name[len(written) :]
    return name


def _held_by_field(file: SourceFile, callee: Node) -> Node | None:
    """Return the library's function that a field is given, as in `this.run = promisify(exec)`."""
    if not (callee.kind is Kind.MEMBER and callee.owner.text == "self" and callee.is_callee):
        return None
    is_assigned = file.holds(f"{callee.text} =") or file.holds(f"{callee.text}=")
    value = file.scopes.sole_value(callee) if is_assigned else None
    is_imported = value and any(part.text in file.aliases for part in value.own())
    return value if value and is_imported and value.kind is not Kind.FUNCTION else None


@remembered
def called(file: SourceFile, call: Node) -> str:
    """Like `qualified`, but a function of this file is never taken for a library's."""
    name = qualified(file, call.callee)
    callee = call.callee
    is_shadowed = callee.kind is Kind.NAME and name == callee.text and file.scopes.variable(callee)
    if callee.kind is Kind.NAME and "*" in file.aliases and not is_shadowed and name == callee.text:
        starred = file.aliases["*"].removesuffix("*") + name
        vocabulary = file.blob.vocabulary
        if any(starred in names for names in (vocabulary.shells, vocabulary.recursive_deletes)):
            return starred
    return f"<local>{name}" if is_shadowed and name not in file.aliases else name


def calls_one_of(file: SourceFile, call: Node, names: Names) -> bool:
    """Like `called(...) in names`, but most calls are ruled out by their last word alone."""
    word = file.aliases.get(call.method, call.method).rpartition(".")[2]
    return word in _last_words(names) and called(file, call) in names


_last_words = cache(Names.last_words)


def local_definition(file: SourceFile, callee: Node) -> Node | None:
    scopes = file.scopes
    if callee.kind is not Kind.NAME and not (
        callee.kind is Kind.MEMBER and scopes.is_self(callee.owner)
    ):
        return None
    variable = scopes.variable(callee)
    holder = variable.scope if variable else callee.enclosing(Kind.CLASS)
    return function_named(file, holder, callee.text) if holder else None


@remembered
def function_named(file: SourceFile, holder: Node, name: str) -> Node | None:
    """Find a function of a scope; in a module, among its classes' methods too."""
    for binding in file.scopes.declared(holder).get(name, ()):
        if binding.value and binding.value.kind is Kind.FUNCTION:
            return binding.value
    near = file.scopes.near(name, holder) if holder.parent is None else ()
    methods = (m for m in near if m.kind is Kind.FUNCTION and m.text == name)
    return next((m for m in methods if not m.enclosing(Kind.FUNCTION)), None)


@remembered
def definition(file: SourceFile, callee: Node) -> Definition | None:
    """Find the function that a name stands for, here or in a module that this one imports."""
    if function := local_definition(file, callee):
        return Definition(file, function)
    name, files = possible_homes(file, callee)
    for other in files:
        is_readable = file.side.readable_file(other.path)
        function = function_named(other, other.blob.code, name) if is_readable else None
        if function and _can_name(file, callee, function):
            return Definition(other, function)
    return None


def possible_homes(file: SourceFile, callee: Node) -> tuple[str, list[SourceFile]]:
    """Return a callee's name in other files, and those that may declare it. None is parsed."""
    target, name = imported_from(file, callee)
    module = target.module if target else None
    if module is None and callee.kind is Kind.NAME and not file.scopes.variable(callee):
        module, name = file.resolver.unit_of(file.path), callee.text  # Go shares it in a package
    return name, [] if module is None else _files_declaring(file, module, name)


@remembered
def _files_declaring(file: SourceFile, module: str, name: str) -> list[SourceFile]:
    return [other for other in files_of(file, module) if other.may_declare(name)]


@remembered
def files_of(file: SourceFile, module: str) -> list[SourceFile]:
    """The files of another module, which are several where a module is a package."""
    paths = file.resolver.files_of(module) if module != file.path else ()
    return list(filter(None, map(file.side.file, paths)))


def _can_name(file: SourceFile, callee: Node, function: Node) -> bool:
    """A bare name cannot refer to a method, unless the language can import one."""
    is_method = function.enclosing(Kind.CLASS) is not None
    return not is_method or callee.kind is Kind.MEMBER or file.blob.syntax.implicit_self


def imported_from(file: SourceFile, node: Node) -> tuple[Target | None, str]:
    """Return the module of ours that a name or `module.name` comes from, and its name there."""
    if node.kind is Kind.NAME:
        return import_of(file, node.text, "")
    is_dotted = node.kind is Kind.MEMBER and node.owner.kind is Kind.NAME
    return import_of(file, node.owner.text, node.text) if is_dotted else (None, "")


def import_of(file: SourceFile, root: str, member: str) -> tuple[Target | None, str]:
    if root in file.aliases:
        target, name = _imported_names(file).get(root, (None, ""))
        return target, (member or name) if target else ""
    return (_implicit(file, root), member) if member and root[:1].isupper() else (None, "")


@remembered
def _imported_names(file: SourceFile) -> dict[str, tuple[Target, str]]:
    targets = (link.target for link in reversed(file.links))
    return {local: (target, name) for target in targets for name, local in target.names}


@remembered
def _implicit(file: SourceFile, name: str) -> Target | None:
    return file.resolver.implicit(file.path, name)


def function_of(call: Node) -> Node:
    """The callee without any type arguments, which a grammar may take for an index: `f[T](x)`."""
    callee = call.callee
    return callee.owner if callee.kind is Kind.INDEX else callee


def call_of(name: Node) -> Node | None:
    holders = (holder for holder in islice(name.ancestors(), 2) if holder.kind is Kind.CALL)
    return next((call for call in holders if function_of(call) is name), None)


@remembered
def callers(file: SourceFile, function: Node) -> list[Node]:
    """The calls of a function in its own file, other than by itself."""
    if not function.text:
        return []
    return [
        name.parent
        for name in file.scopes.named(function.text, file.scopes.root)
        if name.parent and name.is_callee and function not in name.ancestors()
        if name.kind is Kind.NAME
        or file.scopes.is_self(name.owner)
        or function.enclosing(Kind.CLASS)
    ]


def arguments_for(parameter: Node, call: Node) -> list[Node]:
    """What a call gives a parameter, its default included."""
    assert parameter.parent is not None
    names = [
        (holder, name.text)
        for holder in parameter.parent.parameters
        for name in _positional_names(holder)
        if name.text not in ("self", "cls")
    ]
    own = {name for holder, name in names if holder is parameter}
    positional = [argument for argument in call.arguments if argument.kind is not Kind.PAIR]
    found = [a.value for a in call.arguments if a.kind is Kind.PAIR and a.text in own]
    places = [at for at, (holder, _) in enumerate(names) if holder is parameter]
    if places:
        found += positional[places[0] : None if _takes_the_rest(parameter) else places[-1] + 1]
    return found or [*filter(None, [parameter.default])]


def _takes_the_rest(parameter: Node) -> bool:
    """As `*args`, `...args` and `String... args` do."""
    written = (parameter.syntax.text or b"").partition(b"=")[0].partition(b":")[0]
    is_starred = written.startswith(b"*") and not written.startswith(b"**")
    return is_starred or (b"..." in written and not written.startswith((b"{", b"[")))


def _positional_names(parameter: Node) -> list[Node]:
    """One for each position that it takes: Go's `a, b string` takes two."""
    pattern = parameter.pattern
    if pattern.kind is Kind.LIST and pattern.syntax == parameter.syntax:
        return pattern.children
    return [name for name, _ in unpack(pattern)][:1] or [pattern]


@remembered
def results(file: SourceFile, function: Node) -> tuple[Node, ...]:
    """The values that a function returns."""
    returns = (node for node in function.own() if node.kind is Kind.RETURN)
    found, body = tuple(value for node in returns for value in node.children), function.body
    if body.kind is not Kind.BLOCK:
        return (*found, body)
    return (*found, body.last) if body.last and file.blob.syntax.last_value_returns else found
