"""Each rule in each language, seen from outside: a staged change goes in, findings come out."""

from functools import cache

import pytest

import tiergate
from tests.rules.table import all_cases, cases_of
from tests.scratch import ScratchRepository
from tiergate.languages import language_of
from tiergate.languages.parsing import parse
from tiergate.model import Effect

EXPECTATIONS = [
    pytest.param(case, code, id=f"{case.language}-{code}-{case.name}")
    for case in all_cases()
    for code in case.expect
]


@pytest.fixture(scope="module")
def verdict_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")

    @cache
    def judge(language, name):
        case = cases_of(language)[name]
        repo = ScratchRepository.create(folder / language / name)
        repo.stage(case.before)
        repo.git("-c", "maintenance.auto=false", "commit", "-q", "-m", "before")
        repo.stage(case.after)
        return tiergate.check(repo.path, profile=case.profile)

    return judge


@pytest.mark.parametrize(("case", "code"), EXPECTATIONS)
def test_rule(case, code, verdict_of):
    verdict = verdict_of(case.language, case.name)
    expected = case.expect[code]
    findings = [finding for finding in verdict.findings if finding.code == code]
    effects = {finding.effect for finding in findings}
    said = [f"{f.code} {f.effect} {f.path}:{f.line} {f.message}" for f in verdict.findings]

    assert not verdict.skipped
    if expected == "quiet":
        assert not effects, said
    elif expected == "note":
        assert effects == {Effect.NOTE}, said
    elif expected == "improved":
        assert effects - {Effect.NOTE} == {Effect.IMPROVED}, said
    else:
        assert effects - {Effect.NOTE} == {Effect.VIOLATED}, said
        violations = [finding for finding in findings if finding.effect is Effect.VIOLATED]
        assert {_grade(finding) for finding in violations} == {expected}, said
        assert all(f.path in case.after or code.startswith("HS") for f in violations), said


def _grade(finding):
    return "critical" if finding.critical else "borderline" if finding.borderline else "violated"


def test_every_case_is_valid_code_and_changes_something():
    faults = []
    for case in all_cases():
        for path, text in [*case.before.items(), *case.after.items()]:
            language = language_of(path)
            if text and language and (errors := parse(text.encode(), language).errors):
                faults.append((case.language, case.name, path, errors))
        faults += [
            (case.language, case.name, path, "unchanged")
            for path, text in case.after.items()
            if text == case.before.get(path)
        ]
    assert faults == []
