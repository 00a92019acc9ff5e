"""One entry for one problem, with the lines of code in question."""

import re

import pytest

from tests.gate.code import (
    CYCLE,
    DELETE,
    FEES,
    ONE_WAY,
    PACKAGE,
    behaviour_test,
    function,
    npm_project,
)
from tests.report.samples import REVIEW, THRESHOLD
from tiergate.report.verdict import render

ENTRY = {
    "text": r"(?m)^  \S.*\b(?:R|HS)\d+ [a-z].*",
    "markdown": r"(?m)^- \*\*(?:R|HS)\d.*",
    "html": r"<h3>.*(?:R|HS)\d.*",
    "github": r"(?m)^::.*",
}


@pytest.mark.parametrize(
    ("before", "after", "codes"),
    [
        (PACKAGE, {"shop/purge.py": DELETE}, ["R1", "R4"]),
        (ONE_WAY, CYCLE, ["HS2", "R8"]),
        (PACKAGE, ONE_WAY | CYCLE, ["HS2", "R8"]),
    ],
)
def test_people_get_one_entry_and_programs_every_finding(repo, before, after, codes):
    repo.commit(before)
    repo.stage(after)
    for format, pattern in ENTRY.items():
        (entry,) = re.findall(pattern, repo.run("check", "--no-record", "--format", format).out)
        assert all(code in entry for code in codes)
    report = repo.run("check", "--format", "json").json
    assert sorted(finding["code"] for finding in report["findings"]) == codes
    results = repo.run("check", "--format", "sarif").json["runs"][0]["results"]
    assert sorted(result["ruleId"] for result in results) == codes


def test_what_would_reject_is_an_error_even_where_a_graver_rule_decided(repo):
    shell = "import os\ndef show(name):\n    os.system('cat ' + name)\n"
    repo.commit(PACKAGE)
    code = {"shop/purge.py": DELETE, "shop/show.py": shell, "shop/tax.py": function("tax", 170)}
    repo.stage(code | behaviour_test("tax", "tax"))
    report = repo.run("check", "--format", "github").out
    assert report.startswith("REJECT R1 R4:")
    assert re.findall(r"(?m)^::(\w+) file=shop/(\w+)", report) == [
        ("error", "purge"),
        ("error", "tax"),
        ("warning", "show"),
    ]


def test_the_judged_lines_are_shown_for_source_and_manifests(repo):
    repo.commit(FEES | npm_project())
    repo.stage({"shop/tax.py": function("tax", 170)} | npm_project(kit=12))
    repo.write({"shop/tax.py": "not what is staged\n"})
    report = repo.run("check").out
    assert "    1 | def tax(account):\n    2 |     total = 0\n" in report
    assert "      | ... 166 more lines\n" in report
    assert '    3 | "kit": "1.0.0"\n' in report


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_long_line_is_cut(format):
    finding = THRESHOLD._replace(excerpt="\t\tif load > 250: " + "x" * 5000)
    report = render(REVIEW._replace(findings=(finding,)), format)
    assert "250: xxx" in report and "x…" in report
    assert "x" * 400 not in report
