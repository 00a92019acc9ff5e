"""Valid Java that the grammar trips on."""

from tiergate.languages.rewrites import Rewrite, as_name

REWRITES = (
    Rewrite(rb"^import +(module) +\w"),
    # A record pattern with a qualified name.
    Rewrite(rb"\b(?:case|instanceof) +((?:\w+\.)+)[A-Z]\w*\("),
    # A final variable in a pattern.
    Rewrite(rb"(?:\bcase +|[(,]\s*)(final) "),
    # Several patterns in one label.
    Rewrite(rb"\bcase +[\w.]+(?: _|\([^()]*\))((?:,\s*[\w.]+(?: _|\([^()]*\)))+)"),
    # Statements before a constructor's call of another.
    Rewrite(rb"[;}]\s*(super|this)\(", as_name),
    # An annotation on varargs.
    Rewrite(rb"(@[\w.]+) *\.\.\."),
)
