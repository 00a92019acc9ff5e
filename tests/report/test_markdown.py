import pytest

from tests.report import samples
from tiergate.report import replay
from tiergate.report.verdict import render

GITHUB_COMMENT_LIMIT = 65_536


def test_the_verdict_is_the_heading_and_findings_are_a_list():
    lines = render(samples.REJECT, "markdown").splitlines()
    assert lines[0] == "## tiergate: REJECT (HS1 R6)"
    assert lines[4].startswith("- **R6 duplication** at `shop/refunds.py:12`: 3 lines repeat")


def test_unmeasured_evidence_says_how_to_supply_it_and_a_measured_zero_is_zero():
    report = render(samples.PASS, "markdown")
    assert "| E1 test coverage | not measured | needs --coverage-after FILE |" in report
    assert "| E3 complexity | 0 points | computed |" in report


@pytest.mark.parametrize("length", [10, 1_000, 100_000])
def test_a_huge_verdict_fits_a_comment_and_counts_what_is_left_out(length):
    verdict = samples.flood(210, message="é" * length)._replace(notes=("n" * length,) * 30)
    report = render(verdict, "markdown")
    shown = report.count("**R6 dup") + report.count("**HS1") + report.count("**R9")
    assert len(report.encode()) < GITHUB_COMMENT_LIMIT
    assert "**HS1" in report
    assert f"- {212 - shown} more findings not shown" in report
    assert report.endswith("</details>\n")


def test_a_huge_replay_fits_a_comment():
    report = replay.render(samples.replay_of(*[samples.EVERYTHING] * 300), "markdown")
    assert len(report.encode()) < GITHUB_COMMENT_LIMIT
    assert f"- {300 - report.count('**REJECT')} more commits not shown" in report


def test_quoted_code_in_a_message_is_set_as_code():
    finding = samples.THRESHOLD._replace(message="<b> in `a < b * 9`, and a lone ` mark")
    verdict = samples.REVIEW._replace(findings=(finding,))
    assert r": \<b\> in `a < b * 9`, and a lone \` mark" in render(verdict, "markdown")
    assert "&lt;b&gt; in <code>a &lt; b * 9</code>, and" in render(verdict, "html")
