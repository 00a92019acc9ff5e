"""The findings of R7."""

from collections.abc import Iterator, Mapping

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at
from tiergate.analysis.identity import Functions, Unit
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding
from tiergate.rules.function_size.concerns import concerns_of

_INHERITED = 0.6


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    functions = comparison.functions
    was_oversized = [unit for unit in functions.touched.before if _excess(unit, rule)]
    violating: list[Unit] = []
    for unit in functions.touched.after:
        if not _excess(unit, rule) or any(_holds(outer, unit) for outer in violating):
            continue
        limits = _limits(unit, rule)
        allowed_growth = 0 if comparison.config.strict else limits["max_growth"]
        earlier = _earlier_self(functions, unit, was_oversized)
        growth = _growth(earlier, unit) if earlier else unit.function.size
        if earlier in was_oversized and growth <= allowed_growth:
            yield from [_oversized(rule, Effect.NOTE, unit, growth)] if growth > 0 else ()
        elif growth > 0 or unit.function.size <= limits["max_lines"]:
            creeps = earlier not in (None, *was_oversized) and growth <= limits["borderline_growth"]
            violating.append(unit)
            yield _oversized(
                rule, Effect.VIOLATED, unit, growth if earlier else 0, borderline=creeps
            )
    for old in was_oversized:
        yield from _split(rule, functions, old)


def _oversized(
    rule: Rule, effect: Effect, unit: Unit, growth: int, borderline: bool = False
) -> Finding:
    function = unit.function
    rise = f", up {growth}" if growth > 0 else ""
    return at(
        rule,
        effect,
        unit.file,
        function.line,
        f"{_name(unit)} has {function.size} code lines{rise}{_excess(unit, rule)}",
        end_line=function.end_line,
        amount=function.size,
        borderline=borderline,
    )


def _split(rule: Rule, functions: Functions, old: Unit) -> Iterator[Finding]:
    heirs = [*filter(None, [functions.twin(old)]), *functions.parts_of(old)]
    if len(heirs) > 1 and not any(_excess(heir, rule) for heir in heirs):
        message = f"{_name(old)} is split from {old.function.size} lines into {len(heirs)} parts"
        added = max(0, sum(heir.function.own_lines for heir in heirs) - old.function.own_lines)
        yield at(
            rule, Effect.IMPROVED, heirs[0].file, heirs[0].function.line, message, amount=added
        )


def _name(unit: Unit) -> str:
    holder = unit.file.outline.function_at(unit.function.line)
    unnamed = f"a function in {holder.name}" if holder and holder.name else "a function"
    return unit.function.name or unnamed


def _holds(outer: Unit, inner: Unit) -> bool:
    return (
        outer.file is inner.file
        and outer.function.start_byte <= inner.function.start_byte < outer.function.end_byte
    )


def _growth(old: Unit, new: Unit) -> int:
    """Lines gained by layout alone are no growth: every new line brings a token."""
    before, after = old.function, new.function
    is_wrapper = before.is_wrapper or after.is_wrapper
    lines = after.own_lines - before.own_lines if is_wrapper else after.lines - before.lines
    tokens = (after.end_token - after.first_token) - (before.end_token - before.first_token)
    return min(lines, tokens)


def _earlier_self(functions: Functions, unit: Unit, was_oversized: list[Unit]) -> Unit | None:
    """Its twin; or an oversized function that it was cut from, or that was inlined into it."""
    twin = functions.twin(unit)
    for old in () if twin in was_oversized else was_oversized:
        rest = functions.twin(old)
        gave_way = (
            rest is None or rest.function.lines <= old.function.lines - unit.function.lines / 2
        )
        if gave_way and max(old.share_in(unit), unit.share_in(old)) >= _INHERITED:
            return old
    return twin


def _limits(unit: Unit, rule: Rule) -> Mapping[str, float]:
    return unit.file.side.config.rule_at(rule.code, unit.file.path).thresholds


def _excess(unit: Unit, rule: Rule) -> str:
    """Say how a function is over the limit, or return "" if it is not."""
    size, limits = unit.function.size, _limits(unit, rule)
    if size > limits["max_lines"]:
        return f"; the limit is {limits['max_lines']:g}"
    concerns = concerns_of(unit) if size > limits["max_mixed_lines"] else []
    if len(concerns) > limits["max_concerns"]:
        return (
            f" and mixes {', '.join(concerns)}; the limit for that is {limits['max_mixed_lines']:g}"
        )
    return ""
