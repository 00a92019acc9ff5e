"""Edits that keep the meaning of source in any language, and edits that ruin it."""

import re

from tiergate.languages import language_of
from tiergate.languages.parsing import parse

_FUNCTIONS = (
    *("function_definition", "function_declaration", "function_item"),
    *("method", "method_definition", "method_declaration"),
)
_LISTS = ("argument_list", "arguments", "parameters", "formal_parameters", "parameter_list")
_SPLINTERS = ["()", "[]", "{}", "''", '"', "0x", "09", "1e999", "9" * 5000, "é", "*", "...", "\\"]


def each_source(files, rewrite, random):
    return {
        path: rewrite(raw, language_of(path), random) if language_of(path) else raw
        for path, raw in files.items()
    }


def reformat(raw, language, random):
    """Put the arguments and parameters of most calls and functions on lines of their own."""
    breaks = []
    for node in _code(parse(raw, language).tree.root_node):
        if node.type in _LISTS and node.text.startswith(b"(") and random.random() < 0.8:
            breaks += [child.start_byte for child in node.named_children if not child.is_extra]
    return _replaced(raw, [(at, at, b"\n" + b" " * 24) for at in breaks])


def reorder(raw, language, random):
    """Shuffle the functions of the first module or class that has several."""
    for node in _code(parse(raw, language).tree.root_node):
        functions = [child for child in node.named_children if _is_bare_function(child)]
        if len(functions) > 1:
            texts = [raw[slice(*f.byte_range)] for f in random.sample(functions, len(functions))]
            return _replaced(
                raw, [(*f.byte_range, t) for f, t in zip(functions, texts, strict=True)]
            )
    return raw


def ruin(raw, _, random):
    """Drop, repeat or replace a few tokens, or cut the file short."""
    pieces = re.findall(r"(?s)\w+|\s+|.", raw.decode()) or [""]
    for _ in range(random.randint(1, 4)):
        at, other = (random.randrange(len(pieces) + 1) for _ in "ab")
        put = random.choice([[], pieces[other : other + random.randint(1, 9)], _SPLINTERS])
        put = random.sample(put, 1) if put is _SPLINTERS else put
        pieces[at : at + random.choice([0, 1, 1, 3, 9, len(pieces)])] = put
    return "".join(pieces).encode()


def _is_bare_function(node):
    """A comment or an attribute above a function would stay behind."""
    above = node.prev_named_sibling
    is_marked = above and re.search("comment|attribute|decorator", above.type)
    inner = node.named_children[-1] if node.type == "export_statement" else node
    return inner.type in _FUNCTIONS and not is_marked


def _code(node):
    yield node
    if not re.search("string|heredoc|subshell", node.type):
        for child in node.named_children:
            yield from _code(child)


def _replaced(raw, edits):
    for start, end, text in sorted(edits, reverse=True):
        raw = raw[:start] + text + raw[end:]
    return raw
