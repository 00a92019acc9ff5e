"""Reads the share of lines that tests cover. The format is told by content, not by file name."""

import re
from typing import NamedTuple

from tiergate.errors import UnreadableError
from tiergate.languages.manifests import table
from tiergate.readers.formats import parse_json, parse_xml
from tiergate.readers.reports import FilePath, amount, read_report

_FORMATS = "Cobertura, JaCoCo or Clover XML, LCOV, coverage.py's JSON, or a Go cover profile"
_UNKNOWN = "not a coverage report in a known format"


class _Share(NamedTuple):
    covered: float
    total: float


def read_coverage(path: FilePath) -> float:
    """Return the coverage in percent."""
    return read_report(path, _percent, _FORMATS)


def _percent(text: str) -> float:
    covered, total = _share(text)
    if total == 0:
        raise UnreadableError("the report measures no lines")
    if covered > total:
        raise UnreadableError(f"the report covers more than all ({covered:g} of {total:g})")
    return 100 * covered / total


def _share(text: str) -> _Share:
    start = text.lstrip()
    if start.startswith("<"):
        return _from_xml(text)
    if start.startswith("{"):
        return _from_json(text)
    lines = [line.strip() for line in text.splitlines()]
    if start.startswith("mode:"):
        return _from_go_profile(lines)
    if any(line.startswith("SF:") for line in lines):
        return _from_lcov(lines)
    raise UnreadableError(_UNKNOWN)


def _from_xml(text: str) -> _Share:
    root = parse_xml(text, depth=3)
    if root.tag == "report" and (jacoco := root.find("counter[@type='LINE']")) is not None:
        covered, missed = (amount(jacoco.get(key), key) for key in ("covered", "missed"))
        return _Share(covered, covered + missed)
    if root.tag != "coverage":
        raise UnreadableError(_UNKNOWN)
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
    raise UnreadableError(_UNKNOWN)


def _from_go_profile(lines: list[str]) -> _Share:
    """Count each block once: with -coverpkg, every test binary reports all of them."""
    statements: dict[str, float] = {}
    covered = set()
    for number, line in enumerate(lines, 1):
        if not line or line.startswith("mode:"):
            continue
        block, *counts = line.rsplit(None, 2)
        if len(counts) != 2 or not re.search(r":\d+\.\d+,\d+\.\d+$", block):
            raise UnreadableError(f"line {number} is not a block of a Go cover profile")
        statements[block], hits = (amount(each, f"a count on line {number}") for each in counts)
        if hits:
            covered.add(block)
    return _Share(sum(statements[block] for block in covered), sum(statements.values()))


def _from_lcov(lines: list[str]) -> _Share:
    """Merge the records of each file: reports of several test runs are often just joined."""
    hits_by_file: dict[str, dict[str, bool]] = {}
    summaries: dict[str, dict[str, float]] = {}
    file = None
    for number, line in enumerate(lines, 1):
        tag, _, value = line.partition(":")
        if tag == "SF":
            file = value
        elif tag == "end_of_record":
            file = None
        elif tag == "DA" and file is not None:
            place, hits, *_ = [*value.split(","), ""]
            # gcov's counters can overflow into negative numbers.
            is_hit = amount(hits.removeprefix("-"), f"the count on line {number}") > 0
            known = hits_by_file.setdefault(file, {})
            known[place] = is_hit or known.get(place, False)
        elif tag in ("LH", "LF") and file is not None:
            summaries.setdefault(file, {})[tag] = amount(value, f"{tag} on line {number}")
    if file is not None:
        raise UnreadableError("the last record has no end_of_record, so the report was cut short")
    shares = {
        name: _Share(each.get("LH", 0), each.get("LF", 0)) for name, each in summaries.items()
    }
    shares |= {name: _Share(sum(each.values()), len(each)) for name, each in hits_by_file.items()}
    return _Share(sum(s.covered for s in shares.values()), sum(s.total for s in shares.values()))
