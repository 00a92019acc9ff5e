"""R5: a little code of one's own is better than a heavy dependency."""

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.dependencies import changed_dependencies
from tiergate.readers.dependencies import DependencyChange


def screen(comparison: Comparison) -> bool:
    return comparison.once(changed_dependencies) != DependencyChange()
