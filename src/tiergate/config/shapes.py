"""The kinds of value that a setting can have. Each reads a YAML node and gives its JSON Schema."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple, Protocol

from tiergate.config.document import InvalidError, Problem, YamlEntry, YamlValue, invalid
from tiergate.config.globs import glob_fault

Schema = dict[str, Any]

_FLAGS = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_SHOWN_CHARACTERS = 60
_LARGEST = 10**9  # keeps every later sum, date and timeout within what Python can convert


class Shape(Protocol):
    def read(self, node: YamlValue, name: str) -> Any:
        """Return the value of the setting called `name`, or raise InvalidError."""

    def schema(self) -> Schema: ...


class Setting(NamedTuple):
    shape: Shape
    help: str = ""
    default: object = None
    example: object = None  # shown in place of an empty default


class Flag:
    def read(self, node: YamlValue, name: str) -> bool:
        if isinstance(node.value, str) and node.value.lower() in _FLAGS:
            return _FLAGS[node.value.lower()]
        raise _mismatch(node, name, "true or false")

    def schema(self) -> Schema:
        return {"enum": [True, False, *_FLAGS]}


class Number(NamedTuple):
    whole: bool
    minimum: float = -_LARGEST
    maximum: float = _LARGEST

    def read(self, node: YamlValue, name: str) -> float:
        kind = "a whole number" if self.whole else "a number"
        try:
            number = float(node.value) if isinstance(node.value, str) else math.nan
        except ValueError:
            raise _mismatch(node, name, kind, "Write digits only, with no unit.") from None
        if not math.isfinite(number) or (self.whole and not number.is_integer()):
            raise _mismatch(node, name, kind)
        if node.quoted:
            raise _mismatch(node, name, kind, "Remove the quotes.")
        if number < self.minimum:
            raise _mismatch(node, name, f"at least {self.minimum:,}")
        if number > self.maximum:
            raise _mismatch(node, name, f"at most {self.maximum:,}")
        return int(number) if self.whole else number

    def schema(self) -> Schema:
        kind = "integer" if self.whole else "number"
        return {"type": kind, "minimum": self.minimum, "maximum": self.maximum}


class Text(NamedTuple):
    fault_of: Callable[[str], str | None] | None = None
    optional: bool = False

    def read(self, node: YamlValue, name: str) -> str | None:
        if node.value is None and self.optional:
            return None
        if not isinstance(node.value, str) or not node.value.strip():
            advice = "Put it in quotes." if node.value else "Fill it in or remove it."
            raise _mismatch(node, name, "text", advice)
        if self.fault_of and (fault := self.fault_of(node.value)):
            raise invalid(node.line, f"{name}: {_shown(node)} {fault}")
        return node.value

    def schema(self) -> Schema:
        return {"type": ["string", "null"] if self.optional else "string", "minLength": 1}


class Choice(NamedTuple):
    choices: tuple[str, ...]

    def read(self, node: YamlValue, name: str) -> str:
        if isinstance(node.value, str) and node.value in self.choices:
            return node.value
        guess = _closest(node.value, self.choices) if isinstance(node.value, str) else None
        advice = f"Did you mean `{guess}`?" if guess else ""
        raise _mismatch(node, name, " or ".join(self.choices), advice)

    def schema(self) -> Schema:
        return {"enum": list(self.choices)}


class ListOf(NamedTuple):
    item: Shape

    def read(self, node: YamlValue, name: str) -> tuple[Any, ...]:
        if not isinstance(node.value, list):
            raise _mismatch(node, name, "a list", "Put it in [brackets], or after `- `.")
        item_name = f"an item of {name}"
        return tuple(_read_all(partial(self.item.read, item, item_name) for item in node.value))

    def schema(self) -> Schema:
        return {"type": ["array", "null"], "items": self.item.schema()}


class Table(NamedTuple):
    """A mapping whose keys the user chooses."""

    item: Shape

    def read(self, node: YamlValue, name: str) -> dict[str, Any]:
        entries = _entries_of(node, name, "name")
        values = _read_all(
            partial(self.item.read, entry.node, f"{name}.{_plain(key)}")
            for key, entry in entries.items()
        )
        return dict(zip(entries, values, strict=True))

    def schema(self) -> Schema:
        return {"type": ["object", "null"], "additionalProperties": self.item.schema()}


class Section(NamedTuple):
    """A mapping with known keys. `build` is called with those that are set."""

    settings: Mapping[str, Setting]
    build: Callable[..., Any] = dict
    required: tuple[str, ...] = ()
    more: Schema | None = None  # what the JSON Schema says beyond the keys

    def read(self, node: YamlValue, name: str) -> Any:
        entries = _entries_of(node, name or "the config", next(iter(self.settings)))
        given = {key: entry for key, entry in entries.items() if not self._is_blank(key, entry)}
        values = _read_all(partial(self._read_one, *item, name) for item in given.items())
        for key in self.required:
            if key not in given:
                raise invalid(node.line, f"{name} has no `{key}`. Add it.")
        return self.build(**dict(zip(given, values, strict=True)))

    def schema(self) -> Schema:
        properties = {
            key: ({"description": setting.help} if setting.help else {}) | setting.shape.schema()
            for key, setting in self.settings.items()
        }
        schema: Schema = {"type": "object", "properties": properties, "additionalProperties": False}
        schema |= self.more or {}
        if self.required:
            return schema | {"required": list(self.required)}
        return schema | {"type": ["object", "null"]}

    def _is_blank(self, key: str, entry: YamlEntry) -> bool:
        """Say whether this is a heading whose contents are all commented out."""
        shape = self.settings[key].shape if key in self.settings else None
        return entry.node.value is None and isinstance(shape, ListOf | Table | Section | Shorthand)

    def _read_one(self, key: str, entry: YamlEntry, name: str) -> Any:
        if key in self.settings:
            return self.settings[key].shape.read(entry.node, f"{name}.{key}".lstrip("."))
        where = f" in {name}" if name else ""
        raise invalid(entry.line, f"unknown key `{_plain(key)}`{where}. {self._advice(key)}")

    def _advice(self, key: str) -> str:
        for name, setting in self.settings.items():
            inner = _section_of(setting.shape)
            if inner and key in inner.settings:
                return f"Indent it under `{name}:`."
        if ":" in key:
            return "Put a space after the colon."
        if guess := _closest(key, self.settings):
            return f"Did you mean `{guess}`?"
        return f"The keys here are {', '.join(self.settings)}."


class Shorthand(NamedTuple):
    """A list or section that may also be written as one scalar, which `expand` fills out."""

    full: Shape
    short: Shape
    expand: Callable[[Any], Any]
    advice: str = ""

    def read(self, node: YamlValue, name: str) -> Any:
        if not isinstance(node.value, str):
            return self.full.read(node, name)
        try:
            return self.expand(self.short.read(node, name))
        except InvalidError as error:
            message = f"{error.problems[0].message} {self.advice}".rstrip()
            raise invalid(node.line, message) from None

    def schema(self) -> Schema:
        return {"anyOf": [self.short.schema(), self.full.schema()]}


def one_or_more(item: Shape) -> Shorthand:
    return Shorthand(ListOf(item), item, lambda value: (value,))


GLOB = Text(glob_fault)
GLOBS = one_or_more(GLOB)


def _section_of(shape: Shape) -> Section | None:
    full = shape.full if isinstance(shape, Shorthand) else shape
    return full if isinstance(full, Section) else None


def _closest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_lower_case = {each.lower(): each for each in known}
    guesses = get_close_matches(word.lower()[:_SHOWN_CHARACTERS], by_lower_case, n=1)
    return by_lower_case[guesses[0]] if guesses else None


def regex_fault(pattern: str) -> str | None:
    try:
        re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        return f"is not a regular expression ({error}). Escape special characters with \\."
    return None


def _read_all(readers: Iterable[Callable[[], Any]]) -> list[Any]:
    """Run every reader, so that one message can name all that is wrong."""
    values = []
    problems: list[Problem] = []
    for read in readers:
        try:
            values.append(read())
        except InvalidError as error:
            problems += error.problems
    if problems:
        raise InvalidError(*problems)
    return values


def _entries_of(node: YamlValue, name: str, sample_key: str) -> dict[str, YamlEntry]:
    if not isinstance(node.value, dict):
        raise _mismatch(node, name, "keys with values", f"Write lines like `{sample_key}: ...`.")
    return node.value


def _mismatch(node: YamlValue, name: str, expected: str, advice: str = "") -> InvalidError:
    return invalid(node.line, f"{name} must be {expected}, not {_shown(node)}. {advice}".rstrip())


def _shown(node: YamlValue) -> str:
    if isinstance(node.value, str):
        return f"`{_plain(node.value)}`" if node.value.strip() else "empty"
    if node.value is None:
        return "empty"
    return "a list" if isinstance(node.value, list) else "a mapping"


def _plain(text: str) -> str:
    """Shorten the user's text, and spell out what a terminal would hide or obey."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:_SHOWN_CHARACTERS])
    return shown + "..." * (len(text) > _SHOWN_CHARACTERS)
