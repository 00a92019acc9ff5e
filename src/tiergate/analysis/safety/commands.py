"""The text of a command or a query as it is put together, with holes where values go in."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tiergate.analysis.calls import called
from tiergate.analysis.flow.library import appending_calls, builds_text
from tiergate.analysis.flow.steps import always_runs_before, reaching
from tiergate.analysis.scopes import Binding
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import (
    APPENDS,
    JOINS_TEXT,
    KEEPS_TEXT,
    MAKES_A_LIST,
    WRITES_TEXT,
    words_of,
)
from tiergate.syntax.tree import Kind, Node

HOLE = "\0"
NEXT_ARGUMENT = "\x1f"  # white space to a pattern, yet unlike a space within an argument
SHELL = r"(?i)(?:.*[/\\])?(?:(?:ba|z|da|k)?sh|cmd|powershell|pwsh)(?:\.exe)?"
SCRIPT_FLAG = r"(?i)-[a-z]{0,3}c|/c|-command"

_PLACEHOLDER = r"(%(?:\(\w+\))?[-\d.]*[sdvqr]|\{\w*\})"
_MAX_VARIABLES = 24
_TEXTS = (Kind.TEXT, Kind.TEMPLATE)


class Command(NamedTuple):
    text: str = ""  # HOLE stands for each value
    values: tuple[Node, ...] = ()

    def part(self, start: int, end: int) -> Command:
        first, text = self.text.count(HOLE, 0, start), self.text[start:end]
        return Command(text, self.values[first : first + text.count(HOLE)])

    def parts(self, pattern: str) -> list[Command]:
        return [self.part(*found.span()) for found in re.finditer(pattern, self.text)]

    def filled(self, fillings: Iterable[Command]) -> Command:
        """Put a command in each hole."""
        texts = [Command(text) for text in self.text.split(HOLE)]
        pairs = zip(fillings, texts[1:], strict=True)
        return joined([texts[0], *(piece for pair in pairs for piece in pair)])


def hole(value: Node) -> Command:
    return Command(HOLE, (value,))


def joined(commands: Sequence[Command], gap: str = "") -> Command:
    values = tuple(value for command in commands for value in command.values)
    return Command(gap.join(command.text for command in commands), values)


def spell(file: SourceFile, arguments: Sequence[Node]) -> Command:
    return _Speller(file).each(arguments, NEXT_ARGUMENT)


class _Speller:
    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self.variables_left = _MAX_VARIABLES

    def each(self, nodes: Sequence[Node], gap: str) -> Command:
        return joined([self.spell(node) for node in nodes], gap)

    def spell(self, node: Node) -> Command:
        kind, children = node.kind, node.children
        if kind in (Kind.TEXT, Kind.NUMBER):
            return Command(node.text.replace(HOLE, " "))
        if kind is Kind.LIST:
            return self.each(children, NEXT_ARGUMENT)
        if kind is Kind.TEMPLATE or (kind is Kind.BINARY and node.text == "+"):
            joins_lists = any(child.kind is Kind.LIST for child in children)
            return self.each(children, NEXT_ARGUMENT * joins_lists)
        if kind is Kind.BINARY and node.text == "%":
            is_several = node.right.kind in (Kind.LIST, Kind.DICT)
            values = node.right.children if is_several else [node.right]
            return self.formatted(node.left, values) or hole(node)
        if kind is Kind.IF and all(branch.kind is Kind.LIST for branch in node.branches):
            return self.each(node.branches, NEXT_ARGUMENT)
        if builds_text(node):
            return self.each([a for a in node.arguments if a.kind is not Kind.NUMBER], "")
        spelled = self.call(node) if kind is Kind.CALL else self.variable(node)
        return spelled if spelled and _reads_as_a_command(spelled) else hole(node)

    def call(self, call: Node) -> Command | None:
        owner = call.receiver if call.receiver and not self.is_module(call.receiver) else None
        operands = [owner, *call.arguments] if owner else call.arguments
        last_word = "".join(words_of(call.method)[-1:])
        if not operands:
            return Command() if last_word in MAKES_A_LIST else None
        if called(self.file, call) in self.file.blob.vocabulary.formatting:
            return self.formatted(operands[0], operands[1:])
        if last_word in JOINS_TEXT and any(o.kind is Kind.TEXT and o.text == " " for o in operands):
            return self.each([o for o in operands if o.kind is not Kind.TEXT], " ")
        if last_word in MAKES_A_LIST or last_word in APPENDS:
            return self.each(operands, "" if _is_on_a_builder(call) else NEXT_ARGUMENT)
        return self.spell(operands[0]) if last_word in KEEPS_TEXT else None

    def is_module(self, owner: Node) -> bool:
        is_name = owner.kind is Kind.NAME
        return is_name and (owner.text in self.file.aliases or not self.file.scopes.variable(owner))

    def formatted(self, template: Node, values: list[Node]) -> Command | None:
        written = self.spell(template)
        if written.values:
            return None
        named = {value.text: value.value for value in values if value.kind is Kind.PAIR}
        waiting = iter(values)
        pieces = [Command(piece) for piece in re.split(_PLACEHOLDER, written.text)]
        for at in range(1, len(pieces), 2):
            mark = pieces[at].text
            value = named.get(mark.removesuffix(")s").strip("{}%(")) or next(waiting, None)
            is_number = mark.endswith("d")
            pieces[at] = self.spell(value) if value and not is_number else Command("0")
        return joined(pieces)

    def variable(self, use: Node) -> Command | None:
        bindings = reaching(self.file, use)
        if not bindings or self.variables_left <= 0 or not all(map(_is_written_out, bindings)):
            return None
        self.variables_left -= 1
        around, pieces = set(use.ancestors()), list[Command]()
        for at, gap, values in self.writes(use, bindings):
            piece = self.each(values, NEXT_ARGUMENT)
            is_option = piece.text.lstrip().startswith("-") and not piece.values
            is_option = is_option and not re.fullmatch(SCRIPT_FLAG, piece.text)
            # An option that is added only on request is a switch of the caller's.
            if not (pieces and is_option and not always_runs_before(at, around)):
                pieces += [Command(gap), piece]
        return joined(pieces[1:])

    def writes(self, use: Node, bindings: list[Binding]) -> Iterator[tuple[Node, str, list[Node]]]:
        """Each value that a variable is given or extended by, after the gap that precedes it."""
        for at, value, _ in bindings:
            is_list = value is not None and value.kind is Kind.LIST
            extends = at.kind is Kind.ASSIGN and at.text != "="
            yield at, NEXT_ARGUMENT * is_list if extends else ";", [value] if value else []
        variable = self.file.scopes.variable(use)
        is_text = any(
            b.value and (b.value.kind in _TEXTS or builds_text(b.value)) for b in bindings
        )
        for call in appending_calls(self.file, variable) if variable else ():
            yield (
                call,
                "" if is_text or call.method in WRITES_TEXT else NEXT_ARGUMENT,
                call.arguments,
            )


def _is_on_a_builder(call: Node) -> bool:
    while call.receiver and call.receiver.kind is Kind.CALL and not builds_text(call):
        call = call.receiver
    return builds_text(call)


def _is_written_out(binding: Binding) -> bool:
    return not (binding.keys or binding.at.kind is Kind.PARAMETER or binding.at.text == "in")


def _reads_as_a_command(spelled: Command) -> bool:
    """A single word with a hole is one value, such as a path, and is checked as a whole."""
    is_several_words = len(spelled.text.split()) > 1
    return is_several_words or (not spelled.values and bool(spelled.text))
