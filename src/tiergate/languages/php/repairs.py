"""Valid PHP that the grammar trips on."""

from tiergate.languages.rewrites import Rewrite, as_name, put

REWRITES = (
    Rewrite(rb"(\|>)", put(b"??")),
    Rewrite(rb"\b(clone)\(", as_name),
    Rewrite(rb"(\(void\))"),
    Rewrite(rb"\bnew +(readonly) +class\b"),
    # Modifiers of a promoted parameter.
    Rewrite(rb"[(,]\s*(final) +(?:public|protected|private)\b"),
    Rewrite(rb"\b(?:public|protected|private) +((?:public|protected|private)\(set\))"),
    # A keyword as the bare key of an array inside a string.
    Rewrite(rb"\$\w+\[([a-z]+)\]", as_name),
    Rewrite(rb"\b(?:unset\(|use\b)[^;()]*(,)\s*[)}]"),
)
