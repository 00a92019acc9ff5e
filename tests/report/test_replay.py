import json
import re

import pytest

from tests.report import samples, schemas
from tests.report.samples import PASS, REPLAY, REVIEW, replay_of
from tiergate.limits import MAX_SHOWN_FINDINGS
from tiergate.model import Skipped
from tiergate.report.replay import FORMATS, render


def document(replay):
    report = json.loads(render(replay, "json"))
    schemas.REPLAY.validate(report)
    return report


def test_totals_count_all_commits_and_rates_those_that_touch_code():
    report = document(REPLAY)
    assert report["totals"] == {
        "commits": 6,
        "judged": 5,
        "not_judged": 1,
        "code_touching": 4,
        "decisions": {"PASS": 2, "REVIEW": 2, "REJECT": 1},
        "code_touching_decisions": {"PASS": 1, "REVIEW": 2, "REJECT": 1},
        "source_files": 8,
        "unread_source_files": 1,
    }
    assert report["rates"] == {"reject": 1 / 4, "review": 2 / 4, "unread": 1 / 8}


def test_a_commit_without_code_moves_no_rate():
    report = document(replay_of(PASS, REVIEW._replace(touches_code=False)))
    assert report["totals"]["decisions"]["REVIEW"] == 1
    assert (report["rates"]["review"], report["rules"]) == (0, {})


def test_a_rule_counts_once_per_commit_and_the_worst_comes_first():
    rules = document(replay_of(REVIEW, samples.flood(3), PASS, PASS))["rules"]
    assert list(rules) == ["HS1", "R6", "R9"]
    assert (rules["R6"]["violated"], rules["R6"]["reject_rate"]) == (1, 1 / 4)
    assert rules["R9"] == {
        "title": "hard-coded thresholds",
        "rejected": 0,
        "reviewed": 1,
        "violated": 2,
        "improved": 0,
        "reject_rate": 0,
        "review_rate": 1 / 4,
    }


def test_an_unread_lock_file_is_no_unread_source():
    verdict = PASS._replace(skipped=(Skipped("yarn.lock", "it is cut short"),))
    assert document(replay_of(verdict))["rates"]["unread"] == 0


def test_commits_hold_their_findings_or_why_they_were_not_judged():
    review, _, _, failed, docs, _ = document(REPLAY)["commits"]
    assert (review["decision"], review["reason_codes"]) == ("REVIEW", ["R9"])
    assert review["findings"][0]["path"] == "shop/stock.py"
    assert (failed["decision"], failed["error"]) == (None, "its parent is missing")
    assert (review["touches_code"], docs["touches_code"]) == (True, False)


@pytest.mark.parametrize("replay", [replay_of(), replay_of(None)], ids=["empty", "not judged"])
def test_a_share_of_nothing_is_not_zero(replay):
    assert set(document(replay)["rates"].values()) == {None}
    for format in ("text", "markdown", "html"):
        report = render(replay, format)
        assert "n/a" in report
        assert "0.0%" not in report


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "json"])
def test_people_see_the_rates_the_findings_and_what_was_not_judged(format):
    report = render(REPLAY, format)
    for part in ("25.0%", "12.5%", "shop/refunds.py:12", "NOT JUDGED", "its parent is missing"):
        assert part in report


def test_text_lists_the_gravest_commits_first_and_ends_on_the_totals():
    report = render(REPLAY, "text")
    starts = re.findall(r"^\w+", report, re.MULTILINE)
    assert starts == ["REJECT", "NOT", "REVIEW", "REVIEW", "Replay"]
    assert re.search(r"\n  R9 hard-coded thresholds +0 +0.0% +1 +25.0% +2 +0\n", report)
    assert re.sub(r"\x1b\[[\d;]*m", "", render(REPLAY, "text", True)) == report


def test_text_is_capped_per_commit_and_in_all():
    report = render(replay_of(samples.flood(10), *[REVIEW] * (MAX_SHOWN_FINDINGS + 2)), "text")
    assert "7 more findings not shown" in report
    assert "3 more commits not shown" in report


def test_an_unknown_format_is_refused():
    with pytest.raises(ValueError, match="unknown format 'sarif'"):
        render(REPLAY, "sarif")
