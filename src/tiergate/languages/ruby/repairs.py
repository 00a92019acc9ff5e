"""Valid Ruby that the grammar trips on."""

from tiergate.languages.rewrites import Rewrite, put

REWRITES = (
    # An endless method whose body is a call without parentheses. Joining the name to its first
    # argument with an operator is the only spelling that fits.
    Rewrite(rb"""\bdef +[\w.?!]+(?:\(.*?\))? *= *[\w.]+[?!]?( )[\w"':@]""", put(b"+")),
    # Variables local to a lambda.
    Rewrite(rb"-> *\([^();]+(;)", put(b",")),
)
