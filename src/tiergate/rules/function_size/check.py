"""The findings of R7."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at, quoted
from tiergate.analysis.identity import Unit
from tiergate.analysis.line_kinds import chain_of
from tiergate.analysis.lines import written
from tiergate.analysis.scripts import is_maintenance_script
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding
from tiergate.rules.function_size.concerns import concerns_of
from tiergate.rules.function_size.size import Size
from tiergate.syntax.tree import Kind

_INHERITED = 0.6


class _Excess(NamedTuple):
    """How a function is oversized."""

    size: Size
    limit: float
    concerns: list[str]  # empty unless they are why the lower limit applies


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    sizes = _Sizes(comparison, rule)
    reported: list[tuple[Unit, Finding]] = []
    for unit in comparison.functions.touched.after:
        found = sizes.judge(unit)
        if found and not any(_covers(*outer, unit, found) for outer in reported):
            reported.append((unit, found))
            yield found
    for old in sizes.long_before:
        yield from sizes.split(old)


class _Sizes:
    def __init__(self, comparison: Comparison, rule: Rule) -> None:
        self._functions, self._config, self._rule = comparison.functions, comparison.config, rule
        self._new_and_has = "has" if comparison.is_audit else "is new and has"
        self._size, self._excess = cache(Size), cache(self._find_excess)
        # To measure one exactly takes its tree, so that waits until the answer matters.
        self.long_before = list(filter(self._may_exceed, self._functions.touched.before))

    def judge(self, unit: Unit) -> Finding | None:
        twin = self._functions.twin(unit)
        excess = None if twin and _tokens(twin) == _tokens(unit) else self._excess(unit)
        if excess is None:
            return None
        earlier = self._earlier_self(unit)
        if earlier is None:
            return self._finding(unit, excess, self._new_and_has, Effect.VIOLATED)
        size, limits, before = excess.size, self._limits(unit), self._size(earlier)
        growth = _growth(earlier, before, unit, size)
        was = size.lines - growth
        gains_a_concern = bool(excess.concerns) and not self._mixes(earlier)
        if growth <= 0 and not gains_a_concern:
            return None
        verb = f"grows from {was} to" if growth > 0 else "has"
        if gains_a_concern or was <= excess.limit:
            allowed = limits["borderline_growth"]
        else:
            allowed = 0 if self._config.strict else limits["max_growth"]
        passes = _multiples(was, excess.limit) < _multiples(size.lines, excess.limit)
        if growth <= allowed and not (passes or gains_a_concern):
            return self._finding(unit, excess, verb, Effect.NOTE)
        return self._finding(unit, excess, verb, Effect.VIOLATED, is_small_step=growth <= allowed)

    def split(self, old: Unit) -> Iterator[Finding]:
        heirs = [*filter(None, [self._functions.twin(old)]), *self._functions.parts_of(old)]
        if len(heirs) > 1 and self._excess(old) and not any(map(self._excess, heirs)):
            first, lines = heirs[0], old.function.lines
            message = f"{_name(old)} had {lines} code lines and is split into {len(heirs)} parts"
            added = max(0, sum(heir.function.own_lines for heir in heirs) - old.function.own_lines)
            yield at(
                self._rule, Effect.IMPROVED, first.file, first.function.line, message, amount=added
            )

    def _finding(
        self, unit: Unit, excess: _Excess, verb: str, effect: Effect, is_small_step: bool = False
    ) -> Finding:
        size, function = excess.size, unit.function
        message = (
            f"{_name(unit)} {verb} {size.lines} {'code ' * (size.lines == size.code_lines)}lines"
        )
        if excess.concerns:
            message += f" and mixes {', '.join(excess.concerns)}"
        message += f"; the limit{' for such a mix' * bool(excess.concerns)} is {excess.limit:g}"
        if size.lines != size.code_lines:
            message += f" (of its {size.code_lines} code lines, {size.explanation()})"
        excuse = "" if effect is Effect.NOTE or self._config.strict else _excuse(unit, size)
        return at(
            self._rule,
            effect,
            unit.file,
            function.line,
            message + excuse,
            end_line=function.end_line,
            amount=size.lines,
            borderline=is_small_step or bool(excuse),
        )

    def _earlier_self(self, unit: Unit) -> Unit | None:
        """Its twin; or an oversized function that it was cut from, or that was inlined into it."""
        twin = self._functions.twin(unit)
        for old in () if twin and self._excess(twin) else self.long_before:
            rest = self._functions.twin(old)
            gave_way = (
                rest is None or rest.function.lines <= old.function.lines - unit.function.lines / 2
            )
            is_namesake = not (rest or twin) and old.function.name == unit.function.name != ""
            needed = _INHERITED / 2 if is_namesake else _INHERITED  # It may move and be reworked.
            is_source = gave_way and max(old.share_in(unit), unit.share_in(old)) >= needed
            if is_source and self._excess(old):
                return old
        return twin

    def _limits(self, unit: Unit) -> Mapping[str, float]:
        return self._config.rule_at(self._rule.code, unit.file.path).thresholds

    def _may_exceed(self, unit: Unit) -> bool:
        limits = self._limits(unit)
        return unit.function.lines > min(limits["max_lines"], limits["max_mixed_lines"])

    def _find_excess(self, unit: Unit) -> _Excess | None:
        """The outline's count is never too low, so most functions need no closer look."""
        limits, most = self._limits(unit), unit.function.lines
        if most <= limits["max_lines"] and not (
            most > limits["max_mixed_lines"] and self._mixes(unit, with_callbacks=True)
        ):
            return None
        size = self._size(unit)
        if size.lines > limits["max_lines"]:
            return _Excess(size, limits["max_lines"], [])
        if size.lines > limits["max_mixed_lines"] and (concerns := self._mixes(unit)):
            return _Excess(size, limits["max_mixed_lines"], concerns)
        return None

    def _mixes(self, unit: Unit, with_callbacks: bool = False) -> list[str]:
        """Return the concerns of a function if they are too many."""
        concerns = concerns_of(unit, with_callbacks or not self._size(unit).is_wrapper)
        return concerns if len(concerns) > self._limits(unit)["max_concerns"] else []


def _tokens(unit: Unit) -> bytes:
    return unit.file.outline.tokens[unit.function.tokens].tobytes()


def _excuse(unit: Unit, size: Size) -> str:
    if size.is_flat_dispatch:
        return ", but it is mostly a flat list of short cases"
    is_a_script = is_maintenance_script(unit.file.side, unit.file.path)
    return ", but it is in a maintenance script" * is_a_script


def _growth(old: Unit, before: Size, new: Unit, after: Size) -> int:
    """Measure both sides alike, so that ceasing to be a wrapper is no growth in itself."""
    lines = after.own - before.own if after.is_wrapper else after.whole - before.whole
    spans = ([range(u.function.line, u.function.end_line + 1)] for u in (old, new))
    return min(lines, written(old.file, new.file, *spans)) if lines > 0 else lines


def _multiples(lines: int, limit: float) -> float:
    """Count the multiples of the limit that a size is over."""
    return (lines - 1) // max(1, limit)


def _covers(outer: Unit, found: Finding, inner: Unit, inner_found: Finding) -> bool:
    """A function inside a reported one is the same problem, unless it is the graver one."""
    holds = outer.function.start_byte <= inner.function.start_byte < outer.function.end_byte
    return outer.file is inner.file and holds and _gravity(found) >= _gravity(inner_found)


def _gravity(found: Finding) -> tuple[bool, bool]:
    return found.effect is Effect.VIOLATED, not found.borderline


def _name(unit: Unit) -> str:
    """A function with no name is known by the call that it is passed to, or by what holds it."""
    call = unit.node.parent if unit.node and not unit.function.name else None
    if call is None:
        return unit.function.name or "a function"
    if call.kind is not Kind.CALL or not call.method:
        outer = (node.text for node in call.ancestors() if node.kind is Kind.FUNCTION)
        return next((f"a function in {name}" for name in outer if name), "a function")
    for link in reversed(list(chain_of(call))):  # `command("build").option("-v").action(...)`
        if link.arguments and link.arguments[0].kind is Kind.TEXT:
            return f"the function of {quoted(f'{link.method}({link.arguments[0].text!r})')}"
    holder = next((node for node in call.ancestors() if node.kind is not Kind.CALL), call)
    if holder.kind is Kind.DECLARE and holder.target.kind is Kind.NAME:  # `Row = memo(...)`
        return f"the function of {holder.target.text}"
    return f"the function passed to {quoted(call.method)}"
