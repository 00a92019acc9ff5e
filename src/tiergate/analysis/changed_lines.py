"""Which of the changed lines tests run, according to the coverage reports that were supplied."""

import os
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.side import SourceFile
from tiergate.limits import MAX_SHOWN_REMARKS
from tiergate.model import ChangedLines, Place
from tiergate.readers.line_coverage import MeasuredSpan, read_line_coverage
from tiergate.readers.report_paths import locate

_MISPLACED_SHARE = 0.1  # A fresh report has few statements on blank lines, within long strings.
_CLOCK_TOLERANCE_SECONDS = 2  # Some file systems keep times no finer than this.


class ChangeCoverage(NamedTuple):
    counts: ChangedLines | None  # None when no report says anything about the changed source
    uncovered: tuple[Place, ...]
    paths: frozenset[str]  # the files that have lines in `counts`
    notes: tuple[str, ...]


def coverage_of_change(comparison: Comparison) -> ChangeCoverage:
    edited = {each.after.path: each for each in comparison.source if each.after and _added(each)}
    spans, stale, notes = _fresh_spans(comparison, edited)
    by_file = {path: _by_line(spans[path], _added(edited[path])) for path in sorted(spans)}
    results = [is_run for lines in by_file.values() for is_run in lines.values()]
    if spans and (absent := [path for path in edited if path not in spans and path not in stale]):
        notes.append(f"No coverage was found for {_some(absent)}, so those lines are not counted.")
    return ChangeCoverage(
        ChangedLines(sum(results), len(results)) if spans or not edited else None,
        tuple(place for path in by_file for place in _runs_of_uncovered(path, by_file[path])),
        frozenset(path for path in by_file if by_file[path]),
        tuple(notes),
    )


def _fresh_spans(
    comparison: Comparison, edited: dict[str, ChangedFile]
) -> tuple[dict[str, list[MeasuredSpan]], set[str], list[str]]:
    """Return what the reports measured of each file, the files they are stale for, and notes."""
    files = {path for path, _ in comparison.change.after.files()}
    spans: dict[str, list[MeasuredSpan]] = {}
    stale, notes = set[str](), []
    for report in comparison.coverage_reports:
        reported = read_line_coverage(report)
        near = os.path.realpath(report).removeprefix(comparison.change.repository.root + os.sep)
        listed: dict[str, list[MeasuredSpan]] = {}
        for spellings, path in locate(reported, files, near.replace(os.sep, "/")).items():
            if path in edited:
                listed.setdefault(path, []).extend(reported[spellings])
        outdated = [
            path
            for path in listed
            if _was_edited_since(comparison, report, path) or _misfits(listed[path], edited[path])
        ]
        if outdated:  # Its other files may be as old, without showing it.
            stale.update(listed)
            notes.append(
                f"The coverage report `{report}` is stale, so it is not used: it measured another "
                f"version of {_some(outdated)}. Run the tests again."
            )
        elif edited and not listed:
            notes.append(
                f"The coverage report `{report}` matches no changed source file, so it is not "
                f"used. It lists paths such as `{next(iter(reported))[0]}`, and the change has "
                f"`{next(iter(edited))}`. It may be stale, or leave out files that no test loads."
            )
        else:
            for path in listed:
                spans.setdefault(path, []).extend(listed[path])
    return spans, stale, notes


def _added(changed: ChangedFile) -> set[int]:
    code_lines = changed.after.outline.code_lines if changed.after else ()
    return {line for span in changed.added for line in span}.intersection(code_lines)


def _by_line(spans: Sequence[MeasuredSpan], lines: set[int]) -> dict[int, bool]:
    """A line counts as run if any statement on it was, in any of the reports."""
    is_run: dict[int, bool] = {}
    end = max(lines)
    for span in set(spans):
        for line in lines.intersection(range(span.first, min(span.last, end) + 1)):
            is_run[line] = span.is_run or is_run.get(line, False)
    return is_run


def _runs_of_uncovered(path: str, is_run: dict[int, bool]) -> Iterator[Place]:
    for was_run, run in groupby(sorted(is_run), is_run.get):
        if not was_run:
            lines = list(run)
            yield Place(path, lines[0], lines[-1])


def _was_edited_since(comparison: Comparison, report: str, path: str) -> bool:
    """Times tell only for uncommitted work: a checkout or a download sets them anew."""
    if comparison.change.kind not in ("staged", "worktree"):
        return False
    try:
        edited_at = os.path.getmtime(os.path.join(comparison.change.repository.root, path))
        return edited_at > os.path.getmtime(report) + _CLOCK_TOLERANCE_SECONDS
    except OSError:
        return False


def _misfits(spans: Sequence[MeasuredSpan], changed: ChangedFile) -> bool:
    """Say whether the report's lines show that it was made from another version of the file."""
    assert changed.after
    ends = {line for span in spans for line in (span.first, span.last) if line}
    last = max(ends, default=0)
    if last > len(changed.after.blob.lines):
        return True
    lists_every_line = len(ends) == last  # as V8's reports do
    misplaced = 0 if lists_every_line else _on_blank_lines(ends, changed.after)
    if misplaced > len(ends) * _MISPLACED_SHARE:
        return True
    if changed.before is None or last > len(changed.before.blob.lines):
        return False
    fits_before = lists_every_line or not _on_blank_lines(ends, changed.before)
    return fits_before and (misplaced > 0 or _lacks_a_new_function(ends, changed))


def _on_blank_lines(lines: set[int], file: SourceFile) -> int:
    return sum(not file.blob.lines[line - 1].strip() for line in lines)


def _lacks_a_new_function(listed: set[int], changed: ChangedFile) -> bool:
    """Code that is added at a file's end moves no line, and is simply missing from the report."""
    assert changed.after
    added = _added(changed)
    return added.isdisjoint(listed) and any(
        function.line in added and function.end_line in added and function.line < function.end_line
        for function in changed.after.outline.functions
    )


def _some(paths: Sequence[str]) -> str:
    rest = len(paths) - MAX_SHOWN_REMARKS
    named = ", ".join(f"`{path}`" for path in sorted(paths)[:MAX_SHOWN_REMARKS])
    return f"{named} and {rest:,} more" if rest > 0 else named
