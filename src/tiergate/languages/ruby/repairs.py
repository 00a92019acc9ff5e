"""Valid Ruby that the grammar trips on."""

import re

from tiergate.languages.rewrites import ROUND, SQUARE, Rewrite, put

# Strings, brackets, blocks and comments stay. A comma or a key's colon between them is replaced.
_KEPT = b"|".join((rb""""(?:\\.|[^"\\])*"|'[^']*'|\{.*\}|#.*""", ROUND, SQUARE))
_ARGUMENT_PART = b"(" + _KEPT + rb")|,|(?<=\w):(?= )"


def _as_a_sum(arguments: bytes) -> bytes:
    """Join a call's name and its arguments with operators, the only spelling that fits."""
    return b"+" + re.sub(_ARGUMENT_PART, lambda found: found[1] or b"+", arguments[1:])


REWRITES = (
    # An endless method whose body is a call without parentheses.
    Rewrite(rb"""\bdef +[\w.?!]+(?:\(.*?\))? *= *[\w.]+[?!]?( [\w"':@].*)""", _as_a_sum),
    # A heredoc that starts inside an interpolation. Its lines become text of the outer one.
    Rewrite(rb"""#\{.*?(<<[~-]?['"]?[A-Z_]+['"]?)""", put(b"''"), anywhere=True),
    # A line that starts with a logical operator is shown as a statement of its own.
    Rewrite(rb"^[ \t]*(&&|\|\|) "),
    # Variables local to a lambda.
    Rewrite(rb"-> *\([^();]+(;)", put(b",")),
)
