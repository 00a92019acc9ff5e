"""Searches of a file's text that spare most calls the rest of this package, and its loading.

A runner is a library's function that runs a command or deletes something. Nothing here is lowered.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache

from tiergate.analysis.calls import imported_from, possible_homes
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.side import SourceFile, remembered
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
_COMMANDS = (b"rm -", b'"rm"', b"'rm'", b"--hard", b"--force", b"--mirror")
_COMMAND_WORDS = RUNS_A_COMMAND | {"git"}
_MAX_ALIAS_BYTES = 120  # from the start of `run = promisify(exec)` to `exec`


def touches_an_action(comparison: Comparison) -> bool:
    touched = (found for side in comparison.touched_code for found in side)
    calls = ((file, node) for file, nodes in touched for node in nodes if node.kind is Kind.CALL)
    return any(may_act(file, call) for file, call in calls)


def may_act(file: SourceFile, call: Node) -> bool:
    """Say whether a call may run a command or do what cannot be undone."""
    return names_a_runner(file, call) or (
        len(call.children) > 1
        and (holds_sql(file) or may_be_a_command(file, call) or any(wrapping_files(file, call)))
    )


def names_a_runner(file: SourceFile, node: Node) -> bool:
    offsets = _runner_offsets(file)
    return bool(offsets) and _holds_one(offsets, *node.span)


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
    pushes = _has_words(file, ("git", "push"))
    return pushes or any(command in source for command in _COMMANDS)


@remembered
def _wrapper_names(file: SourceFile) -> set[str]:
    """Return the functions that name a runner, and those that lead to one that deletes."""
    offsets = _runner_offsets(file)
    if not (offsets and file.side.readable_file(file.path)):
        return set()
    known = file.blob.vocabulary
    deletes = _offsets_of(file, known.recursive_deletes, known.deletes_if_recursive)
    deleting = _functions_at(file, deletes)
    for _ in range(MAX_FURTHER_HELPERS):
        deleting |= _functions_at(file, _places(file, deleting))
    return deleting | _functions_at(file, offsets)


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
    return _offsets_of(
        file,
        *(known.shells, known.shells_for_text, known.processes),
        *(known.recursive_deletes, known.deletes_if_recursive),
    )


def _offsets_of(file: SourceFile, *lists: Names) -> list[int]:
    """Find where a file may name one of these functions, under any name that it gives them."""
    spellings = _spellings(*lists).items()
    words = {
        last
        for last, others in spellings
        if file.holds(last) and any(_has_words(file, (last, *rest)) for rest in others)
    }
    if not words:
        return []
    words |= {
        local for local, dotted in file.aliases.items() if words & set(re.split(r"[./-]", dotted))
    }
    return _places(file, words.union(*(_assigned(file, word) for word in words)))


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
            target = source[max(0, at - _MAX_ALIAS_BYTES) : at].rpartition(b"=")[0]
            line = target.rpartition(b"\n")[2].decode(errors="replace")
            yield from re.findall(r"(\w+)\s*(?:[:,}]|$)", line)


def _has_words(file: SourceFile, words: Iterable[str]) -> bool:
    return all(_word_offsets(file, word) for word in words)


def _places(file: SourceFile, words: Iterable[str]) -> list[int]:
    return sorted(at for word in words for at in _word_offsets(file, word))


@remembered
def _word_offsets(file: SourceFile, word: str) -> list[int]:
    source, wanted = file.blob.source, word.encode()
    start, offsets = 0, []
    while wanted and (start := source.find(wanted, start)) >= 0:
        end = start + len(wanted)
        is_inside_another = source[start - 1 : start].isalnum() or source[end : end + 1].isalnum()
        if not (is_inside_another and word.isidentifier()):
            offsets.append(start)
        start = end
    return offsets
