"""Finds the logging and debugger statements on given lines of a syntax tree."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from tiergate.languages.log_calls import LogCalls
from tiergate.languages.parsing import Parsed

_LONGEST_HEAD_BYTES = 300
_NOT_STATEMENTS = ("call", "assignment", "argument", "parameter", "method", "binary", "pair")


def count_lines(parsed: Parsed, rows: Sequence[int], patterns: Sequence[str]) -> tuple[int, int]:
    """Of the sorted `rows`, count those that are logging, and those that are code of any kind."""
    calls = parsed.language.description.log_calls()
    lines = parsed.source.split(b"\n")
    code: set[int] = set()
    logging: set[int] = set()
    embedded_bytes: Counter[int] = Counter()
    for node, logs in _pieces(parsed, rows, calls, patterns):
        (first, column), (last, end_column) = node.start_point, node.end_point
        spanned = range(first, last + 1 if end_column or last == first else last)
        code.update(spanned)
        if logs and (last > first or not lines[first][:column].strip()):
            logging.update(spanned)
        elif logs:
            embedded_bytes[first] += node.end_byte - node.start_byte
    # `if (x) console.log(x)` is a line of logging; a call that only passes a logger on is not.
    logging.update(r for r, size in embedded_bytes.items() if 2 * size > len(lines[r].strip()))
    added_code = [row for row in rows if row in code and lines[row].strip()]
    return len(logging.intersection(added_code)), len(added_code)


def _pieces(
    parsed: Parsed, rows: Sequence[int], calls: LogCalls, patterns: Sequence[str]
) -> Iterator[tuple[Node, bool]]:
    """Yield the logging statements and the other tokens on the rows, each with whether it logs."""
    pending = [parsed.tree.root_node]
    while pending:
        node = pending.pop()
        at = bisect_left(rows, node.start_point.row)
        if at == len(rows) or rows[at] > node.end_point.row or _is_inert(node, parsed, calls):
            continue
        is_new = rows[at] == node.start_point.row  # editing an old call's arguments adds none
        if is_new and _logs(node, parsed.source, calls, patterns):
            yield node, True
        elif node.child_count and node.type != "string_content":
            pending += node.children
        else:
            yield node, False


def _is_inert(node: Node, parsed: Parsed, calls: LogCalls) -> bool:
    """Comments and docstrings are not code, and importing a logger counts for neither side."""
    if node.type in calls.imports:
        text = parsed.source[node.start_byte : node.end_byte].lower()
        return any(hint in text for hint in calls.hints)
    if node.type == "expression_statement":
        return node.child_count == 1 and node.children[0].type == "string"
    return node.type.endswith("comment") or node.type == "php_tag"


def _logs(node: Node, source: bytes, calls: LogCalls, patterns: Sequence[str]) -> bool:
    if node.type in calls.calls:
        head = _head(node, source, calls)
        return any(re.fullmatch(pattern, head) for pattern in calls.heads) or any(
            re.search(pattern, text) for pattern in patterns for text in (head, head.rstrip("("))
        )
    if node.type == "identifier" and source[node.start_byte : node.end_byte] in calls.bare_names:
        return node.parent is not None and not any(k in node.parent.type for k in _NOT_STATEMENTS)
    return node.type in calls.statements


def _head(call: Node, source: bytes, calls: LogCalls) -> str:
    arguments = next((child for child in call.children if child.type in calls.arguments), None)
    end = arguments.start_byte if arguments else call.end_byte
    if end - call.start_byte > _LONGEST_HEAD_BYTES:
        return ""
    head = b"".join(source[call.start_byte : end].split()).decode(errors="replace")
    return f"{head}(" if arguments else head
