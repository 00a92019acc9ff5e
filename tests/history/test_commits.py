"""Which commits are read, in every state of a repository."""

from datetime import UTC, datetime

import pytest

from tests.history.story import ANA, BO, START, Step, found, history, printing, tell
from tests.scratch import ScratchRepository
from tiergate.errors import TiergateError
from tiergate.git import commit_diffs, diff_stream
from tiergate.history import api
from tiergate.history.api import analyse_history

DAY = 24 * 60


def clone(repo, *flags):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", *flags, repo.path.as_uri(), "../copy")
    return ScratchRepository(repo.path.parent / "copy")


def test_an_empty_history_is_insufficient_data(repo):
    report = history(repo)
    assert {(m["value"], m["rating"]) for m in report["metrics"].values()} == {(0, "medium")}
    assert (report["health"], report["overall"], report["active_hours"]) == ("healthy", "MEDIUM", 0)
    for flags in (["--quick"], ["--hook"], [], ["--format=markdown"], ["--format=html"]):
        text = repo.run("history", *flags).out
        assert "insufficient data" in text and "healthy" not in text.lower()


def test_an_agent_is_no_bot_and_can_be_selected(repo):
    copilot = "copilot-swe-agent[bot] <1+Copilot@users.noreply.github.com>"
    helped = Step(40, "add\n\nCo-authored-by: Claude <noreply@anthropic.com>")
    tell(repo, *printing(5, author=copilot), helped, Step(50, "by hand"), Step(55, "too"))
    assert len(found(repo, "logging_only")) == 5
    counts = [history(repo, "--agent", name)["commits"] for name in ("copilot", "Claude", "none")]
    assert counts == [5, 1, 2]
    unknown = repo.run("history", "--agent", "clod")
    assert unknown.status == 2 and "claude, codex" in unknown.err


def test_bots_are_left_out_and_the_mailmap_joins_authors(repo):
    steps = printing(3)
    tell(
        repo,
        steps[0],
        Step(1, "bump", author="dependabot[bot] <1@example.com>"),
        Step(2, "real", author="abbot <abbot@example.com>"),
        steps[1]._replace(author="ana at home <home@example.com>"),
        steps[2],
    )
    assert (history(repo)["commits"], found(repo, "logging_only")) == (4, [])
    repo.write({".mailmap": f"{ANA} <home@example.com>\n"})
    assert len(found(repo, "logging_only")) == 3


@pytest.mark.parametrize("how", ["picked", "made again"])
def test_merges_do_not_count_and_twins_count_once(repo, how):
    tell(repo, base={"a.py": "x = 1\n"})
    repo.git("switch", "-qc", "release")
    [fix] = tell(repo, Step(5, "fix: crash", {"a.py": "x = 2\n"}))
    repo.git("switch", "-q", "main")
    tell(repo, Step(0, "feat: b", {"b.py": ""}))
    if how == "picked":
        repo.git("cherry-pick", fix)
    else:
        tell(repo, Step(6, "fix: crash", {"a.py": "x = 2\n"}))
    repo.git("merge", "-q", "--no-edit", "release")
    assert history(repo)["commits_by_type"] == {"other": 1, "feat": 1, "fix": 1}


def test_commits_of_one_second_are_no_twins(repo):
    shas = tell(repo, *printing(3, every=0))
    assert [sha for _, sha in found(repo, "logging_only")] == shas


def test_author_dates_decide_order_and_period(repo):
    tell(repo, Step(2 * DAY, "c"), Step(0, "a"), Step(DAY, "b", author=BO))
    repo.git("switch", "-q", "--detach")

    def subjects(**filters):
        return "".join(c.subject.text for c in analyse_history(repo.path, **filters).commits)

    assert subjects() == "abc"
    assert subjects(since="2025-03-04T00:00Z") == "bc"
    assert subjects(until=datetime.fromtimestamp(START, UTC)) == "a"
    day = str(datetime.fromtimestamp(START + DAY * 60).date())
    assert subjects(since=day, until=day) == "b"
    assert subjects(since="2 days ago") == subjects(since="12h") == ""
    assert subjects(author="ana", count=1) == "a"
    assert subjects(ref="HEAD~1") == "ac"
    assert subjects(ref="HEAD~1..HEAD") == "b"


def test_the_default_count_is_stated_when_it_cuts(repo, monkeypatch):
    monkeypatch.setattr(api, "DEFAULT_COUNT", 2)
    tell(repo, *printing(3))
    assert history(repo)["commits"] == 2
    assert "Only the last 2" in history(repo)["notes"][0]
    assert history(repo, "-n", 9)["commits"] == 3


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["nowhere"], "'nowhere' is no commit"),
        (["-n", "0"], "1 or more"),
        (["--since", "whenever"], "'whenever' is no time"),
        (["--until", "2025-13-45"], "is no time"),
        (["--since", "2025-02-01", "--until", "2025-01-01"], "later than"),
        (["--scope", "../elsewhere"], "no path in this repository"),
        (["--hook", "--verify"], "runs no commands"),
    ],
)
def test_bad_input_is_named(repo, flags, cause):
    tell(repo, Step(0, "a"))
    result = repo.run("history", *flags)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_python_raises_a_tiergate_error(tmp_path):
    with pytest.raises(TiergateError, match="not in a git repository"):
        analyse_history(tmp_path)


def test_a_shallow_edge_does_not_seem_to_add_everything(repo):
    steps = printing(3)
    tell(repo, steps[0], Step(1, "docs", {"a.md": ""}), *steps[1:])
    report = history(clone(repo, "--depth=3"))
    assert (report["commits"], report["health"]) == (3, "healthy")
    assert "shallow" in report["notes"][0]


@pytest.mark.parametrize("omitted", ["blob:none", "tree:0"])
def test_a_partial_clone_is_inferred_and_fetches_nothing(repo, omitted):
    tell(repo, *(Step(n, "debug", {"a.py": f"x = {n}\n"}) for n in range(3)))
    copy = clone(repo, f"--filter={omitted}")
    objects = copy.git("count-objects", "-v")
    findings = history(copy)["detectors"]["logging_only"]["findings"]
    assert [finding["inferred"] for finding in findings] == [True] * 3
    assert copy.git("count-objects", "-v") == objects


def test_a_partial_clone_still_reads_the_diffs_that_it_has(repo):
    tell(repo, base={"app.py": ""})
    copy = clone(repo, "--filter=blob:none")
    tell(copy, *printing(3))
    findings = history(copy)["detectors"]["logging_only"]["findings"]
    assert [finding["inferred"] for finding in findings] == [False] * 3


def test_a_missing_object_costs_only_its_commits(repo):
    for step in printing(3):
        repo.commit(step.files)
    blob = repo.git("rev-parse", "HEAD~1:app.py")
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    for number in range(3):
        repo.commit({"other.py": "print(1)\n" * (number + 1)})
    assert len(found(repo, "logging_only")) == 3
    assert "(not in this clone, or too large): 2." in history(repo)["notes"][0]


def test_a_commit_past_the_limit_is_named_and_the_rest_is_read(repo, monkeypatch):
    for module in (diff_stream, commit_diffs):
        monkeypatch.setattr(module, "MAX_COMMIT_DIFF_BYTES", 100_000)
    tell(repo, Step(-1, "data", {"data.txt": "line\n" * 200_000}), *printing(3))
    assert len(found(repo, "logging_only")) == 3
    assert "too large): 1." in history(repo)["notes"][0]


def test_odd_files_and_settings_change_nothing(repo):
    for name, value in [
        ("color.ui", "always"),
        ("diff.noprefix", "true"),
        ("diff.external", "false"),
    ]:
        repo.git("config", name, value)
    odd = {
        "a b/é.txt": "end of commit\ndiff --git a/x b/x\n@@ -1 +1 @@",
        "x.png": b"\0\1",
        "nil": "",
    }
    steps = printing(3, message="調整 \N{BUG} تعديل")
    renamed = {"a b/é.txt": None, "moved.txt": odd["a b/é.txt"], "x.png": None}
    tell(
        repo,
        steps[0]._replace(files=steps[0].files | odd),
        steps[1]._replace(files=steps[1].files | renamed),
        steps[2]._replace(files={"app.py": b"print('\xe9')\r\n"}),
    )
    findings = history(repo)["detectors"]["logging_only"]["findings"]
    assert [(f["subject"], f["inferred"]) for f in findings] == [(steps[0].message, False)] * 3
