"""Reads the YAML, TOML and JSON settings of other tools, and adds to them without other change."""

import json
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit
import yaml

from tiergate.atomic import write_file
from tiergate.errors import ConfigError
from tiergate.readers.automation.documents import Table

_USUAL_INDENT = 2
_UNREADABLE = (ValueError, TypeError, yaml.YAMLError, RecursionError)


def read(path: Path, validator: str) -> Table:
    """Return a file's settings, or none if it is missing. `validator` explains an invalid one."""
    try:
        settings = _parse(_text_of(path), path.suffix)
    except _UNREADABLE as error:
        raise invalid(path, validator) from error
    if not isinstance(settings, dict):
        raise invalid(path, validator)
    return settings


def invalid(path: Path, validator: str) -> ConfigError:
    return ConfigError(f"tiergate cannot read {path}, and left it as it is. Try `{validator}`.")


def add(path: Path, keys: Sequence[str], addition: Table | list[Table]) -> None:
    """Put `addition` last in the mapping or list at `keys`, keeping comments and layout."""
    text = _text_of(path)
    try:
        # A trip through JSON separates the parts that a YAML alias shares.
        expected = _merged(_plain(_parse(text, path.suffix)), keys, addition)
        edited = _edit(text, path.suffix, keys, addition)
        is_safe = _plain(_parse(edited, path.suffix)) == expected
    except (*_UNREADABLE, AttributeError):
        is_safe = False
    if not is_safe:
        raise ConfigError(
            f"{path} is laid out in a way that tiergate cannot add to safely, so it was left as "
            f"it is. Add this to it:\n{_as_yaml(_merged(None, keys, addition))}"
        )
    write_file(path, edited.encode())


def _text_of(path: Path) -> str:
    return path.read_bytes().decode() if path.exists() else ""


def _parse(text: str, suffix: str) -> Any:
    if suffix == ".toml":
        return tomlkit.parse(text).unwrap()
    return (json.loads(text) if suffix.startswith(".json") else yaml.safe_load(text)) or {}


def _plain(settings: object) -> Any:
    return json.loads(json.dumps(settings, default=str))


def _merged(settings: Any, keys: Sequence[str], addition: Any) -> Any:
    if keys:
        return (settings or {}) | {
            keys[0]: _merged((settings or {}).get(keys[0]), keys[1:], addition)
        }
    return (
        [*(settings or []), *addition]
        if isinstance(addition, list)
        else (settings or {}) | addition
    )


def _edit(text: str, suffix: str, keys: Sequence[str], addition: Any) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = text.replace(newline, "\n")
    if suffix == ".toml":
        lines = _edit_toml(lines, keys, addition)
    elif suffix.startswith(".json"):
        merged = _merged(json.loads(lines), keys, addition)
        lines = json.dumps(merged, indent=_USUAL_INDENT, ensure_ascii=False) + "\n"
    else:
        lines = _edit_yaml(lines, keys, addition)
    return lines.replace("\n", newline)


def _edit_toml(text: str, keys: Sequence[str], addition: Any) -> str:
    document = tomlkit.parse(text)
    place: Any = document
    while keys and keys[0] in place:
        place, keys = place[keys[0]], keys[1:]
    rest = _merged(None, keys, addition)
    if isinstance(rest, list):
        for item in rest:
            place.append(item)
    else:
        place.update(rest)
    return tomlkit.dumps(document)


def _edit_yaml(text: str, keys: Sequence[str], addition: Any) -> str:
    """Insert lines below the deepest of `keys` that the text has."""
    node, indent = yaml.compose(text, yaml.SafeLoader), 0
    while keys and isinstance(node, yaml.MappingNode):
        pair = next((pair for pair in node.value if pair[0].value == keys[0]), None)
        if pair is None:
            break
        node, keys, indent = pair[1], keys[1:], pair[0].start_mark.column + _USUAL_INDENT
    if node is None:
        head, tail = text, ""
    elif node.value and isinstance(node, yaml.CollectionNode):
        head, tail = _cut_after_content(text, node.end_mark.index)
        indent = (
            node.value[0][0] if isinstance(node, yaml.MappingNode) else node
        ).start_mark.column
    else:  # `[]`, `{}`, or nothing after the colon
        comment, _, tail = text[node.end_mark.index :].partition("\n")
        head = text[: node.start_mark.index].rstrip(" ") + comment
    if head and not head.endswith("\n"):
        head += "\n"
    return head + textwrap.indent(_as_yaml(_merged(None, keys, addition)), " " * indent) + tail


def _cut_after_content(text: str, limit: int) -> tuple[str, str]:
    """Cut above the comments and blank lines before `limit`, which belong to what follows."""
    lines = text[:limit].splitlines(keepends=True)
    while lines[-1].strip()[:1] in ("", "#"):
        lines.pop()
    cut = sum(map(len, lines))
    return text[:cut], text[cut:]


def _as_yaml(value: object) -> str:
    return yaml.safe_dump(value, sort_keys=False, width=sys.maxsize)
