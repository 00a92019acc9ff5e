"""Statements that lose no data: the steps of a migration, and the rebuilding of a table."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from tiergate.analysis.flow.steps import helper_called
from tiergate.analysis.safety.own_folders import outermost_function
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.words import says, word_set
from tiergate.syntax.tree import ORDERINGS, Kind, Node

_MIGRATES = word_set("migrate migration migrations")
_VERSION = word_set("version versions")
# A fixture that is emptied may alter a table too, to restart a counter or to suspend a trigger.
_CHANGES_THE_SCHEMA = (
    r"\balter\s+table\s[^;]*?\b(?:rename|add|drop)\b|\brename\s+table\b|\buser_version\s*="
    r"|\b(?:from|into)\s+\w*(?:schema_version|migration)s?\b"
)
_TABLE = r"[\"`]?([\w.]+)[\"`]?"
_FILLS = rf"\binto\s+{_TABLE}"
_MAKES = rf"\bcreate\s+(?:\w+\s+)?table\s+{_TABLE}(\s+as\b)?"
_DROPS = rf"\bdrop\s+table\s+(?:if\s+exists\s+)?{_TABLE}"
_COPIES_FROM = r"\b(?:insert\s|create\s+table\s)[^;]*?\bselect\s[^;]*?\bfrom\s+[\"`]?(\w+)"


def is_table_upkeep(file: SourceFile, call: Node, table: str) -> bool:
    rebuilt = _rebuilt_tables(file, outermost_function(file, call))
    return table.strip('"`').lower() in rebuilt or is_in_a_migration(file, call)


def is_in_a_migration(file: SourceFile, call: Node) -> bool:
    return _migrates_from(file, outermost_function(file, call)) <= call.start


@remembered
def _rebuilt_tables(file: SourceFile, function: Node) -> set[str]:
    """Return the tables that a function or its helpers fill, copy, or make only to drop."""
    calls = (node for node in _code_of(file, function) if node.kind is Kind.CALL)
    helpers = dict.fromkeys(filter(None, (helper_called(file, call) for call in calls)))
    sql = _texts_in(file, function)
    filled = re.findall(_FILLS, ";".join((sql, *(_texts_in(*helper) for helper in helpers))))
    last_dropped = {found[1]: found.start() for found in re.finditer(_DROPS, sql)}
    made = (f[1] for f in re.finditer(_MAKES, sql) if f[2] or f.start() < last_dropped.get(f[1], 0))
    return {*filled, *made, *re.findall(_COPIES_FROM, sql)}


@remembered
def _migrates_from(file: SourceFile, function: Node) -> float:
    """Return the offset from which a function is a migration: its start, or a test of a version."""
    is_named_so = says(f"{function.text} {file.path.rpartition('/')[2]}", _MIGRATES)
    if is_named_so or re.search(_CHANGES_THE_SCHEMA, _texts_in(file, function)):
        return 0
    return next((n.start for n in _code_of(file, function) if _asks_for_a_version(n)), math.inf)


@remembered
def _texts_in(file: SourceFile, function: Node) -> str:
    """Return a function's strings in lower case, with a semicolon after each."""
    is_text = (Kind.TEXT, Kind.TEMPLATE)
    whole = (
        n for n in _code_of(file, function) if n.kind in is_text and not n.enclosing(Kind.TEMPLATE)
    )
    texts = (" ".join(p.text for p in node.own() if p.kind is Kind.TEXT) for node in whole)
    return ";".join(texts).lower()


def _code_of(file: SourceFile, function: Node) -> Iterator[Node]:
    return function.own() if function is file.scopes.root else function.walk()


def _asks_for_a_version(node: Node) -> bool:
    if node.kind is Kind.SWITCH:
        node = node.subject
    elif node.kind is not Kind.BINARY or node.text not in (*ORDERINGS, "=="):
        return False
    return any(says(part.text, _VERSION) for part in node.own())
