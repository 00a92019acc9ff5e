"""Reads the share of all lines that tests cover, which E1 compares."""

from typing import NamedTuple

from tiergate.errors import UnreadableError
from tiergate.languages.manifests import table
from tiergate.readers.formats import parse_json, parse_xml
from tiergate.readers.line_coverage import (
    FORMATS,
    UNKNOWN_FORMAT,
    format_of,
    go_blocks,
    lcov_fields,
    lcov_line,
)
from tiergate.readers.reports import FilePath, amount, read_report


class _Share(NamedTuple):
    covered: float
    total: float


def read_coverage(path: FilePath) -> float:
    """Return the coverage in percent."""
    return read_report(path, _percent, FORMATS)


def _percent(text: str) -> float:
    covered, total = _share(text)
    if total == 0:
        raise UnreadableError("the report measures no lines")
    if covered > total:
        raise UnreadableError(f"the report covers more than all ({covered:g} of {total:g})")
    return 100 * covered / total


def _share(text: str) -> _Share:
    readers = {"xml": _from_xml, "json": _from_json, "go": _from_go_profile, "lcov": _from_lcov}
    return readers[format_of(text)](text)


def _from_xml(text: str) -> _Share:
    root = parse_xml(text, depth=3)
    if root.tag == "report" and (jacoco := root.find("counter[@type='LINE']")) is not None:
        covered, missed = (amount(jacoco.get(key), key) for key in ("covered", "missed"))
        return _Share(covered, covered + missed)
    if root.tag != "coverage":
        raise UnreadableError(UNKNOWN_FORMAT)
    if (clover := root.find("project/metrics")) is not None:
        return _Share(*(amount(clover.get(k), k) for k in ("coveredstatements", "statements")))
    counts = ("lines-covered", "lines-valid")  # exact, where the rate is rounded
    if all(key in root.attrib for key in counts):
        return _Share(*(amount(root.get(key), key) for key in counts))
    return _Share(amount(root.get("line-rate"), "line-rate"), 1)


def _from_json(text: str) -> _Share:
    totals = table(parse_json(text), "totals")
    counts = ("covered_lines", "num_statements")  # the percentage may count branches too
    if all(key in totals for key in counts):
        return _Share(*(amount(totals[key], key) for key in counts))
    if "percent_covered" in totals:
        return _Share(amount(totals["percent_covered"], "percent_covered"), 100)
    raise UnreadableError(UNKNOWN_FORMAT)


def _from_go_profile(text: str) -> _Share:
    """Count each block once: with -coverpkg, every test binary reports all of them."""
    blocks = list(go_blocks(text))
    statements = {(file, place): count for file, _, place, count in blocks}
    covered = {(file, place) for file, span, place, _ in blocks if span.is_run}
    return _Share(sum(statements[block] for block in covered), sum(statements.values()))


def _from_lcov(text: str) -> _Share:
    """Merge the records of each file: reports of several test runs are often just joined."""
    hits_by_file: dict[str, dict[int, bool]] = {}
    summaries: dict[str, dict[str, float]] = {}
    for file, tag, value, number in lcov_fields(text):
        if tag == "DA":
            line, _, is_run = lcov_line(value, number)
            known = hits_by_file.setdefault(file, {})
            known[line] = is_run or known.get(line, False)
        elif tag in ("LH", "LF"):
            summaries.setdefault(file, {})[tag] = amount(value, f"{tag} on line {number}")
    shares = {
        name: _Share(each.get("LH", 0), each.get("LF", 0)) for name, each in summaries.items()
    }
    shares |= {name: _Share(sum(each.values()), len(each)) for name, each in hits_by_file.items()}
    return _Share(sum(s.covered for s in shares.values()), sum(s.total for s in shares.values()))
