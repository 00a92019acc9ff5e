"""Reads other tools' YAML, TOML and JSON as plain data, and finds the line of a setting."""

import configparser
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from tiergate.errors import UnreadableError
from tiergate.languages.manifests import lenient_json
from tiergate.languages.modules import Files
from tiergate.limits import MAX_CONFIG_BYTES, MAX_CONFIG_DEPTH, MAX_CONFIG_VALUES
from tiergate.readers.formats import parse_toml
from tiergate.text import decode

Table = dict[str, Any]
_REMEMBERED_DOCUMENTS = 128  # Most are the same on both sides of a change.


def table(value: object) -> Table:
    return value if isinstance(value, dict) else {}


def listed(value: object) -> list[Any]:
    """Return a setting as a list, for settings that take one value or several."""
    return value if isinstance(value, list) else [] if value is None else [value]


def is_true(value: object) -> bool:
    return str(value).lower().strip("${} ") in ("true", "yes")


def text_of(files: Files, path: str) -> str:
    """Return a file's text, which is empty if there is no such file."""
    raw = files.read(path) or b""
    if len(raw) > MAX_CONFIG_BYTES:
        raise UnreadableError(f"over the limit of {MAX_CONFIG_BYTES:,} bytes")
    return decode(raw).replace("\r\n", "\n")


def read_document(files: Files, path: str) -> Table:
    """Read a file in the format that its name gives, or else as YAML. Do not alter the result."""
    return parse_document(text_of(files, path), path.rpartition(".")[2])


@lru_cache(_REMEMBERED_DOCUMENTS)
def parse_document(text: str, extension: str) -> Table:
    content: object
    if not text.strip():
        return {}
    try:
        if extension == "toml":
            content = parse_toml(text)
        elif extension.startswith("json"):
            content = lenient_json(text)
        else:
            from tiergate.readers.automation.plain_yaml import parse_yaml  # Slow to import.

            content = parse_yaml(text)
    except (ValueError, RecursionError) as error:
        name = "JSON" if extension.startswith("json") else "YAML"
        raise UnreadableError(f"not valid {name} ({' '.join(str(error).split())})") from error
    _check_size(content)
    return table(content)


def parse_ini(text: str) -> dict[str, dict[str, str]]:
    parser = configparser.ConfigParser(
        interpolation=None, strict=False, allow_no_value=True, inline_comment_prefixes=("#",)
    )
    try:
        parser.read_string(text)
    except (configparser.Error, AttributeError) as error:
        raise UnreadableError(f"not valid INI ({' '.join(str(error).split())})") from error
    return {name: {k: v or "" for k, v in parser.items(name)} for name in parser.sections()}


def _check_size(content: object) -> None:
    """Aliases let a few lines of YAML stand for a huge document."""
    level, count = [content], 0
    for _ in range(MAX_CONFIG_DEPTH + 1):
        holders = [each for each in level if isinstance(each, dict | list)]
        count += sum(map(len, holders))
        if count > MAX_CONFIG_VALUES:
            raise UnreadableError(f"over the limit of {MAX_CONFIG_VALUES:,} values")
        level = [v for each in holders for v in (each.values() if isinstance(each, dict) else each)]
    if level:
        raise UnreadableError(f"nested over {MAX_CONFIG_DEPTH} levels deep")


def files_under(files: Files, folder: str) -> Iterator[str]:
    for name, is_folder in files.entries(folder).items():
        path = f"{folder}/{name}".lstrip("/")
        yield from files_under(files, path) if is_folder else [path]


def line_of(text: str, landmarks: Iterable[str]) -> int:
    """Find each landmark after the one before it, and return the line of the last that is there.

    Parsers of TOML, JSON and INI keep no positions. This only places a finding, and decides none.
    """
    start = end = 0
    for landmark in filter(None, landmarks):
        pattern = re.compile(rf"(?<![\w-]){re.escape(landmark)}(?![\w-])", re.IGNORECASE)
        for found in pattern.finditer(text, end):
            ahead = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
            if not ahead.lstrip().startswith(("#", "//")):
                start, end = found.span()
                break
    return text.count("\n", 0, start) + 1
