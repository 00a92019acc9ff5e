"""Whether a test could come by a file's text at all, judged by the names in it.

Where the test files of a package share their functions, one of them nearly always reads a file, so
no file can be ruled out whole. This rules out single tests, and lowers none of them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from tiergate.analysis.calls import called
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
    *_, outermost, _ = (test, *test.ancestors())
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
    if not words.isdisjoint(_test_packages(file)):
        return True
    return definition.kind is not Kind.FUNCTION and any(_set_elsewhere(file, definition))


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


def _set_elsewhere(file: SourceFile, declaration: Node) -> Iterator[bool]:
    scopes = file.scopes
    for name in _words_in(file, declaration) & scopes.declared(scopes.root).keys():
        first, *_ = scopes.declared(scopes.root)[name]
        if first.at is declaration:
            yield first.value is None or len(scopes.bindings(Variable(scopes.root, name))) > 1
