"""Syntax errors: which leave a change unjudged, and which findings they may have caused."""

from collections.abc import Iterator

from tiergate.facts.comparison import ChangedFile, Comparison, overlaps
from tiergate.facts.side import SourceFile
from tiergate.model import Effect, Finding, Skipped


def unparsed(files: list[ChangedFile]) -> Iterator[Skipped]:
    """Old errors far from the edit hide nothing. Those in it, or in its function, may."""
    for changed in files:
        file = changed.after
        errors = file.blob.parsed.errors if file and changed.hunks else ()
        if file and errors:
            edits = [range(hunk.added.start, hunk.added.stop + 1) for hunk in changed.hunks]
            near = [span for span in errors if overlaps(edits, *_around(file, span))]
            before = changed.before and changed.before.side.readable_file(changed.before.path)
            if near or len(errors) > len(before.blob.parsed.errors if before else ()):
                line = (near or errors)[0][0]
                yield Skipped(
                    file.path,
                    f"line {line} could not be parsed, so the code around it was not judged",
                )


def _around(file: SourceFile, span: tuple[int, int]) -> tuple[int, int]:
    function = file.outline.function_at(span[0])
    return (function.line, max(function.end_line, span[1])) if function else span


def without_artefacts(comparison: Comparison, findings: list[Finding]) -> list[Finding]:
    """Drop what a misread tree may have made up, on either side."""
    damaged = {
        file.path: changed
        for changed in comparison.source
        if any(side and side.blob.parsed.errors for side in changed[:2])
        for file in changed[:2]
        if file
    }
    return [f for f in findings if f.path not in damaged or _is_sound(f, damaged[f.path])]


def _is_sound(finding: Finding, changed: ChangedFile) -> bool:
    before, after, _ = changed
    errors = [_around(after, span) for span in after.blob.parsed.errors] if after else []
    if any(first <= finding.end_line and finding.line <= last for first, last in errors):
        return False
    was_misread = before is not None and any(
        overlaps(
            [range(h.removed.start, h.removed.stop + 1) for h in changed.hunks],
            *_around(before, span),
        )
        for span in before.blob.parsed.errors
    )
    if finding.effect is Effect.IMPROVED:
        return not (was_misread or any(unparsed([changed])))
    return not was_misread or overlaps(changed.added, finding.line, finding.line)
