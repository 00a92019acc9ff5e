"""Parses JSON, TOML, XML and YAML of unknown origin. Every fault is an UnreadableError."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tiergate.errors import UnreadableError
from tiergate.languages.manifests import Table
from tiergate.limits import MAX_CONFIG_DEPTH, MAX_LINE_BYTES

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def parse_json(text: str) -> Table:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"not valid JSON ({error})") from error
    if not isinstance(value, dict):
        raise UnreadableError("not a JSON object")
    return value


def parse_toml(text: str) -> Table:
    import tomli  # Unlike tomllib before Python 3.15, it reads TOML 1.1, as Cargo and uv do.

    if max(map(len, text.split("\n"))) > MAX_LINE_BYTES:  # a long dotted key takes quadratic time
        raise UnreadableError(f"a line is over the limit of {MAX_LINE_BYTES:,} bytes")
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"not valid TOML ({error})") from error


def parse_xml(text: str, depth: int) -> "Element":
    """Return the top `depth` levels, with no namespaces. Entities are refused."""
    from xml.etree.ElementTree import ParseError

    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    builder = _ShallowBuilder(depth)
    parser = DefusedXMLParser(target=builder)
    try:
        parser.feed(text.lstrip())
        parser.close()
    except DefusedXmlException as error:
        raise UnreadableError("XML that declares entities, which is not safe to read") from error
    except (ParseError, ValueError) as error:
        raise UnreadableError(f"not valid XML ({error})") from error
    return builder.tree.close()


class _ShallowBuilder:
    """Leaves out the deep elements, of which a coverage report has one per line of code."""

    def __init__(self, depth: int) -> None:
        from xml.etree.ElementTree import TreeBuilder

        self.tree = TreeBuilder()
        self._levels_left = depth

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._levels_left -= 1
        if self._levels_left >= 0:
            self.tree.start(tag.rpartition("}")[2], attributes)

    def data(self, text: str) -> None:
        if self._levels_left >= 0:
            self.tree.data(text)

    def end(self, tag: str) -> None:
        if self._levels_left >= 0:
            self.tree.end(tag.rpartition("}")[2])
        self._levels_left += 1


def yaml_entries(text: str) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield the keys that lead to each entry, and its value if that is a scalar.

    The key of an item in a list is empty.

    Reading events is several times quicker than loading, follows no alias and does not recurse.
    """
    import yaml

    keys: list[str | None] = []  # per open collection; None while a mapping awaits its next key
    in_mapping: list[bool] = []
    try:
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.CollectionEndEvent):
                del keys[-1], in_mapping[-1]
            elif not isinstance(event, yaml.NodeEvent):
                continue
            elif keys and keys[-1] is None and isinstance(event, yaml.ScalarEvent):
                keys[-1] = event.value
                continue
            elif keys:
                yield tuple(key or "" for key in keys), getattr(event, "value", "")
            if isinstance(event, yaml.CollectionStartEvent):
                in_mapping.append(isinstance(event, yaml.MappingStartEvent))
                keys.append("")
            if len(keys) > MAX_CONFIG_DEPTH:
                raise UnreadableError(f"nested over {MAX_CONFIG_DEPTH} levels deep")
            if keys and in_mapping[-1]:
                keys[-1] = None
    except yaml.YAMLError as error:
        cause = " ".join(str(error).split())
        if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
            cause = f"{error.problem} on line {error.problem_mark.line + 1}"
        raise UnreadableError(f"not valid YAML ({cause})") from error
