"""Whether a change comes with tests of its behaviour."""

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.test_files import files_with_tests


def has_behaviour_tests(comparison: Comparison) -> bool:
    if not files_with_tests(comparison):
        return False
    # Reading tests takes a long import, which a change that has none is spared.
    from tiergate.analysis.testing.behaviour import tests_what_changes

    return tests_what_changes(comparison)
