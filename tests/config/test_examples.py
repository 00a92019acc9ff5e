"""Every example in `rules/` is judged by the real gate."""

import pytest

import tiergate
from tiergate.config.catalog import CODES, RULE_CODES
from tiergate.config.examples import examples_of, expand
from tiergate.model import Effect


def written_out(files):
    return {path: text and expand(text) for path, text in files.items()}


def judge(repo, example):
    repo.commit(written_out(example.before))
    repo.stage(written_out(example.after))
    verdict = tiergate.check(repo.path)
    violated = {each.code for each in verdict.findings if each.effect is Effect.VIOLATED}
    return verdict.decision, violated, set(verdict.reason_codes)


@pytest.mark.parametrize("code", CODES)
def test_the_example_that_fires(repo, code):
    fires, _ = examples_of(code)
    decision, _, reasons = judge(repo, fires)
    assert decision == fires.decision != "PASS"
    assert code in reasons


@pytest.mark.parametrize("code", CODES)
def test_the_example_that_stays_quiet(repo, code):
    _, quiet = examples_of(code)
    decision, violated, _ = judge(repo, quiet)
    assert (decision, violated) == (quiet.decision, set())


@pytest.mark.parametrize("code", RULE_CODES)
def test_a_rule_that_is_switched_off_does_not_fire(repo, code):
    fires, _ = examples_of(code)
    config = fires.before.get(".tiergate.yaml", "") + f"rules: {{{code}: off}}\n"
    _, violated, reasons = judge(
        repo, fires._replace(before={**fires.before, ".tiergate.yaml": config})
    )
    assert code not in violated | reasons
