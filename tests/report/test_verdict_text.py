import re
import subprocess
import sys

import pytest

from tests.report import samples
from tests.report.samples import COPY, EVERYTHING, PASS, REJECT, REVIEW, SPLIT, THRESHOLD, WAIVED
from tiergate.limits import MAX_SHOWN_FINDINGS, MAX_SHOWN_REMARKS
from tiergate.model import Attempt, Effect, Evidence, Place, Skipped
from tiergate.report.verdict import FORMATS, render, render_nothing


def text(verdict, **changes):
    return render(verdict._replace(**changes), "text", False)


def test_a_reject_says_where_why_and_how_with_what_decided_first():
    assert text(REJECT).splitlines() == [
        "REJECT  HS1 R6   staged vs HEAD, 3 files",
        "",
        "  shop/refunds.py:12  R6 duplication  3 lines repeat shop/orders.py:40-42",
        "    12 | def total(self, refund):",
        "    13 |     amount = sum(line.price * line.count for line in refund.lines)",
        "    14 |     return round(amount, 2)",
        "       > shop/orders.py:40-42",
        "    40 | def total(self, order):",
        "    41 |     amount = sum(line.price * line.count for line in order.lines)",
        "    42 |     return round(amount, 2)",
        "    Why: The next fix will miss one copy.",
        "    Fix: Call total from shop/orders.py.",
        "  HS1 surface without benefit  +38 lines and no benefit",
        "    Fix: Remove the copy, or add tests.",
        "  shop/stock.py:7  R9 hard-coded thresholds  250 steers a comparison",
        "    Why: Nobody can tell why it is this number.",
        "    Fix: Name it.",
        "",
        "  M1 surface +38 lines   M2 risk +50   M3 load +41.5%",
        "  E6 maintenance +23 points (worse)   E1 not measured",
    ]


@pytest.mark.parametrize("verdict", [REVIEW, samples.COSTLY], ids=["finding", "no finding"])
@pytest.mark.parametrize("format", FORMATS)
def test_a_review_gives_the_trade_off_the_questions_and_what_settles_it(verdict, format):
    report = render(verdict, format, False)
    question = samples.QUESTION
    for part in (question.tradeoff, *question.questions, question.settled_by):
        assert part in report


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_tells_the_place_the_fix_and_all_that_stands_beside(format):
    report = render(EVERYTHING, format, False)
    for part in (
        *(COPY.path, COPY.why, COPY.fix, WAIVED.waiver),
        *(EVERYTHING.skipped[0].path, EVERYTHING.notes[0]),
        *(EVERYTHING.history[0].advice, EVERYTHING.attempt.message),
    ):
        assert part in report


@pytest.mark.parametrize(
    ("changes", "line"),
    [
        ({}, "PASS  staged vs HEAD, 3 files"),
        ({"files": 1, "profile": "strict"}, "PASS  staged vs HEAD, 1 file, strict profile"),
        (
            {"reason_codes": ("R7",), "findings": (SPLIT, WAIVED)},
            "PASS  R7 improved   staged vs HEAD, 3 files, 1 finding waived",
        ),
        (
            {"not_judged": tuple(Skipped(f"{name}.c", "why") for name in "abc")},
            "PASS  staged vs HEAD, 3 files (3 not judged: a.c, b.c, ...)",
        ),
        ({"attempt": Attempt("s", 2)}, "PASS  staged vs HEAD, 3 files, try 2"),
    ],
)
def test_a_pass_is_one_line(changes, line):
    assert text(PASS, **changes) == line + "\n"


@pytest.mark.parametrize(
    ("changes", "line"),
    [
        ({"skipped": EVERYTHING.skipped}, "Skipped: shop/big.py: it is over 2 MB"),
        ({"history": EVERYTHING.history}, "History: 3 logging-only commits in a row. Find the"),
        ({"notes": ("A merge is in progress.",)}, "Note: A merge is in progress."),
        ({"findings": (THRESHOLD._replace(effect=Effect.NOTE),)}, "shop/stock.py:7  R9"),
    ],
)
def test_a_pass_still_tells_what_the_user_should_know(changes, line):
    _, told = text(PASS, **changes).splitlines()
    assert told.startswith(f"  {line}")


def test_a_stuck_loop_ends_on_escalate():
    assert text(EVERYTHING).endswith("\nESCALATE  R6 failed 3 times in a row.\n")
    assert "ESCALATE" not in text(REJECT, attempt=Attempt("s", 2))


@pytest.mark.parametrize(
    ("evidence", "line"),
    [
        (Evidence("E4", "run time", "not measured", unit="percent"), "E4 not measured"),
        (
            Evidence("E4", "run time", "supplied", -31.26, "percent", "strong"),
            "E4 run time -31.3% (strong benefit)",
        ),
        (Evidence("E2", "dependencies", "computed", 1, "packages"), "E2 dependencies +1 package"),
    ],
)
def test_evidence_is_worded_and_what_was_not_measured_has_no_figure(evidence, line):
    assert text(REJECT, evidence={evidence.code: evidence}).endswith(f"\n  {line}\n")


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "json"])
def test_evidence_that_rejects_says_why_and_how_to_fix(format):
    report = render(REJECT._replace(reason_codes=("E6",), findings=()), format)
    for part in ("+23 points (worse)", "makes maintenance worse", "tiergate explain E6"):
        assert part in report


def test_a_finding_shows_what_aggravates_or_excuses_it():
    finding = THRESHOLD._replace(critical=True, borderline=True, justified_by=("E1", "R5"))
    assert "(critical, borderline, justified by E1 R5)" in text(REVIEW, findings=(finding,))


def test_other_places_are_named_unless_the_message_names_them():
    finding = COPY._replace(related=(*COPY.related, Place("shop/tax.py", 5, 5)))
    assert "\n    See: shop/tax.py:5\n" in text(REJECT, findings=(finding,))


def test_advice_is_repeated_only_when_it_differs_from_that_above():
    fixes = ["Use a.", "Use a.", "Use b.", "Use a."]
    report = text(REJECT, findings=tuple(COPY._replace(fix=fix) for fix in fixes))
    assert re.findall("Fix: (.*)", report) == ["Use a.", "Use b.", "Use a."]
    assert report.count("Why:") == 1


def test_a_long_report_is_capped_counts_the_rest_and_hides_no_rule():
    skipped = tuple(Skipped(f"{n}.py", "too long") for n in range(MAX_SHOWN_REMARKS + 7))
    report = text(samples.flood(MAX_SHOWN_FINDINGS + 30), skipped=skipped)
    assert report.count("R6 duplication") == MAX_SHOWN_FINDINGS - 2
    for part in ("HS1 surface", "R9 hard", "32 more findings not shown", "7 more files not shown"):
        assert part in report


def test_colour_changes_nothing_but_colour():
    painted = render(EVERYTHING, "text", True)
    assert painted.startswith("\x1b[1;31mREJECT\x1b[0m")
    assert re.sub(r"\x1b\[[\d;]*m", "", painted) == text(EVERYTHING)


@pytest.mark.parametrize("format", FORMATS)
def test_nothing_to_judge_gives_its_reason_and_is_no_pass(format):
    report = render_nothing(format, "no file is staged")
    assert "no file is staged" in report
    assert "PASS" not in report


def test_an_unknown_format_is_refused():
    with pytest.raises(ValueError, match="unknown format 'outline'"):
        render(PASS, "outline")


def test_text_loads_no_other_format():
    program = (
        "import sys, tiergate.cli.output\n"
        "from tiergate.model import Decision, Verdict\n"
        "from tiergate.report.verdict import render\n"
        "render(Verdict(Decision.REJECT), 'text')\n"
        "print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    formats = {name for name in FORMATS if f"tiergate.report.verdict.{name}" in loaded}
    assert formats == {"text"}
    assert not loaded & {"jinja2", "xml", "json", "hashlib"}
