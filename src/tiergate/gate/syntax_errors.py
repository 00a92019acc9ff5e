"""Syntax errors: what they leave unjudged, and which findings they may have caused."""

from collections.abc import Iterator, Sequence

from tiergate.analysis.comparison import ChangedFile, Comparison, overlaps
from tiergate.analysis.lines import words_on
from tiergate.analysis.side import SourceFile
from tiergate.model import Effect, Finding, Skipped

_Span = tuple[int, int]


def set_misread_aside(
    comparison: Comparison, findings: Sequence[Finding]
) -> tuple[list[Finding], list[Skipped]]:
    """Return the findings that no misread tree can have made up, and the source left unjudged."""
    unjudged = [*_changed(comparison, comparison.unread), *_unparsed(comparison.source)]
    with_errors = {
        file.path: changed
        for changed in comparison.source
        if _error_at_edit(changed) or _was_misread(changed)
        for file in (changed.before, changed.after)
        if file
    }
    sound = []
    for finding in findings:
        changed = with_errors.get(finding.path)
        if changed is None or _is_sound(comparison, finding, changed):
            sound.append(finding)
        elif _is_in_doubt(finding, changed):
            why = f"its earlier version could not be parsed, so line {finding.line} was not judged"
            unjudged.append(Skipped(finding.path, why))
    return sound, unjudged


def unread_tests(comparison: Comparison) -> list[Skipped]:
    return [*_changed(comparison, comparison.unread_tests), *_unparsed(comparison.tests)]


def is_misread(comparison: Comparison) -> bool:
    """Say whether a syntax error, on either side, distorts what the change did to the source."""
    return any(_error_at_edit(changed) or _was_misread(changed) for changed in comparison.source)


def _changed(comparison: Comparison, unread: list[Skipped]) -> Iterator[Skipped]:
    """A file that only moved holds nothing to judge, unless the move made it source."""
    same = {
        file.path
        for file, role in comparison.roles.items()
        if file.old_path and file.old_blob == file.new_blob
        if comparison.before.roles.of(file.old_path) is role
    }
    return (skipped for skipped in unread if skipped.path not in same)


def _unparsed(files: list[ChangedFile]) -> Iterator[Skipped]:
    for changed in files:
        if changed.after and (line := _error_at_edit(changed)):
            why = f"line {line} could not be parsed, so the code around it was not judged"
            yield Skipped(changed.after.path, why)


def _error_at_edit(changed: ChangedFile) -> int | None:
    """The line of an error that is new or near an edit. Old errors elsewhere hide nothing."""
    file = changed.after
    errors = _errors(file) if changed.hunks else ()
    if file is None or not errors:
        return None
    edits = [_with_next_line(hunk.added) for hunk in changed.hunks]
    near = [span for span in errors if overlaps(edits, *_around(file, span))]
    if near or len(errors) > len(_errors(changed.before)):
        return (near or errors)[0][0]
    return None


def _was_misread(changed: ChangedFile) -> bool:
    """Say whether the change mends an error, or edits near one."""
    file = changed.before
    errors = _errors(file) if changed.hunks else ()
    if file is None or not errors:
        return False
    edits = [_with_next_line(hunk.removed) for hunk in changed.hunks]
    is_near = any(overlaps(edits, *_around(file, span)) for span in errors)
    return is_near or len(errors) > len(_errors(changed.after))


def _is_sound(comparison: Comparison, finding: Finding, changed: ChangedFile) -> bool:
    if finding.effect is Effect.IMPROVED or changed.after is None:
        return False  # What an error hides seems to have been removed.
    if _touches_error(changed.after, finding.line, finding.end_line):
        return False
    if not _was_misread(changed):
        return True
    twin = comparison.functions.twin(comparison.functions.unit_at(changed.after, finding.line))
    if twin and not _touches_error(twin.file, twin.function.line, twin.function.end_line):
        return True
    return _share_written(finding, changed) >= 1 / 2


def _is_in_doubt(finding: Finding, changed: ChangedFile) -> bool:
    """An unsound violation is old if the change mended only its punctuation, or else unknown."""
    is_violation = finding.effect is Effect.VIOLATED
    return is_violation and not _error_at_edit(changed) and _share_written(finding, changed) > 0


def _share_written(finding: Finding, changed: ChangedFile) -> float:
    """How many of the words at a finding are new, from 0 to 1."""
    span = range(finding.line, finding.end_line + 1)
    hunks = [hunk for hunk in changed.hunks if overlaps([hunk.added], span.start, span.stop - 1)]
    added = words_on(changed.after, (n for hunk in hunks for n in hunk.added if n in span))
    removed = words_on(changed.before, (n for hunk in hunks for n in hunk.removed))
    return (added - removed).total() / max(1, words_on(changed.after, span).total())


def _errors(file: SourceFile | None) -> tuple[_Span, ...]:
    readable = file and file.side.readable_file(file.path)
    return readable.blob.syntax_errors if readable else ()


def _touches_error(file: SourceFile, first: int, last: int) -> bool:
    spans = (_around(file, span) for span in _errors(file))
    return any(start <= last and first <= end for start, end in spans)


def _around(file: SourceFile, span: _Span) -> _Span:
    """An error casts doubt on the whole of its function."""
    function = file.outline.function_at(span[0])
    return (function.line, max(function.end_line, span[1])) if function else span


def _with_next_line(lines: range) -> range:
    """An edit that only deletes has no lines of its own."""
    return range(lines.start, lines.stop + 1)
