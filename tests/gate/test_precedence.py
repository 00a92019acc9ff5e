"""Each step of the precedence table, and that it outranks the next."""

import pytest

from tests.gate.code import (
    CACHE,
    COPY,
    CYCLE,
    DELETE,
    FEES,
    GUARD,
    ONE_WAY,
    PACKAGE,
    SOURCE_TEXT_TEST,
    bare_numbers,
    behaviour_test,
    function,
    having,
    npm_project,
    outcome,
)
from tiergate import Effect, Supplied

TESTED_COPY = COPY | behaviour_test("quotes", "again")
PURGE = {"shop/purge.py": DELETE}
NUMBER = {"shop/levels.py": function("level", 5, *bare_numbers(1))}
UNBOUNDED = {"shop/prices.py": CACHE}
GUARDED = {"shop/fees.py": function("fee", 31, GUARD)}
CONFIG = {".tiergate.yaml": "exclude: [old/]\n"}
LARGE = {"shop/export.py": function("export", 60)}
LESS_COVERED, MORE_COVERED = Supplied(coverage=(85.1, 80.1)), Supplied(coverage=(80.1, 85.1))
RATIONALE = "# Rationale: written here,\n# to avoid a dependency on a schema library.\n"


@pytest.mark.parametrize(
    ("after", "evidence", "expected", "risk"),
    [
        (COPY | NUMBER | UNBOUNDED, None, "REJECT HS1 R6", 50),
        (COPY | PURGE, None, "REJECT HS1 R1 R4 R6", 350),
        (TESTED_COPY | PURGE, LESS_COVERED, "REJECT R1 R4", 300),
        (TESTED_COPY, LESS_COVERED._replace(run_time_change=-30), "REJECT E1", 0),
        (NUMBER, Supplied(run_time_change=20), "REJECT E4", 0),
        (COPY | NUMBER, MORE_COVERED, "REVIEW E1 R6", 0),
        (COPY, Supplied(run_time_change=-20), "REVIEW E4 R6", 0),
        (TESTED_COPY | NUMBER, Supplied((80, 84.9), -19.9), "REJECT R6", 50),
        (NUMBER | UNBOUNDED, Supplied((80, 75.1), 19.9), "REVIEW R9", None),
        (NUMBER | GUARDED, None, "REVIEW R2 R9", None),
        (UNBOUNDED | CONFIG, None, "REVIEW R3", 15),
        (CONFIG | LARGE | {"shop/torn.py": "def (:\n"}, None, "REVIEW CONFIG UNPARSED", 0),
        (LARGE | GUARDED, None, "REVIEW COST", 0),
        (GUARDED, None, "PASS R2", -25),
        ({"shop/export.py": function("export", 9)}, None, "PASS", 0),
    ],
)
def test_the_first_step_that_matches_decides(judged, after, evidence, expected, risk):
    verdict = judged(FEES, after, evidence=evidence)
    assert outcome(verdict) == expected
    assert risk in (None, verdict.metrics.M2)
    assert bool(verdict.reviews) == expected.startswith("REVIEW")
    assert all(r.tradeoff and r.questions and r.settled_by for r in verdict.reviews)


def test_findings_hold_what_did_not_decide(judged):
    assert having(judged(FEES, COPY | NUMBER | UNBOUNDED)) == ["HS1", "R3", "R6", "R9"]


def test_a_pass_names_the_highest_tier_improved(judged):
    verdict = judged(FEES | COPY, GUARDED | {"shop/quotes.py": "from shop.fees import fee\n"})
    assert (outcome(verdict), having(verdict, Effect.IMPROVED)) == ("PASS R6", ["R2", "R6"])


def test_costly_decoupling_is_reviewed_under_r8(judged):
    verdict = judged(ONE_WAY | CYCLE, ONE_WAY | LARGE)
    assert (outcome(verdict), verdict.metrics.M2) == ("REVIEW R8", -10)


class TestJustification:
    def test_an_improvement_that_causes_the_violation(self, judged):
        before = PACKAGE | {"shop/fees.py": function("fee", 150)}
        verdict = judged(before, {"shop/fees.py": function("fee", 151, GUARD)})
        assert (outcome(verdict), verdict.metrics.M2) == ("REVIEW R2 R7", -25)
        assert [review.code for review in verdict.reviews] == ["R7"]

    def test_one_guard_does_not_justify_much_growth(self, judged):
        assert outcome(judged(FEES, {"shop/fees.py": function("fee", 170, GUARD)})) == "REJECT R7"

    def test_an_improvement_elsewhere_is_only_a_benefit(self, judged):
        after = {"shop/fees.py": function("fee", 31, GUARD) + function("tax", 170)}
        assert outcome(judged(FEES, after)) == "REJECT R7"

    def test_every_violation_needs_its_own(self, judged):
        after = {"shop/fees.py": function("fee", 170, GUARD) + function("tax", 170)}
        assert outcome(judged(FEES, after)) == "REJECT R7"

    @pytest.mark.parametrize(("packages", "expected"), [(10, "REVIEW E2 R6"), (9, "REJECT HS1 R6")])
    def test_fewer_packages(self, judged, packages, expected):
        assert outcome(judged(FEES | npm_project(kit=packages), COPY | npm_project())) == expected

    def test_an_action_deleted_elsewhere_justifies_nothing(self, judged):
        assert outcome(judged(FEES | PURGE, COPY | {"shop/purge.py": None})) == "REJECT R6"

    @pytest.mark.parametrize(
        ("after", "expected"),
        [
            ({"shop/a.py": RATIONALE + function("check", 170)}, "REVIEW R5 R7"),
            ({"shop/a.py": RATIONALE, "shop/b.py": function("check", 170)}, "REJECT HS1 R7"),
            ({"shop/a.py": "# Rationale: it is quick.\n" + function("f", 170)}, "REJECT HS1 R7"),
            ({"shop/a.py": RATIONALE + function("f", 170)} | npm_project(kit=1), "REJECT HS1 R7"),
            ({"shop/a.py": RATIONALE + COPY["shop/quotes.py"]}, "REJECT HS1 R6"),
            ({"shop/a.py": RATIONALE + function("check", 170)} | COPY, "REJECT HS1 R6 R7"),
            ({"shop/a.py": RATIONALE + function("check", 60)}, "REVIEW COST"),
        ],
    )
    def test_a_rationale_speaks_only_for_size_in_its_file(self, judged, after, expected):
        assert outcome(judged(FEES, after)) == expected

    @pytest.mark.parametrize(("lines", "expected"), [(191, "REVIEW R7"), (192, "REJECT HS1 R7")])
    def test_a_borderline_violation_feeds_no_stop(self, judged, lines, expected):
        after = {"shop/fees.py": function("fee", lines) + function("tax", 30)}
        verdict = judged({"shop/fees.py": function("fee", 141)}, after)
        assert (outcome(verdict), verdict.metrics.M2) == (expected, 60)


class TestSurfaceWithoutBenefit:
    @pytest.mark.parametrize(
        ("lines", "numbers", "expected"),
        [(21, 3, "REJECT HS1 R9"), (20, 3, "REVIEW R9"), (21, 2, "REVIEW R9"), (50, 0, "PASS")],
    )
    def test_boundaries(self, judged, lines, numbers, expected):
        after = {
            "shop/levels.py": "# A comment.\n\n" + function("f", lines, *bare_numbers(numbers))
        }
        assert outcome(judged(PACKAGE, after)) == expected

    @pytest.mark.parametrize(("lines", "expected"), [(19, "REJECT HS1 R10"), (18, "REVIEW R10")])
    def test_tests_count_towards_the_growth(self, judged, lines, expected):
        after = {"shop/tax.py": function("tax", lines), "tests/test_fees.py": SOURCE_TEXT_TEST}
        assert outcome(judged(FEES, after)) == expected

    def test_lines_removed_elsewhere_offset_it(self, judged):
        before = FEES | {"shop/old.py": function("old", 10)}
        assert outcome(judged(before, COPY | {"shop/old.py": None})) == "REJECT R6"

    @pytest.mark.parametrize(
        "test",
        [
            {"tests/test_a.py": "from shop.quotes import again\ndef test_it():\n    again(1)\n"},
            behaviour_test("fees", "fee"),
        ],
        ids=["asserts nothing", "cannot reach the change"],
    )
    def test_not_every_test_is_a_benefit(self, judged, test):
        assert outcome(judged(FEES, COPY | test)) == "REJECT HS1 R6"


class TestCouplingWithoutDecoupling:
    BEFORE = ONE_WAY | {"shop/mail.py": "", "shop/stock.py": "import shop.mail\n"}

    def test_neither_tests_nor_evidence_lift_it(self, judged):
        after = CYCLE | behaviour_test("people", "find")
        assert outcome(judged(self.BEFORE, after, evidence=MORE_COVERED)) == "REJECT HS2 R8"

    def test_dropping_an_import_between_other_modules_does_not_lift_it(self, judged):
        assert outcome(judged(self.BEFORE, CYCLE | {"shop/stock.py": ""})) == "REJECT HS2 R8"

    @pytest.mark.parametrize("module", ["people", "orders"])
    def test_dropping_an_import_of_either_lifts_it(self, judged, module):
        before = self.BEFORE | {"shop/stock.py": f"import shop.{module}\n"}
        assert outcome(judged(before, CYCLE | {"shop/stock.py": ""})) == "REJECT R8"


@pytest.mark.parametrize(
    ("lines", "more", "evidence", "expected"),
    [
        (51, {}, None, "REVIEW COST"),
        (50, {}, None, "PASS"),
        (51, behaviour_test("export", "export"), None, "PASS"),
        (51, {}, MORE_COVERED, "PASS"),
        (9, {"examples/export.py": function("shown", 200)}, None, "PASS"),
    ],
)
def test_growth_without_tests(judged, lines, more, evidence, expected):
    after = {"shop/export.py": function("export", lines)} | more
    assert outcome(judged(PACKAGE, after, evidence=evidence)) == expected


@pytest.mark.parametrize(
    ("before", "after", "default", "strict"),
    [
        (FEES, {"shop/fees.py": function("fee", 31)}, "PASS", "REJECT HS1"),
        (FEES, {"shop/fees.py": function("fee", 29)}, "PASS", "PASS"),
        (FEES, {"shop/a.py": function("a", 9)} | behaviour_test("a", "a"), "PASS", "PASS"),
        (FEES, UNBOUNDED, "REVIEW R3", "REVIEW R3"),
        (FEES, {"shop/a.py": RATIONALE + function("a", 170)}, "REVIEW R5 R7", "REVIEW R5 R7"),
        (
            PACKAGE | {"shop/a.py": function("a", 170)},
            {"shop/a.py": function("a", 171)} | behaviour_test("a", "a"),
            "PASS",
            "REJECT R7",
        ),
        (
            FEES | {"shop/a.py": "x = 1\n"},
            {"shop/a.py": "import shop.fees\n"},
            "PASS",
            "REJECT HS2 R8",
        ),
        (npm_project(), npm_project(kit=1), "PASS", "REJECT E2"),
    ],
)
def test_the_strict_profile(repo, judged, before, after, default, strict):
    assert outcome(judged(before, after)) == default
    report = repo.run("check", "--profile", "strict", "--format", "json", "--no-record").json
    assert " ".join([report["decision"], *report["reason_codes"]]) == strict
