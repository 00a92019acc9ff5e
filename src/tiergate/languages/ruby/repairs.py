"""Valid Ruby that the grammar trips on."""

from tiergate.languages.rewrites import Rewrite, put

REWRITES = (
    # An endless method whose body is a call without parentheses. Joining the name to its first
    # argument with an operator is the only spelling that fits.
    Rewrite(rb"""\bdef +[\w.?!]+(?:\(.*?\))? *= *[\w.]+[?!]?( )[\w"':@]""", put(b"+")),
    # A heredoc that starts inside an interpolation. Its lines become text of the outer one.
    Rewrite(rb"""#\{.*?(<<[~-]?['"]?[A-Z_]+['"]?)""", put(b"''"), anywhere=True),
    # Variables local to a lambda.
    Rewrite(rb"-> *\([^();]+(;)", put(b",")),
)
