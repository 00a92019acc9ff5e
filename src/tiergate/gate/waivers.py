"""Violations that a comment or a commit trailer sets aside, with a reason."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tiergate.checks.findings import finding
from tiergate.errors import UnreadableError
from tiergate.facts.comparison import Comparison
from tiergate.facts.identity import pair_off
from tiergate.facts.side import SourceFile
from tiergate.model import Effect, Finding
from tiergate.text import decode

_CODES_AND_REASON = r"[ \t]+((?:R\d+\b[ \t,]*)+)(.*)"
_COMMENT = rf"(?i)tiergate:[ \t]*allow{_CODES_AND_REASON}"
_TRAILER = rf"(?im)^Gate-Waive:{_CODES_AND_REASON}"
_ANYWHERE = range(2**31)


class Waiver(NamedTuple):
    codes: frozenset[str]
    reason: str
    path: str = ""  # a trailer covers every file
    line: int = 0
    covers: range = _ANYWHERE
    holder: str | None = None  # its function, by the name that it has after the change

    def waives(self, violation: Finding) -> bool:
        spans = [(violation.line, violation.end_line)]
        if violation.code == "R8":  # It may be found at a use, and waived at the import.
            spans += [(p.line, p.end_line) for p in violation.related if p.path == violation.path]
        return (
            violation.code in self.codes
            and self.path in ("", violation.path)
            and any(first in self.covers or first <= self.line <= last for first, last in spans)
        )


def apply_waivers(comparison: Comparison, findings: list[Finding]) -> tuple[list[Finding], bool]:
    """Return the findings with some set aside, and whether the change brings a new waiver."""
    before, after = _in_comments(comparison)
    after += [w for message in comparison.change.messages for w in _parse(_TRAILER, message)]
    after += [
        w for found in findings if found.code == "R5" for w in _in_manifest(comparison, found)
    ]
    *_, new = pair_off(before, after, lambda waiver: (waiver.codes, waiver.reason, waiver.holder))
    valid = [waiver for waiver in after if waiver.reason]
    judged = [_set_aside(found, valid) for found in findings]
    rule = comparison.config.rules["WAIVER"]
    for waiver in new:
        codes = ", ".join(sorted(waiver.codes))
        message = (
            f"waives {codes}: {waiver.reason}"
            if waiver.reason
            else f"the waiver of {codes} gives no reason, so it waives nothing"
        )
        judged.append(finding(rule, Effect.NOTE, waiver.path, waiver.line, message))
    return _with_critical_pairs(judged), any(waiver.reason for waiver in new)


def _set_aside(found: Finding, waivers: list[Waiver]) -> Finding:
    waiver = next((w for w in waivers if found.effect is Effect.VIOLATED and w.waives(found)), None)
    return (
        replace(found, effect=Effect.WAIVED, waiver=waiver.reason, critical=False)
        if waiver
        else found
    )


def _with_critical_pairs(findings: list[Finding]) -> list[Finding]:
    """An action is critical only while both of its rules stand violated."""
    standing = {(f.code, f.path, f.line) for f in findings if f.critical}
    return [
        replace(f, critical=False)
        if f.critical and not {("R1", f.path, f.line), ("R4", f.path, f.line)} <= standing
        else f
        for f in findings
    ]


def _parse(pattern: str, text: str) -> Iterator[Waiver]:
    for found in re.finditer(pattern, text):
        reason = (
            found[2].removesuffix("*/").removesuffix('"""').removesuffix("-->").strip(" \t\r:-")
        )
        codes = frozenset(found[1].upper().replace(",", " ").split())
        yield Waiver(codes, reason if any(map(str.isalnum, reason)) else "")


def _in_comments(comparison: Comparison) -> tuple[list[Waiver], list[Waiver]]:
    files = comparison.source + comparison.tests
    before = [
        w for changed in files if changed.before for w in _in_file(comparison, changed.before)
    ]
    after = [w for changed in files if changed.after for w in _in_file(comparison, changed.after)]
    return before, after


def _in_file(comparison: Comparison, file: SourceFile) -> Iterator[Waiver]:
    if not file.holds("tiergate:") or not file.side.readable_file(file.path):
        return
    for comment in file.comments:
        for waiver in _parse(_COMMENT, comment.text):
            covers = _covered_lines(file, comment.line, comment.end_line)
            function = file.outline.function_at(covers.stop - 1)
            unit = comparison.functions.unit_at(file, covers.stop - 1)
            twin = comparison.functions.twin(unit) if file.side is comparison.before else None
            function = twin.function if twin else function
            holder = function.name if function else ""
            yield waiver._replace(path=file.path, line=comment.line, covers=covers, holder=holder)


def _covered_lines(file: SourceFile, first: int, last: int) -> range:
    """The function that a comment stands in or above; outside any, the statement at it."""
    outline = file.outline
    line = first
    if first not in outline.code_lines:
        line = next((code for code in outline.code_lines if code > last), last)
        while line < len(file.blob.lines) and file.blob.lines[line - 1].lstrip().startswith(
            (b"@", b"#[")
        ):
            line += 1
    starting = next((function for function in outline.functions if function.line == line), None)
    function = starting or outline.function_at(first) or outline.function_at(line)
    if function:
        return range(min(first, function.line), function.end_line + 1)
    ends = (node.end_line for node in file.blob.code.children if node.line <= line <= node.end_line)
    return range(first, next(ends, line) + 1)


def _in_manifest(comparison: Comparison, found: Finding) -> Iterator[Waiver]:
    """A manifest has no syntax tree, so look on the dependency's line and the one above."""
    try:
        lines = decode(comparison.change.after.read(found.path) or b"").split("\n")
    except UnreadableError:
        return
    for waiver in _parse(_COMMENT, "\n".join(lines[max(0, found.line - 2) : found.line])):
        yield waiver._replace(path=found.path, line=found.line, covers=range(0))
