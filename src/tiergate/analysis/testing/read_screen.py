"""Whether a test could come by the text of source at all, judged by the names in it.

Where the test files of a package share their functions, one of them nearly always reads a file, so
no file can be ruled out whole. This rules out single tests, and parses few helpers.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from tiergate.analysis.calls import Definition, call_of, callers
from tiergate.analysis.flow.parts import walk_back
from tiergate.analysis.flow.steps import MAX_FRAMES, Frame
from tiergate.analysis.scopes import SELF_CONTAINED, Variable
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.test_files import siblings, siblings_declaring
from tiergate.analysis.testing.reads import (
    Read,
    file_may_read,
    read_by_call,
    reads_within,
    words_that_read,
)
from tiergate.languages.source_lines import words_in
from tiergate.model import Role
from tiergate.syntax.tree import Kind, Node


class _Code(NamedTuple):
    """A stretch of a file, usually a whole definition. Its words are known without a parse."""

    file: SourceFile
    span: tuple[int, int]
    is_variable: bool = False

    @property
    def node(self) -> Node:
        root = self.file.scopes.root
        nodes = root.around(self.span[:1], SELF_CONTAINED)
        return next((node for node in nodes if node.span == self.span and node.parent), root)


def may_come_by_text(file: SourceFile, test: Node, is_one_of_many: bool) -> bool:
    """To rule out all the reads of a file pays only if many of its tests are asked about."""
    vocabulary = file.blob.vocabulary
    if not (vocabulary.test_siblings and vocabulary.declarations) or file not in siblings(file):
        return not is_one_of_many or file_may_read(file)
    outermost = _outermost(test)
    if outermost.kind is not Kind.FUNCTION:  # A method shares fields with the others.
        return True
    reached = list(walk_back(_Code(file, outermost.span), lambda code: _named_in(code.file, code)))
    reads = (read for code in reached for read in _reads_in(code.file, code))
    return any(_may_be_source(read, reached) for read in reads)


@remembered
def _reads_in(file: SourceFile, code: _Code) -> list[Read]:
    text = _text_of(code)
    has_the_words = any(word.encode() in text for word in words_that_read(file))
    return reads_within(file, code.node) if has_the_words else []


def _may_be_source(read: Read, reached: list[_Code]) -> bool:
    """Where a helper is given the path, look at its calls in the code that the test reaches."""
    (file, node, stack), helper = read
    if helper is None or helper.function.enclosing(Kind.CLASS):
        return True
    frames = _calls_of(helper, reached) if len(stack) < MAX_FRAMES else ()
    given = (read_by_call(file, node, (frame, *stack)) for frame in frames)
    return any(_may_be_source(found, reached) for found in given if found)


def _calls_of(helper: Definition, reached: list[_Code]) -> Iterator[Frame]:
    its_own = {(helper.file, node.span) for node in (helper.function, _outermost(helper.function))}
    for user in reached:
        named = (user, *_named_in(user.file, user))
        if any((code.file, code.span) in its_own for code in named):
            for name in user.file.scopes.named(helper.function.text, user.node):
                if call := call_of(name):
                    yield Frame(user.file, call, helper)


def _text_of(code: _Code) -> bytes:
    return code.file.blob.source[slice(*code.span)]


@remembered
def _named_in(file: SourceFile, code: _Code) -> list[_Code]:
    """Return what code names in its own file, and what it uses of other test code."""
    text = _text_of(code)
    words = words_in(text)
    named = list(_definitions_among(file, words))
    if code.is_variable:
        named += (_Code(file, setter.span) for setter in _setters(file, code.node))
    foreign = words & _declared_by_siblings(file)
    foreign |= set(() if text.isascii() else filterfalse(str.isascii, words))
    for word in sorted(foreign - file.blob.definitions.keys()):
        name = word.encode()  # Only a call leads there.
        if name + b"(" in text or name + b"[" in text or name + b" (" in text:
            named += _functions_of_siblings(file, word)
    for local, other in _test_imports(file):
        if (local in words or not local.isidentifier()) and words & other.blob.declared_names:
            named += _definitions_among(other, words)
    return named


@remembered
def _functions_of_siblings(file: SourceFile, name: str) -> list[_Code]:
    return [
        _Code(other, (each.start, each.end))
        for other in siblings_declaring(file, name)
        if file.side.readable_file(other.path)
        for each in other.blob.definitions.get(name, ())
        if each.holds_a_function
    ]


def _definitions_among(file: SourceFile, words: set[str]) -> Iterator[_Code]:
    definitions = file.blob.definitions if file.side.readable_file(file.path) else {}
    for name in sorted(words & definitions.keys()):
        yield from (_Code(file, (d.start, d.end), d.is_variable) for d in definitions[name])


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


@remembered
def _setters(file: SourceFile, definition: Node) -> list[Node]:
    """Return the code that may give values to the variables that a definition declares."""
    if definition.kind in (Kind.FUNCTION, Kind.CLASS):
        return []
    scopes, found = file.scopes, list[Node]()
    declared = scopes.declared(scopes.root)
    for name in sorted(words_in(file.text(definition).encode()) & declared.keys()):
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
