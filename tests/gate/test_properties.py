"""What must hold for any change, tried on a seeded sample of the rule cases in every language."""

import re
from random import Random

import pytest

import tiergate
from tests.gate.code import CYCLE, ONE_WAY, having, outcome
from tests.gate.rewriting import each_source, reformat, reorder, ruin
from tests.renaming import rename
from tests.rules.table import LANGUAGE_NAMES, cases_of
from tiergate import Decision
from tiergate.gate.golden import judge_files
from tiergate.languages import language_of
from tiergate.languages.parsing import parse

every_language = pytest.mark.parametrize("language", LANGUAGE_NAMES)


def sample(language, random, count):
    """Yield the name and both sides of cases that violate a rule, and so have debt to move."""
    cases = [case for case in cases_of(language).values() if ".tiergate.yaml" not in case.before]
    violating = [case for case in cases if {"violated", "critical"} & {*case.expect.values()}]
    for case in random.sample(violating, min(count, len(violating))):
        sides = (case.before, case.before | case.after)
        yield case.name, *({p: t.encode() for p, t in s.items() if t is not None} for s in sides)


@pytest.fixture
def random(request):
    return Random(request.node.name)


@every_language
def test_reformatting_violates_nothing(language, random):
    for name, _, files in sample(language, random, 3):
        spread = each_source(files, reformat, random)
        for sides in ((files, spread), (spread, files)):
            verdict = judge_files(*sides, profile="strict")
            assert (verdict.decision, having(verdict)) == ("PASS", []), name


@every_language
def test_reordering_and_moving_violate_nothing(language, random):
    for name, _, files in sample(language, random, 3):
        assert having(judge_files(files, each_source(files, reorder, random))) == [], name
        assert outcome(judge_files(files, moved(files))) == "PASS", name


@every_language
def test_the_verdict_holds_in_another_order_and_another_folder(language, random):
    for name, before, after in sample(language, random, 3):
        elsewhere = moved(before), moved(each_source(after, reorder, random))
        assert outcome(judge_files(*elsewhere)) == outcome(judge_files(before, after)), name


def moved(files):
    return {f"apps/one/{path}": raw for path, raw in files.items()}


@pytest.mark.parametrize("language", ["python", "typescript"])
def test_the_verdict_holds_under_other_names(language, random):
    for name, before, after in sample(language, random, 5):
        renamed = rename(before, after, seed=random.randrange(1000))
        expected = outcome(judge_files(before, after))
        # The renamer does not follow names into manifests, or into a test's globs and fixtures.
        if all(map(language_of, after)) and "R10" not in expected:
            assert outcome(judge_files(*renamed)) == expected, name


@pytest.mark.parametrize("names", ["shop", "orders|people"])
def test_renaming_the_modules_of_an_old_cycle_violates_nothing(judged, names):
    def renamed(text):
        return re.sub(names, r"our_\g<0>", text)

    files = ONE_WAY | CYCLE
    after = dict.fromkeys(files) | {renamed(path): renamed(text) for path, text in files.items()}
    assert outcome(judged(files, after)) == "PASS"


def test_reformatting_old_copies_is_no_evidence(random):
    steps = "".join(f"    total += rate_{n}(account, total)\n" for n in range(30))
    files = {f"{name}.py": f"def {name}(account, total):\n{steps}".encode() for name in "ab"}
    verdict = judge_files(files, each_source(files, reformat, random), profile="strict")
    assert (outcome(verdict), verdict.evidence["E6"].value) == ("PASS", 0)


@every_language
def test_a_change_and_its_inverse_have_opposite_m1(language, random):
    for name, before, after in sample(language, random, 2):
        assert judge_files(before, after).metrics.M1 == -judge_files(after, before).metrics.M1, name


@every_language
def test_staged_patch_and_commit_agree(repo, language, random):
    ((_, before, after),) = sample(language, random, 1)
    repo.commit(before)
    repo.stage(dict.fromkeys(before) | after)
    patch = repo.git("diff", "--cached", "--unified=0") + "\n"
    staged, patched = (tiergate.check(repo.path, patch=text) for text in (None, patch))
    committed = tiergate.check(repo.path, commit=repo.commit())
    assert staged._replace(label="") == patched._replace(label="") == committed._replace(label="")


@every_language
def test_ruined_source_is_judged_and_never_passes_unread(language, random):
    for name, before, after in sample(language, random, 8):
        changed = {path: raw for path, raw in after.items() if raw != before.get(path)}
        ruined = each_source(changed, ruin, random)
        verdict = judge_files(before, after | ruined)
        broken = {
            path
            for path, raw in ruined.items()
            if language_of(path) and parse(raw, language_of(path)).errors
        }
        assert broken == {skipped.path for skipped in verdict.skipped if language_of(skipped.path)}
        if broken == ruined.keys() and verdict.source_files:
            assert verdict.decision is not Decision.PASS, name
        mending = judge_files(after | ruined, after)
        assert not any(skipped.why.startswith("line") for skipped in mending.skipped), name
