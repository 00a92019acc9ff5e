"""Valid Python that the grammar trips on."""

import re

from tiergate.languages.rewrites import ROUND, SQUARE, Rewrite, blank, put


def _without_defaults(parameters: bytes) -> bytes:
    default = rb"=(?:[^,\[\]()]|" + SQUARE + rb"|" + ROUND + rb")*+"
    return re.sub(default, lambda match: blank(match[0]), parameters)


REWRITES = (
    Rewrite(rb"\b(?:def|class|type) +\w+ *(" + SQUARE + rb")", _without_defaults),
    # A lazy import is shown as an ordinary one.
    Rewrite(rb"^[ \t]*(lazy +(?:import|from))\b", lambda found: put(found.split()[1])(found)),
    # Unpacking anything but a name, in a tuple without parentheses.
    Rewrite(rb"(?:,|=|\breturn|\byield|\bin) *(\*)(?=[\[(\"'{])"),
    # Unpacking in a comprehension.
    Rewrite(rb"[\[({]\s*(\*\*?)(?=[^,\n]*\bfor\b)"),
    # A format that starts with `=` reads as an assignment.
    Rewrite(rb"\{[^{}\n]*:(=)[^{}\n]*[{}]", put(b">")),
    # The scanner ends a block at a line inside brackets that is indented less. A tab counts 8.
    Rewrite(
        rb"(?:[-+*/%.|&^<>=]|\b(?:and|or|not|in|is|if|else)) *(?:#.*)?\n(?:[ \t]*#.*\n){0,20}( +)",
        lambda spaces: b"\t" * len(spaces),
    ),
)
