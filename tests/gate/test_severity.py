"""`severity` per rule, and `overrides` per path."""

import pytest

from tests.gate.code import (
    CACHE,
    COPY,
    CYCLE,
    DELETE,
    FEES,
    ONE_WAY,
    SOURCE_TEXT_TEST,
    bare_numbers,
    behaviour_test,
    function,
    having,
    outcome,
)
from tiergate import Effect

LONG = {"shop/tax.py": function("tax", 170)}
LONG_IN_WEB = {"shop/web/page.py": function("page", 170)}
NUMBER = {"shop/levels.py": function("level", 5, *bare_numbers(1))}
NUMBERS = {"shop/rates.py": function("rate", 25, *bare_numbers(3))}
PURGE = {"shop/purge.py": DELETE}
LARGE = {"shop/export.py": function("export", 60)}
TEXT_TEST = {"shop/a.py": function("a", 25), "tests/test_fees.py": SOURCE_TEXT_TEST}


def configured(text):
    return FEES | ONE_WAY | {".tiergate.yaml": text}


def severities(**by_code):
    lines = (f"  {code}: {{severity: {severity}}}\n" for code, severity in by_code.items())
    return configured("rules:\n" + "".join(lines))


def in_web(rules, top=""):
    return configured(f"{top}\noverrides:\n- paths: [shop/web/**]\n  rules: {{{rules}}}\n")


def lines(web, elsewhere):
    sizes = {"shop/web/page.py": ("page", web), "shop/tax.py": ("tax", elsewhere)}
    return {path: function(name, size) for path, (name, size) in sizes.items()}


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (severities(R7="review"), LONG, "REVIEW R7"),
        (severities(R7="note", COST="note"), LONG, "PASS"),
        (severities(R7="review"), LONG | COPY, "REJECT HS1 R6"),
        (severities(R7="review"), LONG | NUMBERS, "REJECT HS1 R9"),
        (severities(R8="review"), CYCLE, "REVIEW R8"),
        (severities(R9="review"), NUMBERS, "REVIEW R9"),
        (severities(R10="review"), TEXT_TEST, "REVIEW R10"),
        (severities(R1="review"), PURGE, "REVIEW R1 R4"),
        (severities(R4="note"), PURGE, "REVIEW R1"),
        (configured("rules: {R9: reject}"), NUMBER, "REJECT R9"),
        (configured("profile: strict\nrules: {R3: review}"), {"shop/p.py": CACHE}, "REVIEW R3"),
        (severities(R3="reject"), NUMBER | {"shop/prices.py": CACHE}, "REJECT R3"),
        (severities(R9="reject"), NUMBER | COPY, "REJECT HS1 R6 R9"),
        (severities(HS1="review"), NUMBERS, "REVIEW HS1 R9"),
        (severities(HS1="note"), COPY, "REJECT R6"),
        (severities(COST="reject"), LARGE, "REJECT COST"),
        (severities(COST="review"), LARGE, "REVIEW COST"),
    ],
)
def test_severity_decides_in_place_of_the_tier(judged, before, after, expected):
    verdict = judged(before, after)
    assert outcome(verdict) == expected
    assert not any(finding.critical for finding in verdict.findings)
    assert bool(verdict.reviews) == expected.startswith("REVIEW")


def test_a_violation_lowered_to_a_note_is_shown_and_can_be_waived(repo, judged):
    verdict = judged(severities(R9="note"), NUMBER)
    assert (outcome(verdict), having(verdict, Effect.NOTE)) == ("PASS", ["R9"])
    assert "2 | account.flag(account.level_0 > 75)" in repo.run("check").out
    waived = "# tiergate: allow R9 from the contract\n" + NUMBER["shop/levels.py"]
    repo.stage({"shop/levels.py": waived})
    assert repo.run("check", "--format", "json").json["findings"][0]["effect"] == "waived"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (in_web("R7: {severity: review}"), LONG_IN_WEB, "REVIEW R7"),
        (in_web("R7: {severity: review}"), LONG_IN_WEB | LONG, "REJECT HS1 R7"),
        (in_web("R7: off, COST: off"), LONG_IN_WEB, "PASS"),
        (in_web("R7: {max_lines: 300}"), LONG_IN_WEB, "REVIEW COST"),
        (
            in_web("R7: {max_lines: 20}", "rules: {R7: {severity: review}}"),
            lines(30, 9),
            "REVIEW R7",
        ),
        (in_web("R7: on", "rules: {R7: {enabled: false, max_lines: 8}}"), lines(9, 9), "REJECT R7"),
        (in_web("R7: on", "rules: {R7: off}"), LONG, "REVIEW COST"),
        (
            in_web("R7: {severity: default}", "rules: {R7: {severity: note}}"),
            LONG_IN_WEB,
            "REJECT HS1 R7",
        ),
    ],
)
def test_an_override_holds_for_its_paths_on_top_of_the_top_level(judged, before, after, expected):
    assert outcome(judged(before, after)) == expected


def test_the_last_override_that_names_the_rule_wins(judged):
    config = """overrides:
      - {paths: shop/, rules: {R7: off}}
      - {paths: [shop/web/], rules: {R7: {severity: review}}}
      - {paths: [shop/web/], rules: {R9: off}}
    """
    verdict = judged(configured(config), LONG | LONG_IN_WEB)
    assert [(f.path, f.severity) for f in verdict.findings if f.code == "R7"] == [
        ("shop/web/page.py", "review")
    ]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (in_web("COST: off"), lines(90, 40), "PASS"),
        (in_web("COST: off"), lines(9, 60), "REVIEW COST"),
        (in_web("COST: {max_growth: 100}"), lines(55, 40), "PASS"),
        (in_web("COST: {max_growth: 100}"), lines(65, 40), "REVIEW COST"),
        (in_web("COST: {severity: reject}"), lines(30, 30), "REVIEW COST"),
        (in_web("COST: {severity: reject}"), lines(60, 9), "REJECT COST"),
        (
            in_web("COST: on", "rules: {COST: off}"),
            lines(60, 9) | behaviour_test("web.page", "page"),
            "PASS",
        ),
        (in_web("HS1: off"), LONG_IN_WEB | {"shop/a.py": function("a", 30)}, "REJECT R7"),
        (in_web("HS1: off"), LONG | {"shop/web/a.py": function("a", 30)}, "REJECT HS1 R7"),
        (configured("overrides: [{paths: people.py, rules: {HS2: off}}]"), CYCLE, "REJECT R8"),
    ],
)
def test_a_rule_on_the_whole_change_counts_the_files_it_is_set_for(judged, before, after, expected):
    assert outcome(judged(before, after)) == expected


@pytest.mark.parametrize(
    ("after", "blocking"),
    [(COPY | NUMBER, {"R6"}), (COPY | NUMBERS, {"R6", "R9"}), (CYCLE, {"R8"}), (NUMBER, set())],
)
def test_the_findings_that_a_rejection_rests_on_are_marked(judged, after, blocking):
    verdict = judged(FEES | ONE_WAY, after)
    assert {finding.code for finding in verdict.findings if finding.blocking} == blocking


def test_a_config_in_a_subfolder_is_reported_as_not_read(judged):
    nested = {f"{folder}/.tiergate.yaml": "rules: {R7: off}\n" for folder in ("shop", "other")}
    verdict = judged(FEES | nested, LONG_IN_WEB)
    assert outcome(verdict) == "REJECT HS1 R7"
    (note,) = verdict.notes
    assert note.startswith("shop/.tiergate.yaml is not read") and "`overrides`" in note
