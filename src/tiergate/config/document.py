"""YAML as a tree of text with line numbers.

Scalars are left as text, to be read by the setting that they belong to. So `no` stays a word and
`3.10` a folder's name, where YAML's own typing would make them False and 3.1.
"""

import marshal
from typing import Any, NamedTuple


class Problem(NamedTuple):
    line: int
    message: str


class InvalidError(Exception):
    """What is wrong in a document, before the file's name is known."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems


class YamlValue(NamedTuple):
    value: "str | list[YamlValue] | dict[str, YamlEntry] | None"
    line: int
    quoted: bool = False
    size: int = 1  # values within, with aliases expanded


class YamlEntry(NamedTuple):
    line: int  # of the key
    node: YamlValue


def invalid(line: int, message: str) -> InvalidError:
    return InvalidError(Problem(line, message))


def pack(root: YamlValue) -> bytes:
    """Turn a document into bytes for the cache."""
    return marshal.dumps(_as_tuples(root))


def unpack(packed: bytes) -> YamlValue:
    return _from_tuples(*marshal.loads(packed))


def _as_tuples(node: YamlValue) -> tuple[Any, ...]:
    value: Any = node.value
    if isinstance(value, list):
        value = [_as_tuples(item) for item in value]
    elif isinstance(value, dict):
        value = {key: (line, _as_tuples(item)) for key, (line, item) in value.items()}
    return (value, *node[1:])


def _from_tuples(value: Any, *rest: Any) -> YamlValue:
    if isinstance(value, list):
        value = [_from_tuples(*item) for item in value]
    elif isinstance(value, dict):
        value = {key: YamlEntry(line, _from_tuples(*item)) for key, (line, item) in value.items()}
    return YamlValue(value, *rest)
