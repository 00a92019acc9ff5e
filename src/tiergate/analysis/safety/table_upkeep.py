"""Statements that lose no data: the steps of a migration, and the rebuilding of a table."""

from __future__ import annotations

import re
from itertools import chain

from tiergate.analysis.flow.steps import helper_called
from tiergate.analysis.safety.conditions import conditions_before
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
_COPIES_FROM = r"\b(?:insert\s|create\s+table\s)[^;]*?\bselect\s[^;]*?\bfrom\s+[\"`]?(\w+)"


def is_table_upkeep(file: SourceFile, call: Node, table: str) -> bool:
    table = table.strip('"`').lower()
    return _is_a_migration_step(file, call, table) or _is_rebuilt(file, call, re.escape(table))


def _is_rebuilt(file: SourceFile, call: Node, table: str) -> bool:
    """Say whether the same function fills the table again, or made it only to drop it."""
    function, name = outermost_function(file, call), rf"[\"`]?{table}\b[\"`]?"
    create = rf"\bcreate\s+(?:\w+\s+)?table\s+{name}"
    sql = _texts_in(file, function)
    if re.search(rf"(?s){create}.*\bdrop\s+table\s+(?:if\s+exists\s+)?{name}|{create}\s+as\b", sql):
        return True
    later = (n for n in function.walk() if n.kind is Kind.CALL and n.start > call.start)
    helpers = filter(None, (helper_called(file, other) for other in later))
    texts = chain([sql], (_texts_in(*helper) for helper in helpers))
    return any(re.search(rf"\binto\s+{name}", text) for text in texts)


def _is_a_migration_step(file: SourceFile, call: Node, table: str) -> bool:
    """Say whether a statement changes the schema with others, or runs for one version of it."""
    function = outermost_function(file, call)
    sql = _texts_in(file, function)
    return (
        re.search(_CHANGES_THE_SCHEMA, sql) is not None
        or table in re.findall(_COPIES_FROM, sql)
        or any(_asks_for_a_version(found.test) for found in conditions_before(file, call))
        or _is_a_case_of_a_version(call)
        or says(f"{function.text} {file.path.rpartition('/')[2]}", _MIGRATES)
    )


@remembered
def _texts_in(file: SourceFile, function: Node) -> str:
    """Return a function's strings in lower case, with a semicolon after each."""
    is_text = (Kind.TEXT, Kind.TEMPLATE)
    nodes = function.own() if function is file.scopes.root else function.walk()
    whole = (n for n in nodes if n.kind in is_text and not n.enclosing(Kind.TEMPLATE))
    texts = (" ".join(p.text for p in node.own() if p.kind is Kind.TEXT) for node in whole)
    return ";".join(texts).lower()


def _asks_for_a_version(test: Node) -> bool:
    comparisons = (n for n in test.own() if n.kind is Kind.BINARY and n.text in (*ORDERINGS, "=="))
    return any(map(_names_a_version, comparisons))


def _is_a_case_of_a_version(call: Node) -> bool:
    switch = call.enclosing(Kind.SWITCH)
    return switch is not None and _names_a_version(switch.subject)


def _names_a_version(code: Node) -> bool:
    return any(says(node.text, _VERSION) for node in code.own())
