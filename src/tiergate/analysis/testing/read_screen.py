"""Whether a test could come by a file's text at all, judged by the names in it.

Where the test files of a package share their functions, one of them nearly always reads a file, so
no file can be ruled out whole. This rules out single tests, and lowers none of them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from tiergate.analysis.calls import called, callers
from tiergate.analysis.flow.parts import Value, walk_back
from tiergate.analysis.flow.steps import functions_named
from tiergate.analysis.scopes import Variable
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.test_files import reading_words, siblings, siblings_declaring
from tiergate.model import Role
from tiergate.syntax.tree import Kind, Node

# Other files are entered only through the call of a bare name, which may have type arguments.
_CALLED_NAME = r"(?<![\w.])(\w+)(?=(?:\[(?:[^][]|\[[^][]*\])*\])? *\()"


def may_come_by_text(file: SourceFile, test: Node) -> bool:
    vocabulary = file.blob.vocabulary
    if not (vocabulary.test_siblings and vocabulary.declarations) or file not in siblings(file):
        return True
    outermost = _outermost(test)
    if outermost.kind is not Kind.FUNCTION:  # A method shares fields with the others.
        return True
    definitions = walk_back(Value(file, outermost), lambda one: _named_in(one.file, one.node))
    return any(_may_read(one.file, one.node) for one in definitions)


@remembered
def _words_in(file: SourceFile, definition: Node) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", file.text(definition)))


@remembered
def _named_in(file: SourceFile, definition: Node) -> list[Value]:
    """Return what a definition names in its own file, and what it calls in the others."""
    words, declared = sorted(_words_in(file, definition)), _declared_by_siblings(file)
    own = file.scopes.declared(file.scopes.root)
    named = [Value(file, binding.at) for word in words for binding in own.get(word, ())]
    named += (Value(file, setter) for setter in _setters(file, definition))
    calls = sorted(set(re.findall(_CALLED_NAME, file.text(definition))) - own.keys())
    for word in (word for word in calls if word in declared or not word.isascii()):
        named += (Value(*found) for found in functions_named(word, siblings_declaring(file, word)))
    return named


@remembered
def _declared_by_siblings(file: SourceFile) -> frozenset[str]:
    return frozenset[str]().union(*(other.blob.declared_names for other in siblings(file)))


@remembered
def _may_read(file: SourceFile, definition: Node) -> bool:
    words, reads = _words_in(file, definition), file.blob.vocabulary.file_reads
    for word in sorted(words & reading_words(file)):
        for name in file.scopes.named(word, definition):
            if not (name.parent and name.is_callee) or called(file, name.parent) in reads:
                return True
    return not words.isdisjoint(_test_packages(file))


@remembered
def _test_packages(file: SourceFile) -> set[str]:
    """The names under which a file imports other test code, which is not followed here."""
    return {
        local
        for link in file.links
        for path in file.resolver.files_of(link.target.module)
        if file.side.roles.of(path) is not Role.SOURCE
        for _, local in link.target.names
    }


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
