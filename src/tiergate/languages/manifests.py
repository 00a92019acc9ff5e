"""Reading the manifests that say where modules live.

A manifest that is missing, broken or of the wrong shape reads as empty: its own tools will
complain of it, and the imports that depend on it stay unresolved.
"""

import json
import re
from collections.abc import Callable, Mapping

from tiergate.errors import UnreadableError
from tiergate.languages import language_of
from tiergate.languages.modules import Files
from tiergate.languages.parsing import Parsed, parse
from tiergate.text import decode

Table = Mapping[str, object]

_STRING = r'("(?:[^"\\\n]|\\.)*"?)'
_STRING_OR_COMMENT = _STRING + r"|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)"
_STRING_OR_LAST_COMMA = _STRING + r"|,(?=\s*[}\]])"
_MAX_YAML_BRACKETS = 500


def read_text(files: Files, path: str) -> str:
    try:
        return decode(files.read(path) or b"")
    except UnreadableError:
        return ""


def read_json(files: Files, path: str) -> Table:
    """Read JSON, which may have comments and trailing commas."""
    return _parsed(lenient_json, read_text(files, path))


def read_toml(files: Files, path: str) -> Table:
    import tomli

    return _parsed(tomli.loads, read_text(files, path))


def read_yaml(files: Files, path: str) -> Table:
    import yaml

    text = read_text(files, path)
    if text.count("[") + text.count("{") > _MAX_YAML_BRACKETS:  # Nesting them is quadratic.
        return {}
    try:
        return _parsed(yaml.safe_load, text)
    except yaml.YAMLError:
        return {}


def read_source(files: Files, path: str) -> Parsed | None:
    """Parse a code file, for the few questions that paths alone cannot settle."""
    language = language_of(path)
    try:
        raw = files.read(path)
        return parse(raw, language) if raw and language else None
    except UnreadableError:
        return None


def table(value: object, *keys: str) -> Table:
    """Return the table under a chain of keys, or an empty one."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def tables(value: object) -> list[Table]:
    return [table(item) for item in value] if isinstance(value, list) else []


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def strings(value: object) -> list[str]:
    """Read a setting that is one string or a list of them."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str)]


def _parsed(load: Callable[[str], object], content: str) -> Table:
    try:
        return table(load(content)) if content else {}
    except (ValueError, RecursionError):
        return {}


def lenient_json(content: str) -> object:
    try:
        return json.loads(content)
    except ValueError:
        for pattern in (_STRING_OR_COMMENT, _STRING_OR_LAST_COMMA):
            content = re.sub(pattern, lambda match: match[1] or "", content)
        return json.loads(content)
