"""How a language says which valid code its grammar trips on, and what to show it instead.

A rewrite keeps every byte offset and every line, so the tree still fits the real text. It is tried
only next to a syntax error, and should leave the code's meaning to the rules as it was.
"""

from collections.abc import Callable
from typing import NamedTuple

Replace = Callable[[bytes], bytes]

# Brackets with what they hold, three levels deep.
SQUARE = rb"\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+\]"
ROUND = rb"\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)"
_ONLY_LINE_ENDS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


def blank(found: bytes) -> bytes:
    return found.translate(_ONLY_LINE_ENDS)


def as_name(found: bytes) -> bytes:
    """Turn a word that the grammar takes for a keyword into an ordinary name."""
    return b"_" + found[1:]


def put(text: bytes) -> Replace:
    """Start with this text, and blank the rest."""
    return lambda found: text + blank(found[len(text) :])


class Rewrite(NamedTuple):
    pattern: bytes  # a regular expression, whose one group is what gets replaced
    replace: Replace = blank
    in_strings: bool = False
    only_in: str = ""  # one language or grammar of the family
    anywhere: bool = False  # The parser notices the fault only at the end of the file.
