"""Keeps paths, subjects and code as text, whatever reads the report."""

import re
from collections.abc import Sequence
from typing import Any

_BYTE_SURROGATES = range(0xDC80, 0xDD00)  # how Python holds the bytes of a path that is no UTF-8
_JOINERS = "\u200c\u200d"  # unprintable alone, but part of Persian words and of emoji
_MARKDOWN_SYNTAX = r"[\\`*\[\]<>|#~&$]|(?<![^\W_])_|_(?![^\W_])"
# Lists, rules and underlines, and what GitLab (`/merge`) or a CI runner (`::`) would obey.
_MARKDOWN_BLOCK_START = r"^(\d+(?=[.)](?: |$))|(?=[-+](?!\w)|[=/:]))"


def _spelled(character: str) -> str:
    if ord(character) in _BYTE_SURROGATES:
        return f"\\x{ord(character) & 0xFF:02x}"
    return character.encode("unicode_escape").decode()


def _is_harmless(character: str) -> bool:
    from unicodedata import category

    return character.isprintable() or character in _JOINERS or category(character) == "Zs"


def visible(text: str, keep: str = "") -> str:
    """Spell out control characters, bidi controls and undecodable bytes, except `keep`."""
    if text.isprintable():
        return text
    return "".join(c if c in keep or _is_harmless(c) else _spelled(c) for c in text)


def terminal(text: str) -> str:
    """Return one line that neither a terminal nor a CI runner that reads the log will obey."""
    line = visible(text).replace("##[", "##\\x5b")
    return line.replace(":", "\\x3a", 1) if line.lstrip().startswith("::") else line


def markdown(text: str) -> str:
    """Return one line of Markdown that shows as `text`, in a table too, and mentions nobody."""
    line = re.sub(_MARKDOWN_SYNTAX, r"\\\g<0>", visible(text).strip())
    line = re.sub(_MARKDOWN_BLOCK_START, r"\1\\", line)
    return re.sub(r"(?<!\w)@(?=\w)", "@&#8203;", line)


def markdown_code(text: str) -> str:
    """Return a code span that shows as `text`. In a table, use `markdown`: `|` would end a cell."""
    line = terminal(text)
    if not line.strip():
        return ""
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    padding = " " if line[0] in "` " or line[-1] in "` " else ""
    return f"{fence}{padding}{line}{padding}{fence}"


def markdown_block(lines: Sequence[str], language: str = "text") -> list[str]:
    """Return a fenced block that shows as `lines`, or nothing if there are none."""
    shown = list(map(terminal, lines))
    fence = "```" + "`" * max(map(len, re.findall("``(`+)", "\n".join(shown))), default=0)
    return [fence + language, *shown, fence] if shown else []


def well_formed(text: str) -> str:
    """Spell out lone surrogates, which strict readers of JSON refuse."""
    if text.isascii():
        return text
    return "".join(_spelled(c) if "\ud800" <= c <= "\udfff" else c for c in text)


def json_document(value: object) -> str:
    """Return indented, ASCII-only JSON that any reader accepts."""
    import json

    document = json.dumps(_well_formed_strings(value), indent=2, allow_nan=False)
    return document.replace("##[", "##\\u005b") + "\n"


def _well_formed_strings(value: Any) -> Any:
    if isinstance(value, str):
        return well_formed(value)
    if hasattr(value, "_asdict"):
        return _well_formed_strings(value._asdict())
    if isinstance(value, dict):
        return {_well_formed_strings(k): _well_formed_strings(v) for k, v in value.items()}
    if isinstance(value, list | tuple):
        return [_well_formed_strings(item) for item in value]
    return value
