"""What the readers find reaches the verdict."""

import pytest

from tests.readers.projects import LOCKS, project


@pytest.mark.parametrize("kind", LOCKS)
def test_a_heavy_dependency_is_reviewed_in_every_ecosystem(repo, kind):
    before, after = project(kind)
    repo.commit(before | {".tiergate.yaml": "rules: {R5: {heavy_packages: 3}}"})
    repo.stage(after)
    report = repo.run("check", "--format", "json").json
    assert (report["decision"], report["reason_codes"]) == ("REVIEW", ["R5"])
    assert report["evidence"]["E2"]["value"] == 3


def test_a_lock_file_that_cannot_be_read_is_named(repo):
    before, after = project("npm 3")
    repo.commit(before)
    repo.stage(after | {"package-lock.json": "{"})
    report = repo.run("check", "--format", "json").json
    assert [each["path"] for each in report["skipped"]] == ["package-lock.json"]
    assert report["evidence"]["E2"]["value"] is None
