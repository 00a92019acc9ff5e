"""Flattens a config file of any format to a list of keys and values."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tiergate.errors import UnreadableError
from tiergate.languages import Language, language_of
from tiergate.limits import MAX_CONFIG_DEPTH
from tiergate.readers.automation.documents import Table, parse_document, parse_ini
from tiergate.readers.formats import parse_xml
from tiergate.syntax.tree import Kind, Node

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

Keys = tuple[str, ...]
# The keys that tell one table of a list from the others, whatever their order.
_LABELS = ("module", "files", "artifactId", "counter", "id", "name", "path", "identifier")
_LITERALS = (Kind.TEXT, Kind.NUMBER, Kind.LITERAL)
_GRADLE_TOKEN = re.compile(
    r"""(?P<comment>//.*|/\*[\s\S]*?\*/)|(?P<text>"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
    r"|(?P<number>\d[\d.]*)|(?P<word>\w+)|,\s*|(?P<mark>[{};\n])"
)


class ConfigEntry(NamedTuple):
    """One value. Each item of a list is an entry of its own, under the list's keys."""

    keys: Keys
    value: str


def language_of_config(path: str) -> Language | None:
    """Name the language of a config that is a program."""
    return language_of(f"{path}.rb" if path.endswith(".simplecov") else path)


def entries_of_text(name: str, text: str) -> list[ConfigEntry]:
    """Read a file that is not in one of the gate's languages, in the format that its name gives."""
    extension = name.removesuffix(".dist").rpartition(".")[2]
    if "gradle" in name:
        return list(_gradle_entries(text))
    if extension == "eslintignore":
        lines = (line.strip() for line in text.splitlines())
        return [ConfigEntry(("ignores",), line) for line in lines if line[:1] not in ("", "#")]
    if extension == "rspec":
        return [ConfigEntry(("addopts",), " ".join(re.findall(r"(?m)^[^#\n].*", text)))]
    content: object
    if extension == "xml":
        content = _xml_table(parse_xml(text, MAX_CONFIG_DEPTH))
    elif extension in ("ini", "cfg", "coveragerc", "flake8", "pylintrc"):
        content = _ini_table(text)
    elif extension == "neon":  # It is YAML but for its tabs and its unquoted `%parameters%`.
        content = parse_document(re.sub(r"%\w+%/?", "", text.expandtabs(4)), "yaml")
    else:
        content = parse_document(text, "json" if text.lstrip().startswith("{") else extension)
    return list(entries_of_data(content))


def entries_of_data(content: object, keys: Keys = ()) -> Iterator[ConfigEntry]:
    if isinstance(content, dict):
        for key, value in content.items():
            yield from entries_of_data(value, (*keys, str(key)))
    elif isinstance(content, list):
        for item in content:
            label = next((item[k] for k in _LABELS if isinstance(item, dict) and k in item), None)
            first = min(map(str, label), default="") if isinstance(label, list) else label
            yield from entries_of_data(item, (*keys, str(first)) if first else keys)
    else:
        yield ConfigEntry(keys, str(content).lower() if isinstance(content, bool) else str(content))


def entries_of_code(node: Node, keys: Keys = ()) -> Iterator[ConfigEntry]:
    """Read the literals of a config that is a program, under the names that lead to them."""
    children = node.children
    if node.kind in _LITERALS:
        yield ConfigEntry(keys, node.text)
        return
    if node.kind is Kind.PAIR:
        keys, children = (*keys, node.text), [node.value]
    elif node.kind in (Kind.ASSIGN, Kind.DECLARE) and node.initial:
        keys, children = (*keys, node.target.text), [node.initial]
    elif node.kind is Kind.CALL:
        if node.method in ("append", "extend") and node.receiver:
            keys = (*keys, node.receiver.text)
        elif any(argument.kind is not Kind.DICT for argument in node.arguments) or not keys:
            keys = (*keys, node.method)
        children = node.arguments
    elif node.kind is Kind.DICT:
        scopes = (pair for pair in children if pair.kind is Kind.PAIR and pair.text == "files")
        texts = [part.text for pair in scopes for part in pair.value.walk() if part.text]
        keys = (*keys, *sorted(texts)[:1])
    elif node.kind is Kind.IF:
        return  # What is set on a condition, such as the platform, is no fixed setting.
    for child in children:
        yield from entries_of_code(child, keys)


def _ini_table(text: str) -> Table:
    return {
        name: {
            key: value if key == "addopts" else re.findall(r"[^,\s]+", value)
            for key, value in section.items()
        }
        for name, section in parse_ini(text).items()
    }


def _xml_table(element: "Element") -> object:
    if not len(element) and not element.attrib:
        return (element.text or "").strip()
    content: Table = dict(element.attrib)
    if text := (element.text or "").strip():
        content[""] = text
    for child in element:
        if child.tag in _LABELS and not len(child):
            content[child.tag] = (child.text or "").strip()
        elif isinstance(siblings := content.setdefault(child.tag, []), list):
            siblings.append(_xml_table(child))
    return content


def _gradle_entries(text: str) -> Iterator[ConfigEntry]:
    """Read blocks and the literals of their statements, which Groovy and Kotlin write alike."""
    blocks: list[list[str]] = []
    statement: list[str] = []
    names: list[str] = []
    for token in _GRADLE_TOKEN.finditer(text):
        value = token[0].strip("'\"")
        if token.lastgroup in ("text", "number") or value in ("true", "false"):
            if not any("if" in block for block in (*blocks, names)):
                yield ConfigEntry((*(name for block in blocks for name in block), *names), value)
            statement.append(value)
        elif token.lastgroup == "word":
            names.append(value)
            statement.append(value)
        elif token.lastgroup == "mark":
            if value == "{":
                blocks.append(statement)
            elif value == "}":
                del blocks[-1:]
            if len(blocks) > MAX_CONFIG_DEPTH:
                raise UnreadableError(f"nested over {MAX_CONFIG_DEPTH} levels deep")
            statement, names = [], []
