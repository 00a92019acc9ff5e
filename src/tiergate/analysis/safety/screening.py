"""Quick tests that spare most changes the loading and the work of the rest of this package."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from tiergate.analysis.calls import imported_from
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import Sides, Unit
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node

_STATEMENTS = (b"drop table", b"drop database", b"drop schema", b"truncate ", b"delete from")
_COMMANDS = (b"rm -", b'"rm"', b"'rm'", b"--hard", b"--force", b"--mirror")
_HOLDING_STATEMENTS = (Kind.BLOCK, Kind.DECLARE, Kind.ASSIGN)


def touches_an_action(comparison: Comparison) -> bool:
    touched = (found for side in comparison.touched_code for found in side)
    return any(may_act(file, node) for file, nodes in touched for node in nodes)


def may_act(file: SourceFile, node: Node) -> bool:
    """Say whether a node may be a call that runs a command or does what cannot be undone."""
    if node.kind is not Kind.CALL:
        return False
    if names_a_runner(file) or holds_sql(file) or holds_a_command(file):
        return True
    return bool(node.arguments) and any(modules_that_act(file, node.callee))


def modules_that_act(file: SourceFile, callee: Node) -> Iterator[tuple[SourceFile, str]]:
    """The files that a callee may be imported from, with its name there, if they name a runner."""
    target, name = imported_from(file, callee)
    for path in file.resolver.files_of(target.module) if target else ():
        other = file.side.file(path)
        if other and other.holds(name) and names_a_runner(other):
            yield other, name


@remembered
def names_a_runner(file: SourceFile) -> bool:
    """Say whether a file has the words to call a library that runs or deletes something."""
    known = file.blob.vocabulary
    runners = (
        *(known.shells, known.shells_for_text, known.processes),
        *(known.recursive_deletes, known.deletes_if_recursive),
    )
    spellings = (words for names in runners for words in names.spellings())
    return any(all(_has_word(file.blob.source, word) for word in words) for words in spellings)


@remembered
def holds_sql(file: SourceFile) -> bool:
    text = b" ".join(file.blob.source.lower().split())
    return any(statement in text for statement in _STATEMENTS)


@remembered
def holds_a_command(file: SourceFile) -> bool:
    source = file.blob.source
    pushes = _has_word(source, "git") and _has_word(source, "push")
    return pushes or any(command in source for command in _COMMANDS)


def _has_word(source: bytes, word: str) -> bool:
    wanted, start = word.encode(), 0
    while (start := source.find(wanted, start)) >= 0:
        end = start + len(wanted)
        is_inside_another = source[start - 1 : start].isalnum() or source[end : end + 1].isalnum()
        if not (is_inside_another and word.isidentifier()):
            return True
        start = end
    return False


def may_lose_a_check(pair: Sides[Unit]) -> bool:
    """R2 minds a lost check only in a function that runs commands."""
    return any(may_act(pair.before.file, node) for node in _nodes(pair.before))


def may_gain_a_check(pair: Sides[Unit]) -> bool:
    """Say whether a function has a test, a way out or a call on its own that it did not have."""
    return bool(_possible_checks(pair.after) - _possible_checks(pair.before))


def _nodes(unit: Unit) -> Iterable[Node]:
    return unit.node.walk() if unit.node else ()


def _possible_checks(unit: Unit) -> Counter[str]:
    found: Counter[str] = Counter()
    for node in _nodes(unit):
        if node.kind in (Kind.IF, Kind.ASSERT, Kind.SWITCH):
            found[unit.file.text(node.condition)] += 1
        elif node.kind in (Kind.THROW, Kind.RETURN):
            found[node.kind.name] += 1
        elif node.kind is Kind.CALL and node.parent and node.parent.kind in _HOLDING_STATEMENTS:
            found[node.method] += bool(node.arguments)
    return found
