"""The real pre-commit and prek install the hooks from a git URL, and git runs them."""

import json
import shutil
import tomllib

import pytest

from tests.hooks import changes, shell
from tests.hooks.shell import commit, push
from tests.scratch import ScratchRepository
from tiergate.iterations.tracker import Tracker

# One worker runs them all, so that each tool builds its environment once.
pytestmark = pytest.mark.xdist_group("hook_managers")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The project's files as they are now, in a repository without tags."""
    copy = ScratchRepository.create(tmp_path_factory.mktemp("source") / "tiergate")
    build = tomllib.loads((changes.PROJECT / "pyproject.toml").read_text())["tool"]["hatch"][
        "build"
    ]
    for folder in ("src", *build["targets"]["wheel"]["force-include"]):
        shutil.copytree(changes.PROJECT / folder, copy.path / folder)
    for name in (
        "pyproject.toml",
        "hatch_build.py",
        "README.md",
        "LICENSE",
        ".gitignore",
        ".pre-commit-hooks.yaml",
    ):
        shutil.copy(changes.PROJECT / name, copy.path)
    return {"repo": copy.path.as_uri(), "rev": copy.commit()}


@pytest.fixture(scope="module", params=["pre-commit", "prek"])
def manager(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        home = str(tmp_path_factory.mktemp(request.param))
        patch.setenv("PRE_COMMIT_HOME", home)
        patch.setenv("PREK_HOME", home)
        yield shell.tool(request.param)


@pytest.fixture
def install(repo, source, manager):
    def with_hooks(*ids, files=changes.START):
        settings = {"repos": [source | {"hooks": [{"id": name} for name in ids]}]}
        repo.commit({".pre-commit-config.yaml": json.dumps(settings), **files})
        stage = "pre-push" if "tiergate-push" in ids else "pre-commit"
        result = shell.run(repo, manager, "install", "--hook-type", stage)
        assert result.status == 0, result

    return with_hooks


def test_pass_and_review_land_and_reject_is_blocked(repo, install):
    install("tiergate")
    landed, shown = commit(repo, changes.GOOD)
    assert landed and "PASS" in shown, shown
    landed, shown = commit(repo, changes.NEEDS_REVIEW)
    assert landed and "REVIEW" in shown and "R9" in shown, shown
    landed, shown = commit(repo, changes.rejected(), "-a")
    assert not landed and "REJECT" in shown and "shop/billing.py" in shown, shown
    landed, shown = commit(repo, changes.rejected())
    assert not landed and "REJECT" in shown, shown


def test_a_commit_that_only_deletes_is_judged(repo, install):
    install("tiergate")
    landed, shown = commit(repo, {"shop/stock.py": None})
    assert landed and "PASS" in shown, shown


def test_reject_fix_commit_is_one_successful_session_of_two_tries(repo, install):
    install("tiergate")
    assert not commit(repo, changes.rejected())[0]
    assert commit(repo, changes.START | changes.GOOD)[0]
    [agent] = Tracker(repo.path).report().as_dict()["agents"]
    assert (agent["agent_id"], agent["total_sessions"], agent["success_rate"]) == ("author", 1, 1)
    assert agent["iteration_metrics"]["total_iterations_run"] == 2
    assert agent["rule_effectiveness"]["R6"]["fixed"] == 1


def test_a_range_is_judged(repo, install, manager):
    install("tiergate")
    repo.commit(changes.rejected())
    repo.commit(changes.GOOD)
    wide, narrow = (
        shell.run(repo, manager, "run", "--from-ref", base, "--to-ref", "HEAD")
        for base in ("HEAD~2", "HEAD~1")
    )
    assert wide.status == 1 and "REJECT" in wide.out, wide
    assert narrow.status == 0 and "PASS" in narrow.out, narrow


def test_all_files_in_ci_is_never_green_without_judging(repo, install, manager):
    install("tiergate")
    base = repo.git("rev-parse", "HEAD")
    gitlab = {"CI_COMMIT_BEFORE_SHA": base, "CI_COMMIT_SHA": repo.commit(changes.rejected())}
    local, unknown_ci, known_ci = (
        shell.run(repo, manager, "run", "--all-files", env=env)
        for env in ({}, {"CI": "true"}, {"CI": "true", **gitlab})
    )
    assert local.status == 0 and "nothing to judge" in local.out.lower(), local
    assert unknown_ci.status == 1 and "nothing to judge" in unknown_ci.out.lower(), unknown_ci
    assert known_ci.status == 1 and "REJECT" in known_ci.out, known_ci


def test_the_push_hook(repo, install):
    install("tiergate-push", files=changes.GOOD)
    shell.add_remote(repo)
    pushed, shown = push(repo, "main")  # holds the root commit
    assert pushed and "PASS" in shown, shown
    repo.commit(changes.START)
    repo.commit(changes.rejected())
    pushed, shown = push(repo, "main")
    assert not pushed and "REJECT" in shown, shown


@pytest.mark.parametrize("hook", ["tiergate", "tiergate-history"])
def test_the_third_print_only_commit_is_called_out(repo, install, hook):
    install(hook)
    repo.commit(changes.with_prints(1))
    second, third = (commit(repo, changes.with_prints(count))[1] for count in (2, 3))
    assert "in a row" not in second and "in a row" in third, (second, third)
