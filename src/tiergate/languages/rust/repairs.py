"""Valid Rust that the grammar trips on."""

from tiergate.languages.rewrites import SQUARE, Rewrite, as_name, put

REWRITES = (
    Rewrite(rb"\b(safe) +(?:fn|static)\b"),
    Rewrite(rb"\b(unsafe) +static\b"),
    # Macros named like a keyword or a primitive type.
    Rewrite(rb"\b(try|str|char|bool|default|union|gen|[iuf]\d+)!(?!=)", as_name),
    # Tokens that only a macro's input can hold.
    Rewrite(rb"(~const\b|~)"),
    Rewrite(rb"(\$)(?![\w(])"),
    # Attributes on a field of a pattern, an element of a tuple or a closure's parameter.
    Rewrite(rb"(?:[{(,<|]|//.*\n)\s*(#" + SQUARE + rb")(?=\s*\w+\s*[,:})=|])"),
    # A bound for all lifetimes that follows another in `impl A + for<'a> B<'a>`.
    Rewrite(rb"\+\s*(for *<[^<>]*>)"),
    # A lifetime as the first bound of a trait object.
    Rewrite(rb"\bdyn +('\w+ *\+)"),
    # A negative constant as a generic argument.
    Rewrite(rb"[<,] *(-)\d+ *[,>]"),
    # A bound on the unit type.
    Rewrite(rb"(?:\bwhere|,)\s+(\(\)) *:", put(b"U")),
    # A unit struct with bounds.
    Rewrite(rb"\bstruct +\w+ *<[^;{(]*>\s*(where\b[^;{]*);"),
    Rewrite(rb"\b(trait) +\w+(?:<[^;{=]*>)? *=", put(b"type")),
)
