"""Valid JavaScript, Flow and TypeScript that the grammars trip on."""

from tiergate.languages.rewrites import Rewrite, as_name, blank, put

_ANGLED = rb"<(?:=>|[^<>]|<(?:=>|[^<>]|<[^<>]*+>)*+>)*+>"
_MODULE = rb"""\(\s*['"][^'"\n]*['"]\s*,?\s*\)"""
_COMMENTS = rb"(?:\s*+(?://.*+|/\*(?:[^*]|\*(?!/))*+\*/)){0,40}+"


def _as_type_export(found: bytes) -> bytes:
    """Show `type *` as an empty list of types, which is still gone at run time."""
    return put(b"type{}")(found)


_TYPESCRIPT = (
    # A generic call signature after a member with no semicolon reads as a comparison.
    Rewrite(
        rb"""[\w\])}>'"`](?= *[\n/])(?<!=>)(?<!\breturn)(?<!\bextends)"""
        + _COMMENTS
        + rb"\s*\n[ \t]*"
        rb"([ \t])<(?=\s*\n|(?:const )?\w+\s*(?:extends\b|[,=]|>\s*\())",
        put(b";"),
    ),
    Rewrite(rb"\bexport +(type +\*(?: +as +[\w$]+)?)", _as_type_export),
    Rewrite(rb"""\bexport\b[^;'"]{0,999}\bfrom *['"].*['"] *((?:with|assert) *\{[^{}]*\})"""),
    Rewrite(rb"\bimport +(defer|source) +(?!from\b)[\w*]"),
    # An import type is taken for a call.
    Rewrite(rb"\btypeof +(import" + _MODULE + rb")", put(b"_")),
    Rewrite(rb"\b(import" + _MODULE + rb")\.(?!then\b|catch\b|finally\b)", put(b"_")),
    # Type arguments of a tagged template.
    Rewrite(rb"[\w)](" + _ANGLED + rb")`"),
    Rewrite(rb"[<,]" + _COMMENTS + rb"\s*((?:in +out|in|out) +)(?=\w+\s*(?:[,>=]|extends\b))"),
    Rewrite(rb"\bfor *(?:await *)?\( *((?:await +)?using) +(?!of\b)", put(b"const")),
    Rewrite(rb"\b(?:static|abstract|override) +(accessor|override) +(?=[\w#])"),
    # An overload of a nameless default export.
    Rewrite(rb"\bexport (default function) *[(<].*[^{\s]\s*\nexport default", put(b"function _")),
    Rewrite(rb"(?:^|\{)[ \t]+(global) *\{"),
    # Words that are keywords only in some places.
    Rewrite(
        rb"(?<![\w$.])(abstract|accessor|asserts|declare|infer|interface|keyof|namespace|readonly"
        rb"|override|satisfies|unique|using)(?=\(|\[['\"\w]+\]| *(?:[.,;:?)\]}]|=|&&|\|\|))",
        as_name,
    ),
    Rewrite(rb"[\[,(]\s*(any|boolean|never|number|object|string|symbol|unknown)\??:", as_name),
    Rewrite(rb"^[ \t]*(in|instanceof)(?:[_$\d]\w*)?\??:", as_name),
    # An ampersand that starts no entity, in JSX text and attributes. `|` fits wherever `&` does.
    Rewrite(rb"(?<!&)(&)(?!&|#?\w+;)", put(b"|"), in_strings=True, only_in="tsx"),
    Rewrite(rb">[^<>{}]* (&&) [^<>{}]*<", put(b"||"), in_strings=True, only_in="tsx"),
)


def _as_opaque(definition: bytes) -> bytes:
    return b"=_" + blank(definition[2:-1]) + b";"


_FLOW = (
    Rewrite(rb"\b(opaque) +type\b"),
    # Flow's own type syntax is wide, and no rule reads a type alias, so its body is dropped.
    Rewrite(
        rb"^(?:export +|declare +)* *type +\w+([ <:].*(?:\n[ \t].*|\n(?=\s))*+(?:\n[}|)\]>].*)?)",
        _as_opaque,
    ),
    Rewrite(rb"((?:: )?%checks)"),
    Rewrite(rb"\{(\|)"),
    Rewrite(rb"(\|)\}"),
    Rewrite(rb"[,;{]\s*(\.\.\.)\s*\}"),
    Rewrite(rb"[<,] *(\*)(?= *[,>])", put(b"_")),
    Rewrite(rb"(?:^|[{,;<]|\bstatic)[ \t]*([+-])(?=\w+\??:|[A-Z]\w*[,>]|\[\w+:)"),
    Rewrite(rb"< *\w+(:)", put(b"=")),
)

REWRITES = _TYPESCRIPT + tuple(rewrite._replace(only_in="javascript") for rewrite in _FLOW)
