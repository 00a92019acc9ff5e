"""The findings of R13."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at, quoted
from tiergate.analysis.identity import pair_off
from tiergate.analysis.sites import Site
from tiergate.analysis.uses import verb_of
from tiergate.config.model import Rule
from tiergate.languages.idioms import Verb
from tiergate.model import Effect, Finding, Place
from tiergate.rules.hidden_failures import handlers_to_compare, swallowing
from tiergate.rules.hidden_failures.handlers import Handler
from tiergate.rules.hidden_failures.stubs import new_stubs
from tiergate.syntax.tree import Node

_MAX_APART = 3
_NO_TRACE = "is swallowed without a trace"


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    yield from _handlers(comparison, rule)
    for old, new in new_stubs(comparison.functions):
        function = new.function
        message = f"{function.name} had {old.function.lines} code lines, and is now a stub"
        fix = "Restore its body, or remove it along with its callers."
        place = {"end_line": function.end_line, "symbol": function.name}
        yield at(rule, Effect.VIOLATED, new.file, function.line, message, fix=fix, **place)


def _handlers(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    def function_of(site: Site[Handler]) -> Hashable:
        return comparison.functions.key(site.unit)

    # Silent handlers are paired first, so that old debt is found wherever it went.
    kept, gone, new = pair_off(
        *comparison.once(handlers_to_compare),
        lambda site: (function_of(site), _guarded_calls(site), _manner(site)),
        lambda site: (_guarded_calls(site), _manner(site)),
        lambda site: (function_of(site), _guarded_calls(site)),
        lambda site: (function_of(site), _manner(site)),
        lambda site: (function_of(site), call.method) if (call := _first_call(site)) else None,
    )
    inlined = {_guarded_calls(site) for site in gone if _swallows(site)}
    yield from _new_handlers(rule, [site for site in new if _guarded_calls(site) not in inlined])
    for was, now in kept:
        if _stops_rethrowing(was, now):
            yield _finding(rule, Effect.VIOLATED, now, "was passed on, and is now swallowed")
        elif _hides_a_failure(now, was) and not _swallows(was):
            yield _finding(rule, Effect.VIOLATED, now, _NO_TRACE)
        elif _hides_a_failure(was) and not now.fact.is_silent:
            yield _finding(rule, Effect.IMPROVED, now, "is no longer swallowed")


def _new_handlers(rule: Rule, sites: list[Site[Handler]]) -> Iterator[Finding]:
    """A few are listed apart, so that each can be waived. Many alike in a file are one entry."""
    by_callee = defaultdict(list)
    for site in filter(_hides_a_failure, sites):
        by_callee[site.file, _source_of(site) if site.fact.calls else site.node].append(site)
    for first, *others in by_callee.values():
        if len(others) < _MAX_APART:
            yield from (_finding(rule, Effect.VIOLATED, s, _NO_TRACE) for s in (first, *others))
        else:
            places = (Place(s.file.path, s.fact.at.line, s.fact.at.end_line) for s in others)
            predicate = f"{_NO_TRACE}, here and in {len(others)} more places"
            yield _finding(rule, Effect.VIOLATED, first, predicate)._replace(related=tuple(places))


def _guarded_calls(site: Site[Handler]) -> tuple[str, ...]:
    return tuple(call.method for call in site.fact.calls)


def _first_call(site: Site[Handler]) -> Node | None:
    """In `items.push(read(path))` it is the read that can fail."""
    calls = sorted(site.fact.calls, key=lambda call: call.span)
    return min(calls, key=lambda call: verb_of(site.file, call) is Verb.APPEND, default=None)


def _manner(site: Site[Handler]) -> Hashable:
    return site.fact.is_silent, site.fact.catches_everything, site.fact.is_idiom


def _swallows(site: Site[Handler]) -> bool:
    return site.fact.catches_everything and site.fact.is_silent


def _is_excused(site: Site[Handler], was: Site[Handler] | None) -> bool:
    old_code = was.file.text(was.fact.at) if was else ""
    return swallowing.is_explained(site.fact, old_code) or swallowing.is_best_effort(site.fact)


def _hides_a_failure(site: Site[Handler], was: Site[Handler] | None = None) -> bool:
    if not _swallows(site) or site.fact.is_idiom:
        return False
    return not (_is_excused(site, was) or swallowing.falls_back(site.fact))


def _stops_rethrowing(was: Site[Handler], now: Site[Handler]) -> bool:
    """Here a narrow handler or a null result is no excuse: callers relied on the error."""
    return now.fact.is_silent and swallowing.rethrows(was.fact) and not _is_excused(now, was)


def _source_of(site: Site[Handler]) -> str:
    first = _first_call(site)
    callee = first and (re.sub(r"\s+\.", ".", site.file.text(first.callee)) or first.method)
    return f"from {quoted(callee)}" if callee else "here"


def _finding(rule: Rule, effect: Effect, site: Site[Handler], predicate: str) -> Finding:
    handler, source = site.fact, _source_of(site)
    message = f"{'any' if handler.catches_everything else 'this'} error {source} {predicate}"
    return at(rule, effect, site.file, handler.at.line, message, end_line=handler.at.end_line)
