"""Places in the touched code, and which of them the change brought, kept or took away."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, NamedTuple, TypeVar

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import Sides, Unit, pair_off
from tiergate.analysis.side import SourceFile
from tiergate.analysis.touched import TouchedCode
from tiergate.syntax.tree import Kind, Node

_Fact = TypeVar("_Fact")


class Site(NamedTuple, Generic[_Fact]):
    file: SourceFile
    node: Node
    unit: Unit | None  # None outside any function
    fact: _Fact


class SiteChanges(NamedTuple, Generic[_Fact]):
    kept: list[Sides[Site[_Fact]]]
    gone: list[Site[_Fact]]
    new: list[Site[_Fact]]


def shape_of(node: Node) -> Hashable:
    """Return a key for code that leaves out its variables, and so survives a rename or a move."""
    return tuple(
        (part.kind, part.text)
        for part in node.own()
        if part.kind is not Kind.NAME and (part.kind is not Kind.MEMBER or part.is_callee)
    )


def find_sites(
    comparison: Comparison,
    kinds: Iterable[Kind],
    find: Callable[[SourceFile, Node], Iterable[_Fact]],
    narrow: Callable[[SourceFile, TouchedCode], Iterable[Node]] = lambda file, code: code,
) -> Sides[list[Site[_Fact]]]:
    """Ask `find` about each touched node of the given kinds, on both sides.

    `narrow` may leave out code that can hold no site, which then need not be lowered.
    """
    wanted, functions = set(kinds), comparison.functions
    before, after = (
        [
            Site(file, node, functions.unit_at(file, node.line), fact)
            for file, code in side
            for node in narrow(file, code)
            if node.kind in wanted
            for fact in find(file, node)
        ]
        for side in comparison.touched_code
    )
    return Sides(before, after)


def pair_sites(
    comparison: Comparison,
    sites: Sides[list[Site[_Fact]]],
    moved: Callable[[Site[_Fact]], Hashable],
    edited: Callable[[Site[_Fact]], Hashable],
) -> SiteChanges[_Fact]:
    """Follow sites across the change.

    Two are the same if `moved` gives equal keys, wherever they are, or if `edited` does and they
    are in one function. What a vanished function held may turn up any number of times, inlined;
    so may what a function held that is now defined twice, as for two platforms.
    """
    functions = comparison.functions
    kept, gone, new = pair_off(
        *sites,
        lambda site: (functions.key(site.unit), shape_of(site.node), moved(site)),
        lambda site: (shape_of(site.node), moved(site)),
        lambda site: (functions.key(site.unit), moved(site)),
        lambda site: (functions.key(site.unit), edited(site)),
        moved,
    )
    vanished = set(functions.gone)
    inlined = {moved(site) for site in sites.before if site.unit in vanished}
    held = {
        (site.file.path, site.unit.function.name, moved(site)) for site in sites.before if site.unit
    }

    def is_old(site: Site[_Fact]) -> bool:
        unit = site.unit
        is_variant = unit and unit.function.name and not functions.twin(unit)
        return moved(site) in inlined or bool(
            unit and is_variant and (site.file.path, unit.function.name, moved(site)) in held
        )

    return SiteChanges(kept, gone, [site for site in new if not is_old(site)])
