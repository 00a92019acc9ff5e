"""Disguises a change to Python or TypeScript: meaningless names and paths, no ordinary comments.

A name is replaced everywhere or nowhere. It is replaced if the files declare it and nothing shows
that it also belongs to the language or to a library. What conventions give a meaning stays:
leading underscores, capitals, `test_`, `tests/`, extensions. So does the text of strings, but for
paths to the files themselves.
"""

import builtins
import hashlib
import io
import pathlib
import re

from tiergate.languages import language_of
from tiergate.languages.parsing import parse

_NAMES = {
    "identifier",
    "type_identifier",
    "property_identifier",
    "shorthand_property_identifier",
    "shorthand_property_identifier_pattern",
}
# The field in which each kind of node declares a name.
_DECLARED_IN = {
    "name": """function_definition class_definition default_parameter typed_default_parameter
        named_expression function_declaration class_declaration interface_declaration
        type_alias_declaration enum_declaration variable_declarator method_definition
        method_signature property_signature public_field_definition type_parameter
        mapped_type_clause""",
    "left": "assignment for_statement for_in_clause for_in_statement",
    "pattern": "required_parameter optional_parameter",
    "parameter": "arrow_function catch_clause",
}
_DECLARING_FIELD = {kind: field for field, kinds in _DECLARED_IN.items() for kind in kinds.split()}
_PATTERNS = """parameters lambda_parameters typed_parameter pattern_list tuple_pattern
    list_splat_pattern dictionary_splat_pattern as_pattern_target array_pattern object_pattern
    rest_pattern"""
_MEMBER_FIELD = {"attribute": "attribute", "member_expression": "property"}
_KEY_FIELD = {"keyword_argument": "name", "pair": "key"}
_IMPORTS = {"import_statement", "import_from_statement"}
_JAVASCRIPT_MEMBERS = """add at clear delete entries every filter find get has hostname includes
    join keys length map message name password pop protocol push reduce set shift size slice some
    sort split test then url values"""
_LANGUAGE_MEMBERS = {
    *_JAVASCRIPT_MEMBERS.split(),
    *(name for kind in (str, list, dict, set, io.StringIO, pathlib.Path) for name in dir(kind)),
}
_LANGUAGE_NAMES = {*dir(builtins), "_", "self", "cls", "constructor", "console", "process"}
_CONVENTIONAL_PATHS = {"", "src", "test", "tests", "fixtures", "index", "conftest"}
_NUMBERS = {"integer", "float", "number"}
_KEPT_COMMENT = re.compile(rb"Rationale:|tiergate:")


def disguise(before, after, seed=0):
    """Rename both sides of a change alike, and strip their ordinary comments."""
    return tuple(strip_comments(side) for side in rename(before, after, seed=seed))


def rename(*sides, seed=0):
    """Return each side, a mapping of paths to bytes, with names and paths replaced alike."""
    renamer = _Renamer([file for side in sides for file in side.items()], seed)
    return tuple(
        {renamer.path(path): renamer.content(path, raw) for path, raw in side.items()}
        for side in sides
    )


def strip_comments(files):
    """Remove docstrings and comments, except rationales, waivers and the reasons for numbers."""
    return {path: _without_comments(path, raw) for path, raw in files.items()}


def names_in(files):
    """Return every name that the code uses."""
    nodes = (node for path, raw in files.items() for node in _nodes(path, raw))
    return {_text(node) for node in nodes if node.type in _NAMES}


class _Renamer:
    def __init__(self, files, seed):
        self._seed = seed
        code = [path for path, _ in files if _is_supported(path)]
        nodes = [node for path, raw in files for node in _nodes(path, raw)]
        # A manifest is known by its name, so data files keep theirs unless code mentions them.
        strings = {_text(node).rpartition("/")[2] for node in nodes if _is_string_text(node)}
        paths = code + [path for path, _ in files if path.rpartition("/")[2] in strings]
        self._parts = {_stem(part) for path in paths for part in path.split("/")}
        self._parts -= _CONVENTIONAL_PATHS
        names = [node for node in nodes if node.type in _NAMES]
        imported = {_text(node) for node in names if self._is_from_a_library(node)}
        foreign = {_text(node) for node in names if _belongs_to(imported, node)}
        declared = {_text(node) for node in names if _is_declared(node)}
        self._own = (declared | self._parts) - imported - foreign - _LANGUAGE_NAMES

    def path(self, path):
        parts = (part.partition(".") for part in path.split("/"))
        return "/".join(
            (self._name(stem) if stem in self._parts else stem) + dot + rest
            for stem, dot, rest in parts
        )

    def content(self, path, raw):
        edits = []
        for node in _nodes(path, raw):
            if node.type in _NAMES:
                edits.append((node.start_byte, node.end_byte, self._name(_text(node)).encode()))
            elif _is_string_text(node) and self._is_own_path(_text(node)):
                edits.append((node.start_byte, node.end_byte, self.path(_text(node)).encode()))
        return _edited(raw, edits)

    def _name(self, name):
        if name not in self._own or name.endswith("__"):
            return name
        prefix = re.match(r"_*(test_|Test)?", name)[0]
        word = name.removeprefix(prefix)
        digest = hashlib.sha256(f"{self._seed} {word}".encode()).digest()
        letters = "".join("bcdfghjkmnpqvwxz"[byte % 16] for byte in digest[:7])
        if word.isupper():
            return prefix + letters.upper()
        return prefix + (letters.capitalize() if word[:1].isupper() else letters)

    def _is_own_path(self, text):
        return ("/" in text or "." in text) and _stem(text.rpartition("/")[2]) in self._parts

    def _is_from_a_library(self, node):
        statement = node
        while statement and statement.type not in _IMPORTS:
            statement = statement.parent
        if statement is None:
            return False
        source = statement.child_by_field_name("source")
        module = _text(source or statement.named_children[0]).strip("'\"")
        return not module.startswith(".") and (source or _stem(module) not in self._parts)


def _is_declared(node):
    parent = node.parent
    if parent.type in _PATTERNS.split() or _is_field(node, _DECLARING_FIELD):
        return True
    if _is_field(node, _MEMBER_FIELD):  # self.total = 0
        return _is_field(parent, _DECLARING_FIELD)
    # The keys of an object that is handed to a call may be a library's options.
    return parent.type == "pair" and _is_field(node, _KEY_FIELD) and _call_of(node) is None


def _belongs_to(imported, node):
    """Say whether a name is used as a member or an option of the language or of a library."""
    if _is_field(node, _MEMBER_FIELD):
        return _text(node) in _LANGUAGE_MEMBERS or _root_name(node.parent) in imported
    call = _call_of(node) if _is_field(node, _KEY_FIELD) else None
    return call is not None and _root_name(call) in imported | set(dir(builtins))


def _is_field(node, fields):
    field = fields.get(node.parent.type)
    return field is not None and node.parent.child_by_field_name(field) == node


def _call_of(key):
    holder = key.parent.parent
    arguments = holder.parent if holder.type == "object" else holder
    return arguments.parent if arguments.type in ("arguments", "argument_list") else None


def _root_name(node):
    while node.named_children:
        node = node.named_children[0]
    return _text(node)


def _without_comments(path, raw):
    nodes = _nodes(path, raw)
    number_rows = {node.start_point.row for node in nodes if node.type in _NUMBERS}
    unwanted = [node for node in nodes if _is_docstring(node)]
    for block in _comment_blocks(nodes):
        last_row = block[-1].end_point.row
        is_reason = not number_rows.isdisjoint((last_row, last_row + 1))
        if not is_reason and not any(_KEPT_COMMENT.search(node.text) for node in block):
            unwanted += block
    return _edited(raw, [(*_with_its_lines(raw, node), b"") for node in unwanted])


def _comment_blocks(nodes):
    blocks = []
    for node in nodes:
        if node.type == "comment":
            if not blocks or blocks[-1][-1].end_point.row + 1 < node.start_point.row:
                blocks.append([])
            blocks[-1].append(node)
    return blocks


def _is_docstring(node):
    if node.type != "expression_statement" or node.children[0].type != "string":
        return False
    return node.parent.type == "module" or (
        node.parent.type == "block" and node.next_named_sibling is not None
    )


def _with_its_lines(raw, node):
    """Return the node's span, widened to whole lines if it has them to itself."""
    start = raw.rfind(b"\n", 0, node.start_byte) + 1
    end = raw.find(b"\n", node.end_byte) + 1 or len(raw)
    is_alone = not (raw[start : node.start_byte] + raw[node.end_byte : end]).strip()
    return (start, end) if is_alone else (node.start_byte, node.end_byte)


def _is_supported(path):
    language = language_of(path)
    return language is not None and language.family in ("python", "javascript")


def _nodes(path, raw):
    if not _is_supported(path):
        return []
    parsed = parse(raw, language_of(path))
    assert parsed.source == raw and not parsed.errors, f"{path} must be valid, in UTF-8 with LF"
    nodes, pending = [], [parsed.tree.root_node]
    while pending:
        nodes.append(pending.pop())
        pending += reversed(nodes[-1].named_children)
    return nodes


def _edited(raw, edits):
    for start, end, replacement in sorted(edits, reverse=True):
        raw = raw[:start] + replacement + raw[end:]
    return raw


def _is_string_text(node):
    return node.type in ("string_content", "string_fragment")


def _stem(name):
    return name.partition(".")[0]


def _text(node):
    return node.text.decode()
