"""Reduces a config to the settings that say how strict each tool is."""

import math
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tiergate.languages.manifests import read_json, strings, table
from tiergate.languages.modules import Files
from tiergate.readers.automation.shell import words_of
from tiergate.readers.tool_settings.entries import ConfigEntry, Keys, entries_of_data
from tiergate.readers.tool_settings.known import Meaning, is_known, meaning_of
from tiergate.readers.tool_settings.options import entries_of_options

EXCLUSIONS = (Meaning.RULES_OFF, Meaning.TESTS_OUT, Meaning.NAMES_OUT, Meaning.SOURCE_OUT)
_LISTS = (*EXCLUSIONS, Meaning.RULES_ON, Meaning.TESTS_IN, Meaning.INHERITS)
_SWITCHES = (Meaning.STRICT, Meaning.PART_OF_STRICT, Meaning.ENFORCES, Meaning.LAX)
_OFF = ("false", "0", "no", "off", "allow", "warn")
_LEVELS = {
    **dict.fromkeys(("off", "none", "false", "allow", "suppress", "0"), 0),
    **dict.fromkeys(("warn", "warning", "info", "information", "basic", "1"), 1),
    **dict.fromkeys(("error", "deny", "forbid", "true", "standard", "2"), 2),
    **dict.fromkeys(("strict", "recommended", "all"), 3),
}
# The first key of a section in a file of several tools, where it is not the tool's name.
_SECTIONS = {"testenv": "tox", "eslintConfig": "eslint", "c8": "nyc", "basedpyright": "pyright"}


class ToolSetting(NamedTuple):
    meaning: Meaning
    keys: Keys
    value: str
    strictness: float  # Only its order matters.

    @property
    def is_item(self) -> bool:
        return self.meaning in _LISTS

    @property
    def identity(self) -> tuple[str, ...]:
        keys = (key.lower().replace("_", "-") for key in self.keys if key not in ("", "level"))
        return (self.meaning.name, self.value) if self.is_item else tuple(keys)


class ToolConfig(NamedTuple):
    tool: str
    path: str
    folder: str  # that its paths start from
    settings: Sequence[ToolSetting]
    landmarks: Keys = ()  # lead to a command in its file
    inherited: Sequence[ToolSetting] = ()
    targets: Sequence[str] = ()  # the paths that a command is given


def configs_of(
    files: Files, path: str, tool: str, entries: Iterable[ConfigEntry]
) -> list[ToolConfig]:
    """Split a file's entries by tool. `tool` is "" if their first keys name it."""
    by_tool: dict[str, list[ConfigEntry]] = defaultdict(list, {tool: []} if tool else {})
    for entry in entries:
        keys = entry.keys
        if not tool or tool == "mypy":
            section = re.split(r"[:.]|(?<=^mypy)-", keys[0], maxsplit=1) if keys else []
            keys = tuple(key for key in (*section, *keys[1:]) if key not in ("tool", "ini_options"))
            owner = _SECTIONS.get(keys[0], keys[0]) if keys else ""
            if is_known(owner):
                by_tool[owner].append(ConfigEntry(keys[1:], entry.value))
        else:
            by_tool[tool].append(entry)
    folder = posixpath.dirname(path).removesuffix(".config").rstrip("/")
    inherited = list(settings_of(tool, _bases(files, path, {path}))) if tool == "tsc" else []
    return [
        ToolConfig(name, path, folder, list(settings_of(name, own)), inherited=inherited)
        for name, own in by_tool.items()
    ]


def settings_of(tool: str, entries: Iterable[ConfigEntry]) -> Iterator[ToolSetting]:
    options: list[str] = []
    for keys, value in entries:
        if keys[-1:] == ("addopts",):
            options += words_of(value) if value.startswith("-") else [value]
        elif (meaning := meaning_of(tool, keys)) and value:
            strictness = _strictness(meaning, value)
            if strictness is not None:
                yield ToolSetting(meaning, keys, value, strictness)
    if options:
        yield from settings_of("options", entries_of_options(options))


def _strictness(meaning: Meaning, value: str) -> float | None:
    """Return None for a value that is only known when the tool runs."""
    if meaning in _LISTS:
        return float(meaning not in EXCLUSIONS)
    if meaning in _SWITCHES:
        return None if "$" in value else (value.lower() in _OFF) == (meaning is Meaning.LAX)
    if meaning is Meaning.RULE_LEVEL:
        return _LEVELS.get(value.lower())
    if not re.fullmatch(r"-?\d+(?:\.\d+)?%?", value):
        return math.inf if value == "max" else _LEVELS.get(value.lower())
    number = float(value.rstrip("%"))
    if meaning is Meaning.CEILING:
        return -number if number >= 0 else -math.inf
    return number * 100 if meaning is Meaning.FLOOR and 0 < number <= 1 else number


def _bases(files: Files, path: str, seen: set[str]) -> Iterator[ConfigEntry]:
    """Yield the compiler options that a tsconfig inherits from this repository, nearest last."""
    for base in strings(read_json(files, path).get("extends")):
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), base))
        target += "" if target.endswith(".json") else ".json"
        if target not in seen:
            seen.add(target)
            yield from _bases(files, target, seen)
            options = table(read_json(files, target), "compilerOptions").items()
            switches = {key: value for key, value in options if isinstance(value, bool)}
            yield from entries_of_data(switches, ("compilerOptions",))
