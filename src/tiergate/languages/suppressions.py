"""Finds the comments and annotations that switch a linter, type checker or coverage tool off."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from tiergate.languages.idioms import Directive, Extent, Suppressions
from tiergate.languages.parsing import Parsed
from tiergate.languages.tables import Part

_NO_REASON = re.compile(r"(?i)\b(?:todo|fixme|xxx|hack|ignore[ds]?|this|fix|later|reason)\b")


class Suppression(NamedTuple):
    tool: str
    text: str
    line: int
    end_line: int
    column: int  # in bytes
    rules: tuple[str, ...]  # empty if it names none, or names them all
    is_file_wide: bool
    has_reason: bool
    is_assertion: bool  # in a test, it marks code that is wrong on purpose


class _Holder(NamedTuple):
    """A comment or an annotation."""

    line: int
    end_line: int
    text: str
    is_top_level: bool = True


def is_reason(text: str) -> bool:
    """Say whether a remark holds more than a mark such as TODO."""
    return bool(re.search(r"[^\W\d_]{3}", _NO_REASON.sub("", text)))


def is_for_a_reader(comment: str, known: Suppressions) -> bool:
    """A comment that is meant for a tool, as `# noqa: E722` is, is so only if it gives a reason."""
    remark = _without_directives(comment, known)
    return is_reason(remark) if remark != comment else any(map(str.isalpha, comment))


def find_suppressions(parsed: Parsed, known: Suppressions) -> Iterator[Suppression]:
    parts = parsed.language.description.syntax().parts
    comments = [kind for kind, part in parts.items() if part is Part.COMMENT]
    remarks = [each._replace(is_top_level=True) for each in _marked(parsed, comments, known)]
    lines = parsed.source.split(b"\n")
    code = (node for node in parsed.tree.root_node.children if not node.is_extra)
    first_code_line = next((node.start_point[0] + 1 for node in code), 0)
    for directive in known.directives:
        annotations = directive.annotation.split()
        for holder in _marked(parsed, annotations, known) if annotations else remarks:
            if found := re.search(directive.pattern, holder.text):
                line = lines[holder.line - 1]
                column = max(line.rfind(holder.text.partition("\n")[0].encode()), 0)
                is_wide = _is_file_wide(directive, holder, line[:column], remarks) or (
                    directive.extent is Extent.HEADER and holder.line < first_code_line
                )
                names = re.findall(r"[\w@][\w@/:.-]*", found.groupdict().get("rules") or "")
                is_blanket = not known.everything.isdisjoint(names)
                yield Suppression(
                    directive.tool,
                    holder.text if directive.annotation else found[0].strip("/* \n"),
                    holder.line,
                    holder.end_line,
                    column,
                    () if is_blanket else tuple(names),
                    is_wide,
                    is_reason(_remark(holder.text, found, known, directive)),
                    directive.is_assertion,
                )


def _is_file_wide(
    directive: Directive, holder: _Holder, ahead: bytes, remarks: Iterable[_Holder]
) -> bool:
    if directive.extent is Extent.ONWARDS:
        closers = (each for each in remarks if re.search(directive.until, each.text))
        return not ahead and not any(each.line >= holder.line for each in closers)
    return directive.extent is Extent.FILE and holder.is_top_level


def _remark(text: str, found: re.Match[str], known: Suppressions, directive: Directive) -> str:
    """Return what a comment says besides its directives, or an annotation's stated reason."""
    if directive.annotation:
        return "".join(re.findall(r'(?:reason|justification)\s*=\s*"([^"]*)', text))
    rest = f"{text[: found.start()].rpartition(chr(10))[2]} {text[found.end() :]}"
    return _without_directives(rest, known)


def _without_directives(comment: str, known: Suppressions) -> str:
    for directive in known.directives:
        comment = re.sub(directive.pattern, "", comment)
    return re.sub(r"tiergate:.*", "", comment)


def _marked(parsed: Parsed, types: Collection[str], known: Suppressions) -> list[_Holder]:
    """Find the comment or annotation, of one of these types, that holds each mark."""
    found, root = {}, parsed.tree.root_node
    # The fewer the alternatives, the quicker the search.
    marks = [re.escape(mark) for mark in map(str.encode, known.marks) if mark in parsed.source]
    for mark in re.finditer(b"|".join(marks), parsed.source) if marks else ():
        cursor, node = root.walk(), None  # Going up would search from the root at each step.
        while cursor.goto_first_child_for_byte(mark.start()) is not None and cursor.node:
            node = cursor.node if cursor.node.type in types else node
        if node and node.start_byte <= mark.start():
            text = parsed.source[node.start_byte : node.end_byte].decode(errors="replace").rstrip()
            is_top_level = node.parent == root
            first = node.start_point[0] + 1
            found[node.start_byte] = _Holder(first, first + text.count("\n"), text, is_top_level)
    return list(found.values())
