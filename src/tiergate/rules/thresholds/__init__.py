"""R9: a number that steers behaviour has a name or a reason."""

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.edited import edited_nodes
from tiergate.syntax.tree import Kind, Node

_STEERING = (Kind.BINARY, Kind.UNARY, Kind.CALL, Kind.MEMBER, Kind.IF)


def screen(comparison: Comparison) -> bool:
    """Say whether an edited line has a number that could be a threshold."""
    return any(
        _may_steer(node)
        for changed in comparison.source
        for _, numbers in edited_nodes(comparison, changed, (Kind.NUMBER,))
        for node in numbers
    )


def _may_steer(number: Node) -> bool:
    holder = number.parent
    if holder is None or number.text in ("0", "1", "2"):
        return False
    return holder.kind in _STEERING and holder.text not in ("==", "!=")
