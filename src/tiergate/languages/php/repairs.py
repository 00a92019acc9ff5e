"""Valid PHP that the grammar trips on."""

from tiergate.languages.rewrites import Rewrite, as_name

REWRITES = (
    Rewrite(rb"\b(clone)\(", as_name),
    Rewrite(rb"(\(void\))"),
    # Modifiers of a promoted parameter.
    Rewrite(rb"[(,]\s*(final) +(?:public|protected|private)\b"),
    Rewrite(rb"\b(?:public|protected|private) +((?:public|protected|private)\(set\))"),
    # A keyword as the bare key of an array inside a string.
    Rewrite(rb"\$\w+\[([a-z]+)\]", as_name),
    Rewrite(rb"\b(?:unset\(|use\b)[^;()]*(,)\s*[)}]"),
)
