import shutil

import pytest

from tests.hooks import changes, shell
from tests.hooks.shell import commit, push


@pytest.fixture
def repo(repo):
    repo.commit(changes.START)
    return repo


def copy_hook(repo, name):
    (repo.path / ".git/hooks").mkdir(exist_ok=True)
    shutil.copy(changes.PROJECT / "hooks" / name, repo.path / ".git/hooks")


def test_a_copied_hook_uses_the_tiergate_on_path(repo):
    copy_hook(repo, "pre-commit")
    landed, shown = commit(repo, changes.NEEDS_REVIEW, env=shell.WITH_TIERGATE)
    assert landed and "REVIEW" in shown
    landed, shown = commit(repo, changes.rejected(), "-a", env=shell.WITH_TIERGATE)
    assert not landed and "REJECT" in shown


def test_without_tiergate_nothing_gets_through(repo):
    copy_hook(repo, "pre-commit")
    copy_hook(repo, "pre-push")
    shell.add_remote(repo)
    for done, shown in (commit(repo, changes.GOOD), push(repo, "main")):
        assert not done and "nothing was judged" in shown


def test_the_third_rejection_in_a_row_says_escalate(repo):
    repo.run("init", "--no-index")
    shown = [commit(repo, changes.rejected(name))[1] for name in ("one", "two", "three")]
    assert ["ESCALATE" in each for each in shown] == [False, False, True]
    assert "Kept failing: HS1, R6" in " ".join(shown[-1].split())


def test_the_hook_imports_nothing_from_the_repository(repo):
    repo.run("init", "--no-index")
    landed, shown = commit(repo, {"argparse.py": "raise SystemExit('imported')\n"})
    assert landed, shown


def test_every_pushed_ref_is_judged_whatever_is_checked_out(repo):
    remote = shell.add_remote(repo)
    repo.git("push", "origin", "main", "main:old")
    repo.git("switch", "-c", "topic")
    repo.commit(changes.rejected())
    repo.git("switch", "main")
    repo.commit(changes.GOOD)
    repo.write({".git/hooks/pre-push": '#!/bin/sh\ncat > "seen-by-$1"\n'})
    (repo.path / ".git/hooks/pre-push").chmod(0o755)
    repo.run("init", "--push", "--no-index")
    pushed, shown = push(repo, "main", "topic")
    assert not pushed and "REJECT" in shown
    assert len((repo.path / "seen-by-origin").read_text().splitlines()) == 2
    pushed, shown = push(repo, "main", ":old")
    assert pushed and shown.count("PASS") == 1
    assert remote.git("branch", "--format=%(refname:short)") == "main"


def test_with_no_refs_on_stdin_unpushed_work_is_never_let_through(repo):
    shell.add_remote(repo)
    lost = repo.spawn("check", "--pre-push")
    assert lost.status == 2 and "no refs on stdin" in lost.err
    repo.git("push", "origin", "main")
    assert repo.spawn("check", "--pre-push").status == 0


def test_a_clone_that_asks_for_crlf_still_gets_runnable_hooks(repo):
    names = (".gitattributes", "hooks/pre-commit", "hooks/pre-push", "scripts/setup")
    repo.commit({name: (changes.PROJECT / name).read_bytes() for name in names})
    repo.git("clone", "--config", "core.autocrlf=true", ".", "../clone")
    assert not any(b"\r" in (repo.path.parent / "clone" / name).read_bytes() for name in names)
