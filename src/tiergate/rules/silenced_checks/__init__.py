"""R12: checks silenced, by a suppression, in a pipeline or in a tool's config."""

from collections.abc import Iterator

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.git.change import FileChange
from tiergate.git.file_diffs import only_changes_versions
from tiergate.model import Role
from tiergate.readers.automation import is_pipeline, is_task_file
from tiergate.readers.tool_settings import tool_of

_NOT_THE_PROJECTS_OWN = (Role.VENDORED, Role.GENERATED, Role.EXAMPLE)
_TEST_DATA = frozenset({"fixtures", "__fixtures__", "testdata", "templates"})


def screen(comparison: Comparison) -> bool:
    return any(edited_settings(comparison)) or any(edited_suppressions(comparison))


def edited_settings(comparison: Comparison) -> Iterator[FileChange]:
    """Yield the changed files that may say which checks run, or how strictly."""
    before = comparison.change.before
    for file, role in comparison.roles.items():
        if role not in _NOT_THE_PROJECTS_OWN and _TEST_DATA.isdisjoint(file.path.split("/")):
            path = file.old_path or file.path
            is_read = (
                tool_of(file.path) is not None or is_task_file(path) or is_pipeline(before, path)
            )
            if is_read and not only_changes_versions(before.repository, file):
                yield file


def edited_suppressions(comparison: Comparison) -> Iterator[ChangedFile]:
    """Yield the files in which an edited line may hold a suppression, or be part of one."""
    for changed in (*comparison.source, *comparison.tests):
        for file, ranges in ((changed.after, changed.added), (changed.before, changed.removed)):
            if file and ranges:
                marks = [m for m in file.blob.vocabulary.suppressions.marks if file.holds(m)]
                lines = file.blob.source.split(b"\n") if marks else []
                edited = b"".join(b"".join(lines[max(r.start - 2, 0) : r.stop]) for r in ranges)
                if any(mark.encode() in edited for mark in marks):
                    yield changed
                    break
