"""Valid PHP that the grammar trips on."""

from tiergate.languages.rewrites import Rewrite, as_name

REWRITES = (
    Rewrite(rb"(\(void\))"),
    # A keyword as the bare key of an array inside a string.
    Rewrite(rb"\$\w+\[([a-z]+)\]", as_name),
)
