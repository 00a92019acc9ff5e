"""The findings of R11."""

from collections import defaultdict
from collections.abc import Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import finding, quoted, quoted_pair
from tiergate.analysis.side import SourceFile
from tiergate.analysis.testing.discovery import Test
from tiergate.analysis.testing.identity import PairedTests
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding, Place
from tiergate.rules.weakened_tests import edited_test_files
from tiergate.rules.weakened_tests.expectations import live
from tiergate.rules.weakened_tests.subjects import SourceChanges
from tiergate.rules.weakened_tests.survey import TouchedTests
from tiergate.rules.weakened_tests.weakening import Way, Weakening
from tiergate.syntax.tree import Node

_MAX_APART = 3  # More tests than this, weakened in one way in one file, are one entry.
_MAX_NAMED = 2
_MAX_SHOWN_LINES = 12
_BY_ONE_MARK = (Way.SKIPPED, Way.FOCUSED)


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    groups: dict[tuple[SourceFile, Way], list[Weakening]] = defaultdict(list)
    for found in TouchedTests(comparison, comparison.once(edited_test_files)).weakenings():
        groups[found.test.file, found.way].append(found)
    for group in groups.values():
        for entry in _entries(group):
            yield _finding(comparison, rule, entry)


def _entries(group: list[Weakening]) -> list[list[Weakening]]:
    """A few are listed apart, so that each can be waived. Those with one cause never are."""
    nodes = {found.test.node for found in group}
    if group[0].way in _BY_ONE_MARK:  # A subtest is off with the test around it.
        group = [found for found in group if nodes.isdisjoint(found.test.node.ancestors())]
    by_cause = defaultdict(list)
    for found in group:
        by_cause[found.new_code or (found.new and found.new.node)].append(found)
    way = group[0].way
    is_one = len(by_cause) > _MAX_APART or way is Way.UNLISTED or way.is_an_improvement
    return [group] if is_one else list(by_cause.values())


def _finding(comparison: Comparison, rule: Rule, entry: list[Weakening]) -> Finding:
    first = entry[0]
    old, new = _old_place(first), _new_place(first)
    message = _what_happened(entry, is_audit=comparison.is_audit)
    if first.way.is_an_improvement:
        assert new is not None
        return finding(rule, Effect.IMPROVED, new.path, new.line, message, amount=len(entry))
    changes = comparison.once(SourceChanges)
    sources = [] if comparison.is_audit else changes.changed_with(first.old or first.test)
    files = (changed.after or changed.before for changed in sources[:_MAX_NAMED])
    places = [Place(file.path, 1, 1) for file in files if file]
    if places:
        message += f"; {' and '.join(place.path for place in places)} changed with it"
    elif first.old and not any(changed.hunks for changed in comparison.source):
        message += "; no source changed with it"
    own = new or old
    assert own is not None
    path = own.path if new else comparison.once(PairedTests).path_of(first.test)
    return finding(
        rule,
        Effect.VIOLATED,
        path,
        own.line,
        message,
        end_line=own.end_line,
        symbol=first.test.name,
        excerpt="" if new else own.excerpt,
        related=(*([old] if old and new else []), *places),
        amount=len(entry),
    )


def _what_happened(entry: list[Weakening], *, is_audit: bool) -> str:
    first = entry[0]
    of_one, of_several = (
        words.rpartition(" new and ")[2] if is_audit else words for words in first.way.value
    )
    if entry[1:]:
        names = ", ".join(quoted(found.test.name) for found in entry[:_MAX_NAMED])
        rest = len(entry) - _MAX_NAMED
        message = f"{len(entry)} tests {of_several} ({names}{f' and {rest} more' * (rest > 0)})"
    else:
        message = f"{quoted(first.test.name)} {of_one}"
    old, new = (
        (_first_line(test, code) if first.way in _BY_ONE_MARK else test.file.text(code))
        if test and code and code is not test.node
        else ""
        for test, code in ((first.old, first.old_code), (first.new, first.new_code))
    )
    if old and new:
        old, new = quoted_pair(old, new)
        is_replaced = first.way in (Way.LOOSENED, Way.VACUOUS, Way.TIGHTENED, Way.REVIVED)
        return (
            f"{message}: {old} became {new}" if is_replaced else f"{message}: {new} disarms {old}"
        )
    shown = "" if first.way.is_an_improvement else old or new
    return f"{message}: {quoted(shown)}" if shown else message


def _first_line(test: Test, code: Node) -> str:
    return test.file.text(code).partition("\n")[0]


def _new_place(found: Weakening) -> Place | None:
    if found.new is None:
        return None
    code = found.new_code
    if code is None:
        return Place(found.new.file.path, found.new.node.line, found.new.node.line)
    last = code.line if found.way in _BY_ONE_MARK else code.end_line
    return Place(found.new.file.path, code.line, last)


def _old_place(found: Weakening) -> Place | None:
    """The old assertion. A test that no longer runs shows its first, and a deleted one itself."""
    old, code = found.old, found.old_code
    if old is None or found.way is Way.FOCUSED:
        return None
    if found.way is Way.SKIPPED:
        code = next((each.node for each in live(old)), None)
        if code is None:
            return None
    first, last = (code.line, code.end_line) if code else (old.lines[0], old.lines[-1])
    excerpt = old.file.excerpt(first, min(last, first + _MAX_SHOWN_LINES - 1))
    return Place(old.file.path, first, last, excerpt, is_before=True)
