"""Whether a value is the text of the repository's own source."""

from __future__ import annotations

import posixpath
from itertools import permutations

from tiergate.facts.calls import called, definition, imported_from
from tiergate.facts.origins import feeding
from tiergate.facts.side import SourceFile
from tiergate.facts.words import hints, word_set
from tiergate.languages import language_of
from tiergate.languages.code import Kind, Node
from tiergate.model import Role

_RUNNING = word_set(
    "exec eval compile runInNewContext runInContext Function parse transpile transform"
)
_SPELLING = ("toString", "String(")
_MAX_FOLDER_PARTS = 6


def source_read_by(file: SourceFile, subject: Node) -> str:
    """Name the source whose text an assertion looks at, or return ""."""

    def keeps_text(call: Node) -> bool:
        """Source that is run, or given to the code under test, is no longer text to search."""
        is_regex = call.method in ("exec", "compile") and call.receiver is not None
        target, _ = imported_from(file, call.children[0])
        is_under_test = target and file.side.roles.of(target.module) is Role.SOURCE
        return not is_under_test and (is_regex or call.method not in _RUNNING)

    for node in feeding(file, subject, keeps_text):
        if node.kind is Kind.CALL and (source := _read_by_call(file, node)):
            return source
    return ""


def may_read_source(file: SourceFile) -> bool:
    """A quick test that spares most test files all further reading."""
    vocabulary = file.blob.vocabulary
    words = vocabulary.file_reads.last_words() | vocabulary.source_reads.last_words()
    return any(map(file.holds, (*words, *(_SPELLING if vocabulary.functions_have_text else ()))))


def _read_by_call(file: SourceFile, call: Node) -> str:
    name, vocabulary = called(file, call), file.blob.vocabulary
    if name in vocabulary.source_reads and call.arguments:
        return f"the source of {file.text(call.arguments[0])}"
    if vocabulary.functions_have_text and call.method in ("toString", "String"):
        spelled = call.receiver or next(iter(call.arguments), None)
        return (
            f"the source of {file.text(spelled)}"
            if spelled and _is_own_function(file, spelled)
            else ""
        )
    if name not in vocabulary.file_reads:
        return ""
    parts = [node for operand in call.children for node in feeding(file, operand)]
    if any(_is_temporary(file, part) for part in parts):
        return ""
    texts = list(dict.fromkeys(part.text for part in parts if part.kind is Kind.TEXT))
    if any(part.kind is Kind.CALL and called(file, part) == "require.resolve" for part in parts):
        texts += [text + posixpath.splitext(file.path)[1] for text in texts if text[:1] == "."]
    if found := _source_file_named(file, texts):
        return found
    located = next((part for part in parts if _locates_source(file, part)), None)
    names_another_file = any("." in text.strip("./") for text in texts)
    return f"the file of {file.text(located)}" if located and not names_another_file else ""


def _is_own_function(file: SourceFile, node: Node) -> bool:
    owner = node.children[0] if node.kind is Kind.MEMBER else None
    if owner and owner.text == "prototype":
        return imported_from(file, owner.children[0])[0] is not None
    found = definition(file, node) if node.kind in (Kind.NAME, Kind.MEMBER) else None
    return found is not None and file.side.roles.of(found.file.path) is Role.SOURCE


def _is_temporary(file: SourceFile, node: Node) -> bool:
    if node.kind is Kind.CALL:
        return called(file, node) in file.blob.vocabulary.temporary
    return node.kind in (Kind.NAME, Kind.MEMBER) and hints(node.text, ("tmp", "tempdir"))


def _locates_source(file: SourceFile, node: Node) -> bool:
    """`module.__file__`, or a reflection call that gives a definition's file."""
    if node.kind is Kind.MEMBER and node.text == "__file__":
        return (
            imported_from(file, node.children[0])[0] is not None
            or node.children[0].kind is Kind.MEMBER
        )
    return node.kind is Kind.CALL and called(file, node) in file.blob.vocabulary.source_locations


def _source_file_named(file: SourceFile, texts: list[str]) -> str:
    """Find the file that these pieces of a path name, from the test's folder or one above it."""
    pieces = [piece for text in texts if (piece := _without_climbing(text)) and " " not in piece]
    names = [piece for piece in pieces if language_of(piece)]
    folders = [piece for piece in pieces if piece not in names][:_MAX_FOLDER_PARTS]
    for name in names:
        for count in range(len(folders), -1, -1):
            found = (
                path
                for chosen in permutations(folders, count)
                if (path := _existing(file, posixpath.join(*chosen, name)))
            )
            if path := next(found, ""):
                if file.side.roles.of(path) is Role.SOURCE:
                    return path
                break
    return ""


def _without_climbing(text: str) -> str:
    return "/".join(step for step in text.split("/") if step not in ("", ".", "..", "**"))


def _existing(file: SourceFile, relative: str) -> str:
    """A pattern such as `src/*.py` stands for the first file that it matches."""
    snapshot, base = file.side.snapshot, file.path
    while base:
        base = posixpath.dirname(base)
        folder, name = posixpath.split(posixpath.join(base, relative))
        if name.startswith(("*.", ".")) and "/" in relative:
            name = next((n for n in snapshot.entries(folder) if n.endswith(name.lstrip("*"))), name)
        if snapshot.is_file(path := posixpath.join(folder, name)):
            return path
    return ""
