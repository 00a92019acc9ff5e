"""R11: a change does not pass by deleting, skipping or loosening tests."""

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.outline import count_between
from tiergate.analysis.test_files import renamed_away


def screen(comparison: Comparison) -> bool:
    return bool(comparison.once(edited_test_files))


def edited_test_files(comparison: Comparison) -> list[ChangedFile]:
    """The files in which the change touches test code."""
    return [
        *(changed for changed in comparison.tests if changed.hunks or _is_renamed(changed)),
        *filter(_edits_inline_tests, comparison.source),
        *renamed_away(comparison),
    ]


def _is_renamed(changed: ChangedFile) -> bool:
    return bool(changed.before and changed.after and changed.before.path != changed.after.path)


def _edits_inline_tests(changed: ChangedFile) -> bool:
    return any(
        # The line below counts too, since an attribute stands above what it marks.
        count_between(file.outline.test_lines, lines.start, lines.stop)
        for file, ranges in ((changed.before, changed.removed), (changed.after, changed.added))
        if file
        for lines in ranges
    )
