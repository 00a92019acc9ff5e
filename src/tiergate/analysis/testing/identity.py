"""Which tests are the same on both sides of a change, through moves, renames and edits."""

from __future__ import annotations

from collections.abc import Hashable

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import pair_off
from tiergate.analysis.side import SourceFile
from tiergate.analysis.sites import shape_of
from tiergate.analysis.test_files import files_with_tests, renamed_away
from tiergate.analysis.testing.discovery import Test, all_tests
from tiergate.analysis.words import words_of
from tiergate.syntax.tree import Kind


class PairedTests:
    """Every test of the changed files, edited or not. Ask with `comparison.once(PairedTests)`."""

    def __init__(self, comparison: Comparison) -> None:
        files = [*files_with_tests(comparison), *renamed_away(comparison)]
        self._new_paths = {c.before: c.after.path for c in files if c.before and c.after}
        self.before = [test for changed in files for test in _tests_of(changed.before)]
        self.after = [test for changed in files for test in _tests_of(changed.after)]
        self.kept, self.gone, self.new = pair_off(
            self.before,
            self.after,
            lambda test: (self._place(test), test.text),
            lambda test: (test.qualified_name, test.text),
            lambda test: (test.name, shape_of(test.node)),
            self._place,
            lambda test: test.qualified_name,
            lambda test: test.name,
            _body,
            lambda test: (self.path_of(test), *map(words_of, test.qualified_name)),
            lambda test: (shape_of(test.node), _functions_called(test)),
        )
        self.twins = {one: other for a, b in self.kept for one, other in ((a, b), (b, a))}

    def path_of(self, test: Test) -> str:
        """The path that a test's file has after the change."""
        return self._new_paths.get(test.file, test.file.path)

    def _place(self, test: Test) -> Hashable:
        return self.path_of(test), test.qualified_name


def _body(test: Test) -> Hashable:
    """A renamed test is known by its body, however that is indented."""
    is_function = test.node.kind is Kind.FUNCTION
    return tuple(test.file.text(test.node.body).split()) if is_function else None


def _functions_called(test: Test) -> Hashable:
    return frozenset(node.method for node in test.node.walk() if node.kind is Kind.CALL)


def _tests_of(file: SourceFile | None) -> list[Test]:
    return all_tests(file) if file and file.side.readable_file(file.path) else []
