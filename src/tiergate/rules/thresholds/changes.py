"""The unexplained thresholds that a change adds, and those that it replaces with a name."""

import re
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple

from tiergate.analysis.arithmetic import terms_of, value_of
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import Sides, Unit
from tiergate.analysis.side import SourceFile
from tiergate.analysis.sites import Site, find_sites, pair_sites
from tiergate.errors import UnreadableError
from tiergate.model import Role
from tiergate.rules.thresholds.reasons import is_named
from tiergate.rules.thresholds.steering import Steering, SteeringFinder, is_explained, near_numbers
from tiergate.syntax.tree import Kind, Node

_SETTINGS_FILES = (".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".properties", ".env")
_STEERING = (Kind.BINARY, Kind.CALL)
_ANYWHERE = "in any function"
_SETTING = rb"[:=]\s*-?(\d+(?:\.\d+)?)\b"


class Threshold(NamedTuple):
    what: str
    node: Node


Group = list[Site[Threshold]]  # the numbers that one finding stands for


def new_and_named(comparison: Comparison) -> tuple[list[Group], list[Group]]:
    finder = SteeringFinder()
    steering = find_sites(comparison, _STEERING, finder.at, near_numbers)
    _, gone, new = pair_sites(
        comparison,
        Sides(_numbers(steering.before), _numbers(steering.after)),
        moved=lambda site: (site.fact.what, value_of(site.fact.node)),
        edited=_without_numbers,
    )
    return _by_subject(_once_each(_bare(new))), _now_named(comparison, finder, _bare(gone))


def _numbers(sites: list[Site[Steering]]) -> list[Site[Threshold]]:
    return [
        Site(file, node, unit, Threshold(steering.what, number))
        for file, node, unit, steering in sites
        for number in steering.numbers
    ]


def _bare(sites: list[Site[Threshold]]) -> list[Site[Threshold]]:
    return [site for site in sites if not is_explained(site.file, site.node, site.fact.node)]


def _once_each(sites: list[Site[Threshold]]) -> list[Site[Threshold]]:
    """A number that a function uses several times is one threshold, and needs one name."""
    first: dict[Hashable, Site[Threshold]] = {}
    for site in sites:
        first.setdefault((site.file, site.unit, site.fact.what, value_of(site.fact.node)), site)
    return list(first.values())


def _by_subject(sites: list[Site[Threshold]]) -> list[Group]:
    """The numbers that a function compares one value with make one scale."""
    groups: dict[Hashable, Group] = {}
    for site in sites:
        function = site.node.enclosing(Kind.FUNCTION) if site.fact.what == "threshold" else None
        key = (function or site.fact.node, frozenset(_subjects(site.file, site.node)))
        groups.setdefault(key, []).append(site)
    return list(groups.values())


def _without_numbers(site: Site[Threshold]) -> tuple[str, ...]:
    """Identify a site without its numbers, so that changing only a value is not a new finding."""
    return tuple(node.text for node in site.node.own() if node.kind is not Kind.NUMBER)


def _now_named(
    comparison: Comparison, finder: SteeringFinder, gone: list[Site[Threshold]]
) -> list[Group]:
    """Group by function the numbers whose code is still there, with a name in their place."""
    if not gone:
        return []
    functions = comparison.functions
    before, after = (
        Counter(
            (place, subject)
            for site in side
            if site.fact.is_named
            for subject in _subjects(site.file, site.node)
            for place in (functions.key(site.unit), _ANYWHERE)
        )
        for side in find_sites(comparison, _STEERING, finder.at)
    )
    by_name = after - before
    values = _values_given_a_name(comparison) | _values_in_settings(comparison)
    by_function: dict[Hashable, Group] = {}
    for site in gone:
        function, is_defined = functions.key(site.unit), value_of(site.fact.node) in values
        place = _ANYWHERE if is_defined else function
        is_replaced = any(by_name[place, subject] for subject in _subjects(site.file, site.node))
        if is_replaced or (is_defined and _gains_a_name(site.unit, functions.twin(site.unit))):
            by_function.setdefault(function, []).append(site)
    return list(by_function.values())


def _subjects(file: SourceFile, steering: Node) -> set[str]:
    """What is compared, or the call that waits."""
    if steering.kind is Kind.CALL:
        return {steering.method}
    terms = (term for side in steering.children for term in terms_of(side))
    return {file.text(term) for term in terms if term.kind is not Kind.NUMBER}


def _gains_a_name(old: Unit | None, now: Unit | None) -> bool:
    if not (old and old.node and now and now.node):
        return False
    naming = (Kind.NAME, Kind.MEMBER, Kind.PAIR)
    had, has = ({n.text for n in body.walk() if n.kind in naming} for body in (old.node, now.node))
    return bool(has - had)


def _values_given_a_name(comparison: Comparison) -> set[float | None]:
    before, after = (
        Counter(
            value_of(node)
            for file, code in side
            for node in near_numbers(file, code)
            if node.kind is Kind.NUMBER and is_named(node)
        )
        for side in comparison.touched_code
    )
    return set(after - before)


def _values_in_settings(comparison: Comparison) -> set[float | None]:
    """The numbers that the change writes into files of settings."""
    values: set[float | None] = set()
    for file, role in comparison.roles.items():
        if role is Role.OTHER and file.new_path and file.new_path.endswith(_SETTINGS_FILES):
            with suppress(UnreadableError):
                lines = (comparison.change.after.read(file.new_path) or b"").split(b"\n")
                added = (lines[hunk.added.start - 1 : hunk.added.stop - 1] for hunk in file.hunks)
                text = b"\n".join(line for run in added for line in run)
                values.update(map(float, re.findall(_SETTING, text)))
    return values
