"""Reads YAML into a `YamlValue`, or says which line is wrong and how to mend it."""

import re
from collections.abc import Iterator

import yaml

from tiergate.config.document import InvalidError, YamlEntry, YamlValue, invalid
from tiergate.limits import MAX_CONFIG_DEPTH, MAX_CONFIG_VALUES

_EXAMINED_CHARACTERS = 500  # of a faulty line, since the search for advice is quadratic
_QUOTE_IT = "Put quotes around a value that starts with *, !, &, @, {, [ or %, as in '*.py'."


def read_document(text: str) -> YamlValue:
    try:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        documents = _Composer(yaml.parse(text, loader)).documents()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text) from error
    except yaml.YAMLError as error:
        control = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, control.start() if control else 0) + 1
        raise invalid(
            line, "this line holds a control character. Save it as plain text."
        ) from error
    if len(documents) > 1:
        raise invalid(documents[1].line, "a second document starts here. Remove the `---`.")
    return documents[0] if documents else YamlValue(None, 1)


class _Composer:
    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self._events = events
        self._anchors: dict[str, YamlValue] = {}

    def documents(self) -> list[YamlValue]:
        roots = [self._node(each, 0) for each in self._events if isinstance(each, yaml.NodeEvent)]
        return [root for root in roots if root.value is not None]

    def _node(self, event: yaml.NodeEvent, depth: int) -> YamlValue:
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise invalid(line, f"`*{event.anchor}` refers to no anchor. {_QUOTE_IT}")
            return self._anchors[event.anchor]._replace(line=line)
        if getattr(event, "tag", None):
            raise invalid(line, f"a leading ! makes a YAML tag, which is not allowed. {_QUOTE_IT}")
        if isinstance(event, yaml.ScalarEvent):
            empty = not event.style and event.value in ("", "~", "null", "Null", "NULL")
            node = YamlValue(None if empty else event.value, line, quoted=bool(event.style))
        else:
            node = self._collection(isinstance(event, yaml.MappingStartEvent), line, depth)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _collection(self, is_mapping: bool, line: int, depth: int) -> YamlValue:
        if depth >= MAX_CONFIG_DEPTH:
            raise invalid(line, f"nested over {MAX_CONFIG_DEPTH} levels deep. No setting is.")
        children, size = [], 1
        while isinstance(event := next(self._events), yaml.NodeEvent):
            children.append(self._node(event, depth + 1))
            size += children[-1].size
            if size > MAX_CONFIG_VALUES:
                raise invalid(
                    line, f"over {MAX_CONFIG_VALUES:,} values, aliases included. List fewer."
                )
        return YamlValue(_entries(children) if is_mapping else children, line, size=size)


def _entries(children: list[YamlValue]) -> dict[str, YamlEntry]:
    entries: dict[str, YamlEntry] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise invalid(key.line, "a key must be a word. Write `key: value`.")
        if key.value in entries:
            first = entries[key.value].line
            raise invalid(key.line, f"{key.value!r} is already set on line {first}. Keep one.")
        entries[key.value] = YamlEntry(key.line, value)
    return entries


def _syntax_error(error: yaml.MarkedYAMLError, text: str) -> InvalidError:
    lines = text.split("\n")
    # An unclosed bracket or quote is noticed later than where it is to be mended.
    unclosed = error.context_mark and "block" not in (error.context or "")
    mark = error.context_mark if unclosed else error.problem_mark
    if error.problem_mark and "\t" in "".join(lines[error.problem_mark.line :][:1]):
        mark = error.problem_mark
    number = min(mark.line if mark else 0, len(lines) - 1)
    advice = _advice(lines[number][:_EXAMINED_CHARACTERS], text)
    return invalid(number + 1, f"not valid YAML ({error.problem}). {advice}")


def _advice(line: str, text: str) -> str:
    if "\n<<<<<<< " in f"\n{text}":
        return "Resolve the merge conflict."
    if line.startswith("```"):
        return "Remove the Markdown fence."
    if "\N{NO-BREAK SPACE}" in text:
        return "Replace the no-break spaces with ordinary ones."
    if "\t" in line:
        return "Use spaces, not tabs."
    if re.search(r'"[^"]*\\', line):
        return "Use single quotes around a value that holds a backslash."
    if re.search(r"[:,\[-]\s*([*!&@%]|[{\[][^:]*[}\]][^\s,\]}])", line):
        return _QUOTE_IT
    return "Check the indentation, the space after each colon, and that brackets and quotes close."
