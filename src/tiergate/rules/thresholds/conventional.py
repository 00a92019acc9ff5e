"""Numbers in comparisons that are not thresholds, because something else fixes their value.

What the code does with the compared value decides. Its name counts only beside a number that is
itself typical, such as 404 beside `status`.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from tiergate.analysis.arithmetic import is_constant, is_operation, terms_of, value_of
from tiergate.analysis.side import SourceFile
from tiergate.analysis.uses import verb_of
from tiergate.analysis.words import (
    CHARACTER_WORDS,
    LENGTH_WORDS,
    NATURAL_BOUNDS,
    QUANTITY_WORDS,
    SPLITS_TEXT,
    STATUS_WORDS,
    VERSION_SUFFIXES,
    VERSION_WORDS,
    words_of,
)
from tiergate.languages.idioms import Verb
from tiergate.rules.thresholds.survey import Survey
from tiergate.syntax.tree import Kind, Node

UNITS = (7, 8, 24, 60, 100, 180, 365, 1000, 1024, 3600, 86400, 60_000, 10**6, 2**20, 10**9)
_LIMITS_OF_TYPES = frozenset(
    2**bits - less for bits in (7, 8, 15, 16, 31, 32, 53, 63, 64) for less in (0, 1)
)
_STATUSES = range(100, 601)
_STATUS_BOUNDS = frozenset({199, 200, 299, 300, 399, 400, 499, 500, 599, 600})
_WELL_KNOWN_STATUSES = frozenset({204, 301, 302, 304, 401, 403, 404, 408, 429, 502, 503, 504})
_WIDTHS_OF_STATUS_RANGES = (99, 100, 101, 200)
_ERROR_STATUSES = (400, 500)
_CONTROL_BOUNDS = (31, 32, 126)
_CHARACTER_RANGES = (
    *((48, 57), (65, 90), (97, 122), (65, 70), (97, 102)),  # digits, letters, hex digits
    *((47, 58), (64, 91), (96, 123)),  # the same, with the ends left out
    *((32, 126), (32, 127), (31, 127), (33, 126)),  # what can be printed
)
_WHOLE_IN_PERCENT = 100
_MAX_OFFSET = 16
_MAX_ARITY = 8
_MAX_STEPS = 6


class Compared:
    """The side of an ordering comparison that is not constant, and what is known about it."""

    def __init__(self, file: SourceFile, comparison: Node, survey: Survey) -> None:
        self._file = file
        self._comparison = comparison
        self._survey = survey
        self._numbers = file.blob.vocabulary.numbers
        self._terms = [
            term
            for side in comparison.children
            for term in terms_of(side)
            if term.kind is not Kind.NUMBER
        ]
        self._is_plain = len(self._terms) == 1 and any(map(is_constant, comparison.children))

    def explains(self, number: Node) -> bool:
        value = value_of(number) or 0.0
        if value in _LIMITS_OF_TYPES or self._is_version() or self._ends_its_range(value):
            return True
        if value in UNITS and value in self._survey.divisors:
            return True
        if value <= _MAX_OFFSET and value.is_integer() and self._is_offset(number):
            return True
        if measured := self._measured:
            return self._guards_an_index(measured, value) or self._is_arity(value)
        return self._is_character(value) or self._is_status(value) or self._counts_arguments()

    @cached_property
    def _sources(self) -> list[Node]:
        """The names, fields and calls that give the compared value."""
        return [source for term in self._terms for source in _sources_of(self._file, term)]

    @cached_property
    def _last_words(self) -> set[str]:
        """Of the value's own name, and of the field or call that gave it."""
        given = [value for term in self._terms for value in (term, *_values_of(self._file, term))]
        return {word for node in given for word in words_of(_name_of(node))[-1:]}

    @cached_property
    def _peers(self) -> set[float]:
        """Every number that the function compares the same value with."""
        texts = {self._file.text(term) for term in self._terms}
        return {value for text in texts for value in self._survey.compared.get(text, ())}

    @cached_property
    def _measured(self) -> Node | None:
        """What the compared value is the length of."""
        for term in self._terms:
            for node in (term, *_values_of(self._file, term)):
                if _is_length(self._file, node):
                    inner = node.owner if node.kind is Kind.MEMBER else node.receiver
                    return inner or node.last
        return None

    def _ends_its_range(self, value: float) -> bool:
        """An hour is below 24, and a percentage lies between 0 and 100."""
        if not self._is_plain or self._measured:
            return False
        is_a_percentage = value == _WHOLE_IN_PERCENT and self._peers == {0, value}
        return is_a_percentage or any(value in NATURAL_BOUNDS.get(w, ()) for w in self._last_words)

    def _is_version(self) -> bool:
        return not self._measured and any(map(self._names_a_version, self._sources))

    def _names_a_version(self, node: Node) -> bool:
        owner = self._file.text(node.owner) if node.kind is Kind.MEMBER else ""
        words = [word for word in words_of(_name_of(node)) if word not in VERSION_SUFFIXES]
        return owner in self._numbers.versions or not VERSION_WORDS.isdisjoint(words[-1:])

    def _is_status(self, value: float) -> bool:
        if not (self._is_plain and value in _STATUSES):
            return False
        if not self._last_words.isdisjoint(STATUS_WORDS):
            return True
        if not self._last_words.isdisjoint(QUANTITY_WORDS) or self._is_worked_out():
            return False
        if not self._peers <= _STATUS_BOUNDS | _WELL_KNOWN_STATUSES:
            return False
        is_a_range = any(abs(peer - value) in _WIDTHS_OF_STATUS_RANGES for peer in self._peers)
        finds_errors = value in _ERROR_STATUSES and self._starts_at_the_number()
        return is_a_range or finds_errors or bool(self._peers & _WELL_KNOWN_STATUSES)

    def _starts_at_the_number(self) -> bool:
        """`x >= n` or `x < n`, which divide below n, and not `x > n`."""
        is_reversed = is_constant(self._comparison.left)
        return self._comparison.text in (("<=", ">") if is_reversed else (">=", "<"))

    def _is_worked_out(self) -> bool:
        term = self._terms[0]
        is_in_arithmetic = term not in self._comparison.children
        values = _values_of(self._file, term)
        return is_in_arithmetic or any(is_operation(value, "+", "-", "*", "/") for value in values)

    def _is_character(self, value: float) -> bool:
        numbers = self._numbers
        if any(n.is_callee and n.text in numbers.character_codes for n in self._sources):
            return True
        if any(self._declared_type(term) in numbers.character_types for term in self._terms):
            return True
        if any(value in pair and self._peers >= set(pair) for pair in _CHARACTER_RANGES):
            return True
        return value in _CONTROL_BOUNDS and not self._last_words.isdisjoint(CHARACTER_WORDS)

    def _declared_type(self, term: Node) -> str:
        variable = self._file.scopes.variable(term)
        bindings = self._file.scopes.declared(variable.scope).get(term.text, ()) if variable else ()
        return next((b.at.text for b in bindings if b.at.kind is Kind.PARAMETER), "")

    def _counts_arguments(self) -> bool:
        return any(node.text in self._numbers.argument_lists for node in self._sources)

    def _is_arity(self, value: float) -> bool:
        """A few items are expected: arguments, the fields of a text, or one of several counts."""
        counts = self._peers - {0}
        is_one_of_few = len(counts) > 1 and max(counts) <= _MAX_ARITY
        are_fields = any(node.is_callee and node.text in SPLITS_TEXT for node in self._sources)
        is_indexed = self._measured and self._survey.positions_in(self._measured).items
        return value <= _MAX_ARITY and bool(
            is_one_of_few or self._counts_arguments() or (are_fields and is_indexed)
        )

    def _is_offset(self, number: Node) -> bool:
        """`pos + 4 > end`, where `pos` is an index."""
        is_summed = any(is_operation(term.parent, "+", "-") for term in (number, *self._terms))
        return is_summed and any(self._file.text(t) in self._survey.indexes for t in self._terms)

    def _guards_an_index(self, measured: Node, value: float) -> bool:
        """Say whether what is measured is indexed, sliced or unpacked about that far."""
        items, cuts = self._survey.positions_in(measured)
        near = (value - 1, value, value + 1)
        truncates = value > _MAX_OFFSET and not self._starts_at_the_number()
        return not items.isdisjoint(near) or not (truncates or cuts.isdisjoint(near))


def _values_of(file: SourceFile, node: Node) -> list[Node]:
    variable = file.scopes.variable(node) if node.kind is Kind.NAME else None
    bindings = file.scopes.declared(variable.scope).get(node.text, ()) if variable else ()
    return [binding.value for binding in bindings[:_MAX_STEPS] if binding.value]


def _sources_of(file: SourceFile, term: Node, steps: int = _MAX_STEPS) -> Iterator[Node]:
    yield term
    if term.kind is Kind.MEMBER and not (term.is_callee or _is_length(file, term)):
        inner = []  # A field's value does not come from its owner's.
    elif term.kind in (Kind.MEMBER, Kind.INDEX):
        inner = [term.owner]
    elif term.kind is Kind.CALL:
        is_conversion = term.receiver is None or _is_length(file, term)
        inner = [term.callee, *term.arguments[:1]] if is_conversion else [term.callee]
    else:
        inner = _values_of(file, term)[:1]
    for node in inner if steps else ():
        yield from _sources_of(file, node, steps - 1)


def _name_of(node: Node) -> str:
    if node.kind is Kind.INDEX:
        return node.index.text if node.index.kind is Kind.TEXT else ""
    return node.method if node.kind is Kind.CALL else node.text


def _is_length(file: SourceFile, node: Node) -> bool:
    if node.kind not in (Kind.CALL, Kind.MEMBER):
        return False
    return verb_of(file, node) is Verb.MEASURE or _name_of(node) in LENGTH_WORDS
