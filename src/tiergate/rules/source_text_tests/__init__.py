"""R10: tests look at what code does, not at how it is written."""

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.test_files import files_with_tests, may_read_source


def screen(comparison: Comparison) -> bool:
    return bool(comparison.once(suspect_files))


def suspect_files(comparison: Comparison) -> list[ChangedFile]:
    """The changed tests that have the words to read a file or a definition."""
    return list(filter(_is_suspect, files_with_tests(comparison)))


def _is_suspect(changed: ChangedFile) -> bool:
    versions = ((changed.after, changed.added), (changed.before, changed.removed))
    return any(file and lines and may_read_source(file) for file, lines in versions)
