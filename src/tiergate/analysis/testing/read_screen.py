"""Whether a test could come by the text of source at all, judged by the names in it.

Where the test files of a package share their functions, one of them nearly always reads a file, so
no file can be ruled out whole. This rules out single tests, and lowers few of them.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import filterfalse
from string import punctuation

from tiergate.analysis.calls import Definition, call_of, callers
from tiergate.analysis.flow.parts import Value, walk_back
from tiergate.analysis.flow.steps import MAX_FRAMES, Frame, functions_named
from tiergate.analysis.scopes import Variable
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.test_files import siblings, siblings_declaring
from tiergate.analysis.testing.reads import Read, file_may_read, read_by_call, reads_within
from tiergate.model import Role
from tiergate.syntax.tree import Kind, Node

_ONLY_WORDS = str.maketrans(dict.fromkeys(punctuation.replace("_", ""), " "))


def may_come_by_text(file: SourceFile, test: Node, is_one_of_many: bool) -> bool:
    """To rule out all the reads of a file pays only if many of its tests are asked about."""
    vocabulary = file.blob.vocabulary
    if not (vocabulary.test_siblings and vocabulary.declarations) or file not in siblings(file):
        return not is_one_of_many or file_may_read(file)
    outermost = _outermost(test)
    if outermost.kind is not Kind.FUNCTION:  # A method shares fields with the others.
        return True
    reached = list(walk_back(Value(file, outermost), lambda one: _named_in(one.file, one.node)))
    return any(
        _may_be_source(read, reached) for f, node, _ in reached for read in reads_within(f, node)
    )


def _may_be_source(read: Read, reached: list[Value]) -> bool:
    """Where a helper is given the path, look at its calls in the code that the test reaches."""
    (file, node, stack), helper = read
    if helper is None or helper.function.enclosing(Kind.CLASS):
        return True
    frames = _calls_of(helper, reached) if len(stack) < MAX_FRAMES else ()
    given = (read_by_call(file, node, (frame, *stack)) for frame in frames)
    return any(_may_be_source(found, reached) for found in given if found)


def _calls_of(helper: Definition, reached: list[Value]) -> Iterator[Frame]:
    for user in reached:
        is_its_own = user.node is _outermost(helper.function)
        if is_its_own or Value(*helper) in _named_in(user.file, user.node):
            for name in user.file.scopes.named(helper.function.text, user.node):
                if call := call_of(name):
                    yield Frame(user.file, call, helper)


@remembered
def _words_in(file: SourceFile, definition: Node) -> frozenset[str]:
    return frozenset(file.text(definition).translate(_ONLY_WORDS).split())


@remembered
def _named_in(file: SourceFile, definition: Node) -> list[Value]:
    """Return what a definition names in its own file, and what it uses of other test code."""
    words, own = _words_in(file, definition), file.scopes.declared(file.scopes.root)
    named = [
        Value(file, binding.at) for word in sorted(words & own.keys()) for binding in own[word]
    ]
    named += (Value(file, setter) for setter in _setters(file, definition))
    text = file.text(definition)
    foreign = words & _declared_by_siblings(file)
    foreign |= set(() if text.isascii() else filterfalse(str.isascii, words))
    for word in sorted(foreign - own.keys()):
        if any(word + opening in text for opening in ("(", "[", " (")):  # Only a call leads there.
            named += (Value(*f) for f in functions_named(word, siblings_declaring(file, word)))
    for local, other in _test_imports(file):
        if local in words or not local.isidentifier():
            named += (Value(other, found) for found in _definitions_among(other, words))
    return named


@remembered
def _declared_by_siblings(file: SourceFile) -> frozenset[str]:
    first, *_ = others = siblings(file) or [file]
    if first is not file:
        return _declared_by_siblings(first)
    return frozenset[str]().union(*(other.blob.declared_names for other in others))


@remembered
def _test_imports(file: SourceFile) -> list[tuple[str, SourceFile]]:
    """The files of other test code that a file imports, each with the name that it has here."""
    return [
        (local, other)
        for link in file.links
        for path in file.resolver.files_of(link.target.module)
        if file.side.roles.of(path) is not Role.SOURCE and (other := file.side.file(path))
        for _, local in link.target.names
    ]


def _definitions_among(file: SourceFile, words: frozenset[str]) -> Iterator[Node]:
    names = sorted(words & file.blob.declared_names)
    if names and file.side.readable_file(file.path):
        own = file.scopes.declared(file.scopes.root)
        yield from (binding.at for name in names for binding in own.get(name, ()))


@remembered
def _setters(file: SourceFile, definition: Node) -> list[Node]:
    """Return the code that may give values to the variables that a definition declares."""
    if definition.kind in (Kind.FUNCTION, Kind.CLASS):
        return []
    scopes, found = file.scopes, list[Node]()
    declared = scopes.declared(scopes.root)
    for name in sorted(_words_in(file, definition) & declared.keys()):
        if any(binding.at is definition for binding in declared[name]):
            variable = Variable(scopes.root, name)
            given = [binding.at for binding in scopes.bindings(variable) if binding.value]
            found += map(_outermost, given or scopes.mentions(variable))
    return list(walk_back(definition, lambda n: found if n is definition else _givers(file, n)))


def _givers(file: SourceFile, setter: Node) -> Iterator[Node]:
    """What a function stores may come from its callers."""
    takes_values = setter.kind is Kind.FUNCTION and setter.parameters
    return map(_outermost, callers(file, setter) if takes_values else ())


def _outermost(node: Node) -> Node:
    *_, outermost, _ = (node, *node.ancestors())
    return outermost
