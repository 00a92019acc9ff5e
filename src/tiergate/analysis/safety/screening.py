"""Searches of a file's text that spare most calls the rest of this package, and its loading.

A runner is a library's function that runs a command or deletes something. Only the
statements that hold a match are lowered.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache

from tiergate.analysis.calls import files_declaring, import_of, imported_from, possible_homes
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import Sides
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.touched import edited_statements, touched_functions
from tiergate.analysis.words import RUNS_A_COMMAND, says
from tiergate.languages.tables import Names
from tiergate.syntax.tree import Kind, Node

MAX_FURTHER_HELPERS = 2
GIT_VERBS = ("push", "reset")

# In lower case. `truncate` is also a class in style sheets, where other classes follow it.
_STATEMENTS = (
    rb"drop\s+(?:table|database|schema)\s",
    rb"delete\s+from(?!\s+\S+\s+where\b)\s",
    rb"truncate\s+(?:table\s|only\s|[\"'`%{$#]|[\w.]+\s*(?:[\"'`;,]|cascade|restart))",
)
_COMMANDS = (b"rm -", b'"rm"', b"'rm'", b"--hard", b'"push', b"'push")
_COMMAND_WORDS = RUNS_A_COMMAND | {"git"}
_CLASS_MEMBER = re.compile(rb"[A-Z](?<!\w[A-Z])\w*+\s*+(?:\.|::)\s*\w")
_CALLEE = re.compile(rb"([\w$]+)(?:\s*[?!&]?(?:\.|::)\s*(\w+))?(\s*\(|[<\[]|::<|\?\.\()?")
_CHAIN = rb"\s*(?:await )?(?:[\w$.:/\\'\")-]|[(,]\s*)*"
_WHOLE_IN_THEIR_TEXT = (Kind.FUNCTION, Kind.CALL, Kind.LIST, Kind.DICT)
_MAX_ALIAS_BYTES = 120  # from the start of `run = promisify(exec)` to `exec`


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
    if holds_sql(file):
        nodes = code.walk()
    else:
        wrappers = (at for at in _imported_names(file, *code.span) if _is_a_wrapper_at(file, at))
        nodes = code.around(sorted((*_within(_leads(file), code), *wrappers)), _WHOLE_IN_THEIR_TEXT)
    return (node for node in nodes if node.kind is Kind.CALL and may_act(file, node))


@remembered
def _leads(file: SourceFile) -> list[int]:
    """Return the offsets of the words by which a call may act, other than imported ones."""
    offsets = [*_runner_offsets(file), *_places(file, _wrapper_names(file))]
    if _holds_a_command(file):
        commands = "|".join((*GIT_VERBS, *_COMMAND_WORDS)).encode()
        offsets += (found.start() for found in re.finditer(commands, file.blob.source.lower()))
    return sorted(offsets)


def _within(offsets: list[int], code: Node) -> list[int]:
    start, end = code.span
    return offsets[bisect_left(offsets, start) : bisect_left(offsets, end)]


def _imported_names(file: SourceFile, start: int, end: int) -> Iterator[int]:
    """Yield where code names what its file imports, or a class that may need no import."""
    source = file.blob.source
    yield from (found.start() for found in _CLASS_MEMBER.finditer(source, start, end))
    for name in file.aliases:
        yield from _find(source, name, start, end)


def _is_a_wrapper_at(file: SourceFile, offset: int) -> bool:
    found = _CALLEE.match(file.blob.source, offset)
    if not found or not (found[3] or file.blob.syntax.calls_without_brackets):
        return False
    return _is_an_imported_wrapper(file, found[1].decode(), (found[2] or b"").decode())


@remembered
def _is_an_imported_wrapper(file: SourceFile, root: str, member: str) -> bool:
    target, name = import_of(file, root, member)
    homes = files_declaring(file, target.module, name) if target else ()
    return any(name in _wrapper_names(other) for other in homes)


def may_act(file: SourceFile, call: Node) -> bool:
    """Say whether a call may run a command or do what cannot be undone."""
    return names_a_runner(file, call) or (
        len(call.children) > 1
        and (holds_sql(file) or may_be_a_command(file, call) or any(wrapping_files(file, call)))
    )


def names_a_runner(file: SourceFile, node: Node) -> bool:
    return bool(_within(_runner_offsets(file), node))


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
    pushes = any(
        b"git" in source[max(0, at - _MAX_ALIAS_BYTES) : at].lower()
        for at in _word_offsets(file, "push")
    )
    return pushes or any(command in source for command in _COMMANDS)


@remembered
def _wrapper_names(file: SourceFile) -> set[str]:
    """Return the runners' aliases, the functions that name one, and those that lead to a delete."""
    offsets = _runner_offsets(file)
    if not (offsets and file.side.readable_file(file.path)):
        return set()
    known = file.blob.vocabulary
    deletes = offsets_of(file, known.recursive_deletes, known.deletes_if_recursive)
    deleting = _functions_at(file, deletes)
    for _ in range(MAX_FURTHER_HELPERS):
        deleting |= _functions_at(file, _places(file, deleting))
    aliases = (_assigned(file, word) for word in _words_for(file, known.shells, known.processes))
    return deleting.union(_functions_at(file, offsets), *aliases)


def _functions_at(file: SourceFile, offsets: list[int]) -> set[str]:
    named = (found for found in file.outline.functions if found.name) if offsets else ()
    return {
        f.name.rpartition(".")[2] for f in named if _holds_one(offsets, f.start_byte, f.end_byte)
    }


def _holds_one(offsets: list[int], start: int, end: int) -> bool:
    at = bisect_left(offsets, start)
    return at < len(offsets) and offsets[at] < end


@remembered
def _runner_offsets(file: SourceFile) -> list[int]:
    known = file.blob.vocabulary
    return offsets_of(
        file,
        *(known.shells, known.shells_for_text, known.processes),
        *(known.recursive_deletes, known.deletes_if_recursive),
    )


def offsets_of(file: SourceFile, *lists: Names) -> list[int]:
    """Find where a file may name one of these functions, under any name that it gives them."""
    words = _words_for(file, *lists)
    return _places(file, words.union(*(_assigned(file, word) for word in words)))


def _words_for(file: SourceFile, *lists: Names) -> set[str]:
    words = {
        last
        for last, others in _spellings(*lists).items()
        if file.holds(last) and any(_has_words(file, (last, *rest)) for rest in others)
    }
    imported = file.aliases.items() if words else ()
    return words | {local for local, dotted in imported if words & set(re.split(r"[./-]", dotted))}


@cache
def _spellings(*lists: Names) -> dict[str, list[list[str]]]:
    """For the last word of each name, the other words that a file must hold to use it."""
    found: dict[str, list[list[str]]] = {}
    for *others, last in (words for names in lists for words in names.spellings()):
        found.setdefault(last, []).append(others)
    return found


def _assigned(file: SourceFile, word: str) -> Iterator[str]:
    """Yield the names that may be given a function, as `run` is by `run = promisify(exec)`."""
    source = file.blob.source
    for at in _word_offsets(file, word):
        if not source.startswith(b"(", at + len(word)):
            target, _, between = source[max(0, at - _MAX_ALIAS_BYTES) : at].rpartition(b"=")
            if re.fullmatch(_CHAIN, between):
                line = target.rpartition(b"\n")[2].decode(errors="replace")
                yield from re.findall(r"(\w+)\s*(?:[:,}]|$)", line)


def _has_words(file: SourceFile, words: tuple[str, ...]) -> bool:
    return all(map(file.holds, words)) and all(_word_offsets(file, word) for word in words)


def _places(file: SourceFile, words: Iterable[str]) -> list[int]:
    return sorted(at for word in words for at in _word_offsets(file, word))


@remembered
def _word_offsets(file: SourceFile, word: str) -> list[int]:
    source = file.blob.source
    return list(_find(source, word, 0, len(source)))


def _find(source: bytes, word: str, start: int, stop: int) -> Iterator[int]:
    wanted = word.encode()
    while wanted and (start := source.find(wanted, start, stop)) >= 0:
        end = start + len(wanted)
        before, after = source[start - 1 : start], source[end : end + 1]
        is_inside_another = before.isalnum() or after.isalnum() or (word == "$" and after == b"{")
        if not (is_inside_another and word.replace("$", "_").isidentifier()):
            yield start
        start = end
