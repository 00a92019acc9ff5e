"""Which changed files a custom rule reads, and what it matches in them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import quoted
from tiergate.analysis.identity import Sides
from tiergate.analysis.side import Side, SourceFile, remembered
from tiergate.config.globs import matches
from tiergate.config.model import CustomRule, Rule
from tiergate.config.patterns import METAVARIABLE, Matcher, dialect_of, matchers, parse
from tiergate.model import Role

if TYPE_CHECKING:
    from ast_grep_py import SgNode


class Match(NamedTuple):
    file: SourceFile
    line: int
    end_line: int
    code: str
    message: str


def matches_in_change(comparison: Comparison, rule: Rule) -> Sides[list[Match]]:
    """Search both sides, but the earlier one only if the later has a match."""
    custom, files = comparison.config.custom[rule.code], comparison.change.files
    enabled = [f for f in files if comparison.config.rule_at(rule.code, f.path).enabled]
    now = list(_files_read(custom, comparison.after, [file.new_path for file in enabled]))
    if not now:
        return Sides([], [])
    compiled = matchers(custom)

    def search(found: list[SourceFile]) -> list[Match]:
        return [
            match
            for file in found
            if (matcher := compiled.get(dialect_of(custom, file.blob.parsed.language) or ""))
            for match in _matches(file, matcher, rule.what)
            if _reads_line(custom, file, match.line)
        ]

    after = search(now)
    earlier = _files_read(custom, comparison.before, [file.old_path for file in files])
    return Sides(search(list(earlier)) if after else [], after)


def _files_read(rule: CustomRule, side: Side, paths: list[str | None]) -> Iterator[SourceFile]:
    for path in filter(None, paths):
        file = side.file(path) if not rule.paths or matches(path, rule.paths) else None
        if (
            file
            and _reads_role(rule, side, path)
            and side.readable_file(path)
            and dialect_of(rule, file.blob.parsed.language)
            and not file.blob.is_generated
        ):
            yield file


def _reads_role(rule: CustomRule, side: Side, path: str) -> bool:
    """`paths: [tests/]` means tests, but `paths: [app/]` does not mean the tests in `app/`."""
    role = side.roles.of(path)
    if rule.roles or role is Role.SOURCE:
        holds_tests = role is Role.SOURCE and Role.TEST in rule.roles  # See `_reads_line`.
        return holds_tests or role in (rule.roles or [Role.SOURCE])
    globs = (glob for glob in rule.paths if matches(path, [glob]))
    return role in (Role.TEST, Role.EXAMPLE, Role.MIGRATION) and not all(
        _matches_source_too(glob, side, path) for glob in globs
    )


def _reads_line(rule: CustomRule, file: SourceFile, line: int) -> bool:
    """A source file may hold test code, as in Rust."""
    if file.side.roles.of(file.path) is not Role.SOURCE:
        return True
    role = Role.TEST if line in file.outline.test_lines else Role.SOURCE
    return role in (rule.roles or [Role.SOURCE])


def _matches_source_too(glob: str, side: Side, path: str) -> bool:
    """Try a file with a plain name in each folder above the path, and in a plain one below that."""
    *folders, name = path.split("/")
    plain = f"plain.{name.rpartition('.')[2]}"
    samples = (
        "/".join([*folders[:depth], *below, plain])
        for depth in range(len(folders) + 1)
        for below in ([], ["plain"])
    )
    if side.roles.of(path) is Role.MIGRATION:  # It may be one only by the number in its name.
        samples = (each for each in samples if not each.startswith(path.removesuffix(name)))
    return any(matches(each, [glob]) and side.roles.of(each) is Role.SOURCE for each in samples)


def _matches(file: SourceFile, matcher: Matcher, message: str) -> Iterator[Match]:
    for node in matcher.find(_root(file, matcher.dialect)):
        span = node.range()
        first, last = span.start.line + 1, span.end.line + bool(span.end.column)
        yield Match(file, first, max(first, last), node.text(), _filled_in(message, node))


@remembered
def _root(file: SourceFile, dialect: str) -> SgNode:
    return parse(file.blob.parsed.source.decode(errors="replace"), dialect)


def _filled_in(message: str, node: SgNode) -> str:
    def code_of(variable: re.Match[str]) -> str:
        name = variable[0].lstrip("$")
        one = node.get_match(name)
        parts = [one] if one else node.get_multiple_matches(name)
        return quoted(" ".join(part.text() for part in parts)) if parts else variable[0]

    return " ".join(re.sub(METAVARIABLE, code_of, message).split())
