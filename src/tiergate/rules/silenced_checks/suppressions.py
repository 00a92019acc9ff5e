"""Finds the blanket suppressions that a change adds or lifts, following those that move."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiergate.analysis.comparison import ChangedFile, Comparison, overlaps
from tiergate.analysis.findings import at, quoted
from tiergate.analysis.identity import pair_off
from tiergate.analysis.side import SourceFile
from tiergate.config.model import Rule
from tiergate.languages.suppressions import Suppression, find_suppressions, is_reason
from tiergate.model import Effect, Finding, Role

_NOT_A_REMARK = re.compile(r"/\*\*|//[/!]|#!|\w*[\"']|.*(?:copyright|licen[cs]e|tiergate:)", re.I)


class _Blanket(NamedTuple):
    changed: ChangedFile
    file: SourceFile
    suppression: Suppression
    rule: str  # one of those that it names, or ""

    @property
    def kind(self) -> tuple[str, str, bool]:
        return self.suppression.tool, self.rule, self.suppression.is_file_wide


def suppression_findings(
    comparison: Comparison, rule: Rule, files: Sequence[ChangedFile]
) -> Iterator[Finding]:
    before = [each for changed in files for each in _blankets(changed, changed.before)]
    after = [each for changed in files for each in _blankets(changed, changed.after)]
    _, gone, new = pair_off(
        before,
        after,
        lambda each: (each.changed, each.kind, _code(each)),
        lambda each: (each.kind, _code(each)) if _code(each) else None,
    )
    lifted = [each for each in gone if _is_lifted(each) and not _is_laid_out_anew(each, new)]
    # One whose code went too may have been edited, or moved and edited.
    _, _, new = pair_off(
        [each for each in gone if each not in lifted],
        new,
        lambda each: (each.changed, each.kind),
        lambda each: each.kind,
    )
    unexplained = [
        each for each in new if not (_is_explained(each) or _is_old_debt(comparison, each, gone))
    ]
    for (file, found), rules in _by_place(unexplained).items():
        what = ", ".join(rules) or f"all of {found.tool}"
        where = "for the whole file" if found.is_file_wide else "here"
        message = f"{quoted(found.text)} silences {what} {where}, and gives no reason"
        yield at(rule, Effect.VIOLATED, file, found.line, message, end_line=found.end_line)
    replaced = {(each.changed, each.suppression.tool) for each in new}
    credited = [each for each in lifted if (each.changed, each.suppression.tool) not in replaced]
    for file, found in _by_place(credited):
        yield at(rule, Effect.IMPROVED, file, found.line, f"{quoted(found.text)} is lifted")


def _blankets(changed: ChangedFile, file: SourceFile | None) -> Iterator[_Blanket]:
    if file is None or not file.side.readable_file(file.path):
        return
    is_test = file.side.roles.of(file.path) is Role.TEST
    known = file.blob.vocabulary.suppressions
    for found in find_suppressions(file.blob.parsed, known):
        if found.is_file_wide or not (found.rules or (is_test and found.is_assertion)):
            yield from (_Blanket(changed, file, found, rule) for rule in found.rules or [""])


def _by_place(blankets: Sequence[_Blanket]) -> dict[tuple[SourceFile, Suppression], list[str]]:
    places: dict[tuple[SourceFile, Suppression], list[str]] = {}
    for each in blankets:
        places.setdefault((each.file, each.suppression), []).extend(filter(None, [each.rule]))
    return places


def _code(blanket: _Blanket) -> bytes:
    """The code that a suppression of one place covers, less its layout."""
    found, lines = blanket.suppression, blanket.file.blob.lines
    if found.is_file_wide:
        return b""
    ahead = lines[found.line - 1][: found.column]
    below = b"".join(lines[found.end_line : found.end_line + 1])
    return b"".join((ahead if ahead.strip(b" \t{") else below).split())


def _is_lifted(blanket: _Blanket) -> bool:
    """Say whether what it covered is still there, so that it is checked again."""
    now = blanket.changed.after
    if now is None or blanket.suppression.is_file_wide:
        return now is not None
    code = _code(blanket)
    lines = now.blob.lines
    near = (line for r in blanket.changed.hunks for line in lines[r.added.start - 1 : r.added.stop])
    return bool(code) and any(b"".join(line.split()).startswith(code) for line in near)


def _is_laid_out_anew(old: _Blanket, new: Sequence[_Blanket]) -> bool:
    """Say whether its line was joined with another, and still carries such a suppression."""
    alike = (each for each in new if (each.changed, each.kind) == (old.changed, old.kind))
    return bool(_code(old)) and any(_code(old) in _code(each) for each in alike)


def _is_explained(blanket: _Blanket) -> bool:
    """A reason stands in the suppression, or in a comment that was written with it."""
    found, file = blanket.suppression, blanket.file
    marks = file.blob.vocabulary.suppressions.marks
    if found.has_reason:
        return True
    for comment in file.comments:
        is_above = comment.end_line == found.line - 1 and (
            file.excerpt(comment.line, comment.line).lstrip(" \t{").startswith(comment.text[:2])
        )
        if (
            (is_above or comment.line == found.end_line)
            and overlaps(blanket.changed.added, comment.line, comment.end_line)
            and not any(mark in comment.text for mark in marks)
            and not _NOT_A_REMARK.match(comment.text)
            and is_reason(comment.text)
        ):
            return True
    return False


def _is_old_debt(comparison: Comparison, blanket: _Blanket, gone: Sequence[_Blanket]) -> bool:
    """It narrows a wider one, or came with code that was split from a file which has it."""
    tool, changed = blanket.suppression.tool, blanket.changed
    if any(old.changed is changed and old.kind == (tool, "", True) for old in gone):
        return True
    if changed.before or not blanket.suppression.is_file_wide:
        return False
    origins = {old.file.path for old, new in comparison.functions.pairs if new.file is blanket.file}
    files = (comparison.before.file(path) for path in origins)
    return any(old.kind == blanket.kind for file in files for old in _blankets(changed, file))
