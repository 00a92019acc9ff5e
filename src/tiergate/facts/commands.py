"""The text of a command or a query as it is put together, with holes where values go in."""

from __future__ import annotations

import re
from typing import NamedTuple

from tiergate.facts.side import SourceFile
from tiergate.facts.words import word_set
from tiergate.languages.code import Kind, Node

HOLE = "\0"
_FORMATTING = word_set("format formatted Sprintf sprintf")
_WRAPPING = word_set(
    "text dedent strip trim squish freeze split to_string as_str to_owned asList of SQL sql raw"
)
_JOINING = word_set("join Join implode")
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-\d.]*[sdvqr]|\{\w*\}")
_MAX_DEPTH = 6

Piece = str | Node


class Command(NamedTuple):
    text: str  # HOLE stands for each value
    values: tuple[Node, ...]

    def values_in(self, start: int, end: int) -> tuple[Node, ...]:
        first = self.text.count(HOLE, 0, start)
        return self.values[first : first + self.text.count(HOLE, start, end)]


def spell(file: SourceFile, nodes: list[Node]) -> Command:
    """Spell the nodes as one line, with a space between each and the next."""
    pieces = _spaced(file, nodes, 0)
    text = "".join(p.replace(HOLE, " ") if isinstance(p, str) else HOLE for p in pieces)
    return Command(text, tuple(piece for piece in pieces if not isinstance(piece, str)))


def _spaced(file: SourceFile, nodes: list[Node], depth: int) -> list[Piece]:
    return [piece for node in nodes for piece in (" ", *_pieces(file, node, depth))][1:]


def _pieces(file: SourceFile, node: Node, depth: int) -> list[Piece]:
    kind, children = node.kind, node.children
    if kind in (Kind.TEXT, Kind.NUMBER):
        return [node.text]
    if kind is Kind.LIST:
        return _spaced(file, children, depth)
    if kind is Kind.TEMPLATE or (kind is Kind.BINARY and node.text == "+"):
        gap = [" "] if Kind.LIST in (child.kind for child in children) else []
        return [piece for child in children for piece in (*_pieces(file, child, depth), *gap)]
    if kind is Kind.BINARY and node.text == "%":
        values = children[1].children if children[1].kind is Kind.LIST else children[1:]
        return _filled(file, children[0], values, depth) or [node]
    if kind is Kind.CALL:
        return _of_call(file, node, depth) or [node]
    variable = file.scopes.variable(node) if depth < _MAX_DEPTH else None
    bindings = file.scopes.bindings(variable) if variable else []
    if bindings and all(
        b.value and not b.keys and b.at.kind is not Kind.PARAMETER and b.at.text != "in"
        for b in bindings
    ):
        spelled = _spaced(file, [binding.value for binding in bindings if binding.value], depth + 2)
        if any(isinstance(piece, str) and piece.strip() for piece in spelled):
            return spelled + _appended(file, node, depth + 2)
    return [node]


def _appended(file: SourceFile, name: Node, depth: int) -> list[Piece]:
    variable = file.scopes.variable(name)
    calls = [
        mention.parent.parent
        for mention in (file.scopes.mentions(variable) if variable else ())
        if mention.parent and mention.parent.parent and mention.parent.is_callee
        if mention.parent.text in ("append", "extend", "push", "add")
    ]
    return [piece for call in calls for piece in (" ", *_spaced(file, call.arguments, depth))]


def _of_call(file: SourceFile, call: Node, depth: int) -> list[Piece]:
    operands = [*([call.receiver] if call.receiver else []), *call.arguments]
    if call.method in _FORMATTING:
        for position in range(min(2, len(operands))):
            if filled := _filled(file, operands[position], operands[position + 1 :], depth):
                return filled
    elif call.method in _WRAPPING or call.method in _JOINING:
        wanted = (Kind.LIST,) if call.method in _JOINING else (Kind.TEXT, Kind.TEMPLATE, Kind.CALL)
        if any(operand.kind in wanted for operand in operands):
            return _spaced(
                file, [o for o in operands if o.kind in wanted or o in call.arguments], depth
            )
    return []


def _filled(file: SourceFile, template: Node, values: list[Node], depth: int) -> list[Piece]:
    written = _pieces(file, template, depth)
    if len(written) != 1 or not isinstance(written[0], str):
        return []
    first, *rest = _PLACEHOLDER.split(written[0])
    pieces: list[Piece] = [first]
    for mark, text, value in zip(_PLACEHOLDER.findall(written[0]), rest, values, strict=False):
        is_number = mark.endswith("d")
        pieces += ["0", text] if is_number else [*_pieces(file, value, depth), text]
    return pieces
