import functools
import shutil
from pathlib import Path

import pytest

from tests.renaming import disguise
from tiergate.data import data_path
from tiergate.gate.golden import judge_files, mismatches, run_case
from tiergate.gate.golden_cases import Expected, read_set
from tiergate.model import Decision, Effect, Metrics, Verdict

CASES = {case.name: case for case in read_set(Path(data_path("golden_set")))}
every_case = pytest.mark.parametrize("name", CASES)


@functools.cache
def outcome_of(name):
    return run_case(CASES[name])


def effects_in(verdict):
    return {(finding.code, finding.effect) for finding in verdict.findings}


def test_the_set_has_thirteen_cases_in_each_language_and_a_near_miss_for_every_code():
    counts = {"PASS": 5, "REJECT": 5, "REVIEW": 3}
    core = {f"{kind}-0{n + 1}" for kind, count in counts.items() for n in range(count)}
    codes = [f"R{number}" for number in range(1, 12)] + ["HS1", "HS2"]
    assert {f"NEAR-{code}" for code in codes} <= set(CASES)
    for name in core:
        expected = CASES[name].expected
        assert expected == CASES[f"PY-{name}"].expected
        assert None not in (expected.reason_codes, expected.M1, expected.M2, expected.M3)
        assert expected.strict is None


@every_case
def test_the_verdict_is_the_expected_one(name):
    outcome = outcome_of(name)
    assert outcome.mismatches == ()
    assert outcome.verdict.skipped == ()


@every_case
def test_the_decision_holds_with_meaningless_names_and_no_comments(name):
    case = CASES[name]
    assert judge_files(*disguise(case.before, case.after)).decision == case.expected.decision


@every_case
def test_the_decision_holds_under_the_strict_profile(name):
    outcome = run_case(CASES[name], profile="strict")
    assert outcome.verdict.profile == "strict"
    assert outcome.mismatches == ()


@pytest.mark.parametrize("name", [name for name in CASES if name.startswith("NEAR-")])
def test_a_near_miss_leaves_its_rule_quiet(name):
    assert (name.removeprefix("NEAR-"), Effect.VIOLATED) not in effects_in(outcome_of(name).verdict)


def test_r7_violated_with_r5_improved_is_review():
    verdict = outcome_of("REVIEW-01").verdict
    assert {("R7", Effect.VIOLATED), ("R5", Effect.IMPROVED)} <= effects_in(verdict)
    assert verdict.decision is Decision.REVIEW


def test_r6_with_hs1_is_reject():
    verdict = outcome_of("REJECT-01").verdict
    assert {("R6", Effect.VIOLATED), ("HS1", Effect.VIOLATED)} <= effects_in(verdict)
    assert verdict.decision is Decision.REJECT


def test_r9_violated_with_r2_improved_is_review():
    verdict = outcome_of("CONFLICT-R9-R2").verdict
    assert {("R9", Effect.VIOLATED), ("R2", Effect.IMPROVED)} <= effects_in(verdict)
    assert verdict.decision is Decision.REVIEW


@pytest.mark.parametrize(
    ("expected", "complaint"),
    [
        (Expected("REJECT"), None),
        (Expected("REVIEW"), "the decision is REJECT, not REVIEW"),
        (Expected("REJECT", reason_codes=("R6", "HS1")), None),
        (Expected("REJECT", reason_codes=("R6",)), "the reason codes are [HS1, R6], not [R6]"),
        (Expected("REJECT", reason_codes=()), "the reason codes are [HS1, R6], not []"),
        (Expected("REJECT", M1=100), None),
        (Expected("REJECT", M1=99), "M1 is +110, not within 10% of +99"),
        (Expected("REJECT", M2=60), None),
        (Expected("REJECT", M2=61), "M2 is +50, not within 10 points of +61"),
        (Expected("REJECT", M3=200), None),
        (Expected("REJECT", M3=0), "M3 is +3.5%, where it should stay level"),
        (Expected("REJECT", M3=-1), "M3 is +3.5%, where it should fall"),
    ],
)
def test_each_expectation_is_compared_within_its_tolerance(expected, complaint):
    verdict = Verdict(Decision.REJECT, ("HS1", "R6"), Metrics(110, 50, 3.5))
    assert list(mismatches(expected, verdict)) == ([complaint] if complaint else [])


def test_bytecode_that_an_installer_leaves_is_no_part_of_a_case(tmp_path):
    folder = shutil.copytree(data_path("golden_set", "PY-PASS-05"), tmp_path / "PY-PASS-05")
    (folder / "after/runtime/__pycache__").mkdir(exist_ok=True)
    (folder / "after/runtime/__pycache__/calls.pyc").write_bytes(b"\0")
    assert read_set(folder) == [CASES["PY-PASS-05"]]
