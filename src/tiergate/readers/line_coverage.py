"""Reads which lines tests run, file by file, from a coverage report."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from tiergate.errors import UnreadableError
from tiergate.languages.manifests import table
from tiergate.readers.formats import parse_json, parse_xml
from tiergate.readers.reports import FilePath, amount, read_report

FORMATS = "Cobertura, JaCoCo or Clover XML, LCOV, coverage.py's JSON, or a Go cover profile"
UNKNOWN_FORMAT = "not a coverage report in a known format"
_XML_DEPTH = 10  # JaCoCo's groups nest, and the lines of the other formats lie at depth 7.


class MeasuredSpan(NamedTuple):
    """Lines that run together. Only Go reports more than one at a time."""

    first: int
    last: int
    is_run: bool


# A file is known by every path that the report may mean by it, which is usually one.
SpansByFile = dict[tuple[str, ...], list[MeasuredSpan]]


def read_line_coverage(path: FilePath) -> SpansByFile:
    return read_report(path, _spans_by_file, FORMATS)


def format_of(text: str) -> str:
    """Tell the format by content, since file names follow no rule."""
    start = text.lstrip()
    for opening, name in (("<", "xml"), ("{", "json"), ("mode:", "go")):
        if start.startswith(opening):
            return name
    if re.search(r"(?m)^[ \t]*SF:", text):
        return "lcov"
    raise UnreadableError(UNKNOWN_FORMAT)


def go_blocks(text: str) -> Iterator[tuple[str, MeasuredSpan, str, float]]:
    """Yield each block's file, lines, exact place and number of statements."""
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line.startswith("mode:"):
            continue
        found = re.fullmatch(r"(.*):((\d{1,9})\.\d+,(\d{1,9})\.\d+)\s+(\S+)\s+(\S+)", line)
        if not found:
            raise UnreadableError(f"line {number} is not a block of a Go cover profile")
        statements, hits = (amount(each, f"a count on line {number}") for each in found.group(5, 6))
        yield found[1], MeasuredSpan(int(found[3]), int(found[4]), hits > 0), found[2], statements


def lcov_fields(text: str) -> Iterator[tuple[str, str, str, int]]:
    """Yield the file, the tag, the value and the line number of each field within a record."""
    file = None
    for number, line in enumerate(text.splitlines(), 1):
        tag, _, value = line.strip().partition(":")
        if tag in ("SF", "end_of_record"):
            file = value if tag == "SF" else None
        if file is not None:
            yield file, tag, value, number
    if file is not None:
        raise UnreadableError("the last record has no end_of_record, so the report was cut short")


def lcov_line(value: str, number: int) -> MeasuredSpan:
    line, hits, *_ = [*value.split(","), ""]
    return _line(line, hits, f" on line {number}")


def _line(line: object, hits: object, where: str = "") -> MeasuredSpan:
    """A negative count is a fault of the tool's arithmetic, and no sign that the line was run."""
    is_negative = isinstance(hits, str) and hits.startswith("-")
    count = amount(str(hits)[1:] if is_negative else hits, f"the count{where}")
    number = int(amount(line, f"the line number{where}"))
    return MeasuredSpan(number, number, count > 0 and not is_negative)


def _spans_by_file(text: str) -> SpansByFile:
    readers = {"xml": _from_xml, "json": _from_json, "go": _from_go, "lcov": _from_lcov}
    files: SpansByFile = {}
    for paths, spans in readers[format_of(text)](text):
        normal = tuple(posixpath.normpath(path.replace("\\", "/")) for path in paths)
        files.setdefault(normal, []).extend(spans)
    if not any(files.values()):
        raise UnreadableError("the report lists no lines, only totals or nothing at all")
    return files


_Files = Iterator[tuple[list[str], list[MeasuredSpan]]]


def _from_go(text: str) -> _Files:
    return (([file], [span] if statements else []) for file, span, _, statements in go_blocks(text))


def _from_lcov(text: str) -> _Files:
    files: dict[str, list[MeasuredSpan]] = {}
    for file, tag, value, number in lcov_fields(text):
        files.setdefault(file, []).extend([lcov_line(value, number)] if tag == "DA" else [])
    return (([file], spans) for file, spans in files.items())


def _from_json(text: str) -> _Files:
    document = parse_json(text)
    if "files" not in document:
        raise UnreadableError(UNKNOWN_FORMAT)
    for path, file in table(document, "files").items():
        for key, hits in (("executed_lines", 1), ("missing_lines", 0)):
            lines = table(file).get(key)
            yield [path], [_line(line, hits) for line in lines] if isinstance(lines, list) else []


def _from_xml(text: str) -> _Files:
    root = parse_xml(text, _XML_DEPTH)
    if root.tag not in ("coverage", "report"):
        raise UnreadableError(UNKNOWN_FORMAT)
    folders = [(each.text or "").strip() for each in root.iterfind("sources/source")] or [""]
    for file in root.iterfind(".//class[@filename]"):  # Cobertura
        lines = file.iterfind("lines/line")
        paths = [posixpath.join(folder, file.attrib["filename"]) for folder in folders]
        yield paths, [_line(each.get("number"), each.get("hits")) for each in lines]
    for package in root.iter("package"):  # JaCoCo
        for file in package.iterfind("sourcefile"):
            path = posixpath.join(package.get("name", ""), file.get("name", ""))
            yield [path], [_line(each.get("nr"), each.get("ci")) for each in file.iterfind("line")]
    for file in root.iter("file"):  # Clover
        lines = file.iterfind("line[@count]")
        path = file.get("path") or file.get("name", "")
        yield [path], [_line(each.get("num"), each.get("count")) for each in lines]
