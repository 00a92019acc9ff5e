"""Searches of a file's text that spare most calls the rest of this package, and its loading.

A runner is a library's function that runs a command or deletes something. Only the statements
that hold a match are lowered.
"""

from __future__ import annotations

import marshal
import re
from bisect import bisect_left
from collections.abc import Iterator

from tiergate.analysis.calls import files_of, import_of, imported_from, possible_homes
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import Sides
from tiergate.analysis.safety.name_search import (
    assigned_names,
    find_word,
    offsets_of,
    places_of,
    word_offsets,
    words_for,
)
from tiergate.analysis.scopes import SELF_CONTAINED
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.touched import edited_statements, touched_functions
from tiergate.analysis.words import RUNS_A_COMMAND, says
from tiergate.errors import UnreadableError
from tiergate.languages.source_lines import words_in
from tiergate.syntax.tree import Kind, Node

MAX_FURTHER_HELPERS = 2
GIT_VERBS = ("push", "reset")

# In lower case. `truncate` is also a class in style sheets, where other classes follow it.
_STATEMENTS = (
    rb"drop\s+(?:table|database|schema)\s",
    rb"delete\s+from(?!\s+\S+\s+where\b)\s",
    rb"truncate\s+(?:table\s|only\s|[\"'`%{$#]|[\w.]+\s*(?:[\"'`;,]|cascade|restart))",
)
_COMMANDS = (b"rm -", b'"rm"', b"'rm'", b"--hard")
_FORCED = rb"(?i)git|force|\W-f\b|--mirror"
_NEAR = 120  # bytes
_COMMAND_WORDS = RUNS_A_COMMAND | {"git"}
_CLASS_MEMBER = re.compile(rb"[A-Z](?<!\w[A-Z])\w*+\s*+(?:\.|::)\s*\w")
_CALLEE = re.compile(rb"([\w$]+)(?:\s*[?!&]?(?:\.|::)\s*(\w+))?(\s*\(|[<\[]|::<|\?\.\()?")


def touches_an_action(comparison: Comparison) -> bool:
    return any(comparison.once(touched_calls))


def touched_calls(comparison: Comparison) -> Sides[list[tuple[SourceFile, Node]]]:
    """Return the calls in the touched source that may act."""
    sides: Sides[list[tuple[SourceFile, Node]]] = Sides([], [])
    for changed in comparison.unbatched.source:
        files = Sides(changed.before, changed.after)
        for file, statements, found in zip(files, edited_statements(files), sides, strict=True):
            if file:
                found += ((file, call) for call in _touched_in(comparison, file, statements))
    return sides


def _touched_in(comparison: Comparison, file: SourceFile, statements: list[Node]) -> Iterator[Node]:
    calls = [call for code in statements for call in calls_that_may_act(file, code)]
    if not calls:
        return
    is_touched, tests = touched_functions(file, comparison.functions), set(file.outline.test_lines)
    for call in calls:
        functions = (node for node in call.ancestors() if node.kind is Kind.FUNCTION)
        if call.line not in tests and all(map(is_touched, functions)):
            yield call


def calls_that_may_act(file: SourceFile, code: Node) -> Iterator[Node]:
    """Yield the calls that may run a command or do what cannot be undone."""
    if holds_sql(file):
        nodes = code.walk()
    else:
        wrappers = (at for at in _imported_names(file, *code.span) if _is_a_wrapper_at(file, at))
        offsets = sorted((*_within(_leads(file), *code.span), *wrappers))
        nodes = code.around(offsets, SELF_CONTAINED)
    return (node for node in nodes if node.kind is Kind.CALL and _may_act(file, node))


@remembered
def _leads(file: SourceFile) -> list[int]:
    """Return the offsets of the words by which a call may act, other than imported ones."""
    offsets = [*_runner_offsets(file), *places_of(file, _wrapper_names(file))]
    if _holds_a_command(file):
        commands = "|".join((*GIT_VERBS, *_COMMAND_WORDS)).encode()
        offsets += (found.start() for found in re.finditer(commands, file.blob.source.lower()))
    return sorted(offsets)


def _within(offsets: list[int], start: int, end: int) -> list[int]:
    return offsets[bisect_left(offsets, start) : bisect_left(offsets, end)]


def _imported_names(file: SourceFile, start: int, end: int) -> Iterator[int]:
    """Yield where code names what its file imports, or a class that may need no import."""
    source = file.blob.source
    if file.resolver.has_implicit_names:
        yield from (found.start() for found in _CLASS_MEMBER.finditer(source, start, end))
    for name in words_in(source[start:end]) & file.aliases.keys():
        if import_of(file, name, "")[0]:  # A library is no wrapper.
            yield from find_word(source, name, start, end)


def _is_a_wrapper_at(file: SourceFile, offset: int) -> bool:
    found = _CALLEE.match(file.blob.source, offset)
    if not found or not (found[3] or file.blob.syntax.calls_without_brackets):
        return False
    return _is_an_imported_wrapper(file, found[1].decode(), (found[2] or b"").decode())


@remembered
def _is_an_imported_wrapper(file: SourceFile, root: str, member: str) -> bool:
    target, name = import_of(file, root, member)
    homes = files_of(file, target.module) if target else ()
    return any(name in _wrapper_names(other) and other.may_declare(name) for other in homes)


def _may_act(file: SourceFile, call: Node) -> bool:
    return names_a_runner(file, call) or (
        len(call.children) > 1
        and (holds_sql(file) or may_be_a_command(file, call) or any(wrapping_files(file, call)))
    )


def names_a_runner(file: SourceFile, node: Node) -> bool:
    return bool(_within(_runner_offsets(file), *node.span))


def wrapping_files(file: SourceFile, call: Node) -> Iterator[tuple[SourceFile, str]]:
    """Yield the files in which the callee may lead to a runner, with its name in each."""
    callee = call.callee
    if callee.text in _wrapper_names(file):
        yield file, callee.text
    if imported_from(file, callee)[0]:
        name, files = possible_homes(file, callee)
        yield from ((other, name) for other in files if name in _wrapper_names(other))


@remembered
def holds_sql(file: SourceFile) -> bool:
    text = file.blob.source.lower()
    return any(re.search(statement, text) for statement in _STATEMENTS)


def may_be_a_command(file: SourceFile, call: Node) -> bool:
    """As in `run("rm", "-rf", x)` or `git.push("--force")`, where the callee cannot be read."""
    return _holds_a_command(file) and (
        call.method in GIT_VERBS or says(call.method, _COMMAND_WORDS)
    )


@remembered
def _holds_a_command(file: SourceFile) -> bool:
    source = file.blob.source
    pushes = (source[max(0, at - _NEAR) : at + _NEAR] for at in word_offsets(file, "push"))
    return any(word in source for word in _COMMANDS) or any(re.search(_FORCED, p) for p in pushes)


@remembered
def _wrapper_names(file: SourceFile) -> set[str]:
    """Every importer asks for them, so they are cached. A file that cannot be read has none."""
    try:
        packed = file.blob.cached("wrappers", lambda: marshal.dumps(_find_wrappers(file)))
    except UnreadableError:
        return set()
    return set(marshal.loads(packed))


def _find_wrappers(file: SourceFile) -> set[str]:
    """Return the runners' aliases, the functions that name one, and those that lead to a delete."""
    _ = file.blob.source  # A blob that the clone lacks must raise, and not be cached as empty.
    offsets = _runner_offsets(file)
    if not offsets:
        return set()
    known = file.blob.vocabulary
    deletes = offsets_of(file, known.recursive_deletes, known.deletes_if_recursive)
    deleting = _functions_at(file, deletes)
    for _ in range(MAX_FURTHER_HELPERS):
        deleting |= _functions_at(file, places_of(file, deleting))
    aliases = (
        assigned_names(file, word) for word in words_for(file, known.shells, known.processes)
    )
    return deleting.union(_functions_at(file, offsets), *aliases)


def _functions_at(file: SourceFile, offsets: list[int]) -> set[str]:
    named = (found for found in file.outline.functions if found.name) if offsets else ()
    return {f.name.rpartition(".")[2] for f in named if _within(offsets, f.start_byte, f.end_byte)}


@remembered
def _runner_offsets(file: SourceFile) -> list[int]:
    known = file.blob.vocabulary
    return offsets_of(
        file,
        *(known.shells, known.shells_for_text, known.processes),
        *(known.recursive_deletes, known.deletes_if_recursive),
    )
