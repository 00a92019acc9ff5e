"""A person accepts a REVIEW in the pull request, and that lasts through the merge."""

import re
import threading
from http.server import HTTPServer

import pytest

from tests.ci_job.platforms import TOKEN, Api, HostedOnGitHub, HostedOnGitLab
from tests.hooks.changes import GOOD, NEEDS_REVIEW, rejected

ANOTHER_FINDING = {"shop/late.py": "def is_late(order):\n    return order.age > 45\n"}
only_on_github = pytest.mark.parametrize("hosted", [HostedOnGitHub], indirect=True)
only_on_gitlab = pytest.mark.parametrize("hosted", [HostedOnGitLab], indirect=True)


@pytest.fixture(params=[HostedOnGitHub, HostedOnGitLab])
def hosted(request, repo, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.routes, server.asked = {}, []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield request.param(repo, server, monkeypatch)
        finally:
            server.shutdown()


def notes(result):
    return "\n".join(result.json["notes"])


def accept(hosted, person="reviewer", **more):
    hosted.comment(person, f"tiergate accept {hosted.tip}\n\nIt is the supplier's figure.", **more)


def test_a_review_waits_until_a_person_does_what_the_report_says(hosted, tmp_path):
    hosted.push(NEEDS_REVIEW)
    waiting = hosted.check()
    assert waiting.status == 1
    for _ in range(100):
        hosted.comment("reviewer", f"It says: {notes(waiting)}")
    assert hosted.check().status == 1
    hosted.comment("reviewer", re.search("`(tiergate accept .*?)`", notes(waiting))[1])
    accepted = hosted.check(GITHUB_OUTPUT=str(tmp_path / "outputs"))
    assert (accepted.status, accepted.json["decision"]) == (0, "REVIEW")
    assert f"Accepted by `reviewer` at {hosted.tip[:7]}" in notes(accepted)
    assert "accepted-by=reviewer\n" in (tmp_path / "outputs").read_text()


def test_comments_that_do_not_count(hosted):
    hosted.push(NEEDS_REVIEW)
    accept(hosted, "writer")
    accept(hosted, "stranger")
    accept(hosted, created_at="then", updated_at="later")
    hosted.comment("reviewer", f"tiergate accept {hosted.tip[:7]}")
    result = hosted.check()
    assert result.status == 1
    for told in ("`writer` is an author", "`stranger` ", "was edited", "whole id"):
        assert told in notes(result)
    own = hosted.check(TIERGATE_SELF_ACCEPT="true")
    assert own.status == 0 and "`writer`, who is an author of the change" in notes(own)


@only_on_github
def test_an_approval_counts_while_it_stands_and_is_a_persons(hosted):
    hosted.push(NEEDS_REVIEW)
    hosted.review("helper[bot]", "APPROVED", "Bot")
    accept(hosted, performed_via_github_app={"slug": "agent"})
    hosted.review("reviewer", "APPROVED")
    hosted.review("reviewer", "CHANGES_REQUESTED")
    assert hosted.check().status == 1
    hosted.review("reviewer", "APPROVED")
    hosted.review("reviewer", "COMMENTED")
    assert hosted.check().status == 0
    assert hosted.check(TIERGATE_REVIEWERS="lead").status == 1
    hosted.push(GOOD, by="reviewer")
    assert "`reviewer` is an author" in notes(hosted.check())


@only_on_github
@pytest.mark.parametrize(
    ("files", "message", "status"),
    [
        (GOOD, "change", 0),
        (ANOTHER_FINDING, "change", 1),
        ({".tiergate.yaml": "rules: {R6: off}\n"}, "R9 decides, and hides this", 1),
        ({"shop/broken.py": "def (:\n"}, "change", 1),
        ({}, "Gate-Waive: R6 for later", 1),
    ],
)
def test_a_later_push_voids_it_only_by_adding_a_finding(hosted, files, message, status):
    seen = hosted.push(NEEDS_REVIEW)
    accept(hosted)
    hosted.push(files, message)
    result = hosted.check()
    assert result.status == status
    assert (f"accepted {seen[:7]}, and a later push adds" in notes(result)) == bool(status)


@only_on_gitlab
def test_it_outlives_a_rebase_but_not_the_loss_of_its_commit(hosted):
    hosted.push(NEEDS_REVIEW)
    accept(hosted)
    hosted.repo.git("checkout", "-q", "main")
    hosted.repo.commit(GOOD)
    hosted.repo.git("rebase", "-q", "main", "work")
    assert hosted.check().status == 0
    hosted.comments[0]["body"] = f"tiergate accept {'1' * 40}"
    assert "can no longer be compared" in notes(hosted.check())


@only_on_github
def test_a_reject_cannot_be_accepted_and_a_pass_asks_nothing(hosted):
    hosted.push(GOOD)
    assert (hosted.check().status, hosted.server.asked) == (0, [])
    hosted.push(rejected())
    accept(hosted)
    assert hosted.check().status == 1


def test_an_api_that_refuses_accepts_nothing_and_names_the_fix(hosted):
    hosted.push(NEEDS_REVIEW)
    accept(hosted)
    refused = hosted.check(TIERGATE_TOKEN="another")
    assert refused.status == 1 and re.search("403.*(pull-requests: read|read_api)", notes(refused))
    hosted.server.routes = dict.fromkeys(hosted.server.routes, b"<html>")
    garbled = hosted.check()
    assert garbled.status == 1 and "no answer" in notes(garbled) and TOKEN not in garbled.out


def test_what_was_waived_and_accepted_lasts_through_squashes(hosted):
    hosted.push(rejected(), "Add quotes\n\nGate-Waive: R6 the two will diverge")
    hosted.squash()
    merged_regardless = hosted.check_main()
    assert (merged_regardless.status, merged_regardless.json["decision"]) == (1, "REVIEW")
    accept(hosted)
    hosted.open()
    hosted.push(ANOTHER_FINDING)
    accept(hosted)
    hosted.push(GOOD)
    hosted.squash()
    both = hosted.check_main()
    assert both.status == 0 and "Also landed" in notes(both)
    hosted.repo.commit({"shop/big.py": "def is_big(order):\n    return order.total > 900\n"})
    direct = hosted.check_main()
    assert direct.status == 1 and "only in a pull request" in notes(direct)


@only_on_github
def test_the_merge_queue_knows_its_pull_requests_waivers(hosted):
    hosted.push(rejected(), "Add quotes\n\nGate-Waive: R6 the two will diverge")
    hosted.review("reviewer", "APPROVED")
    hosted.squash()
    group = {"base_sha": hosted.main, "head_ref": f"gh-readonly-queue/main/pr-1-{hosted.main}"}
    result = hosted.event("merge_group", "main", {"merge_group": group})
    assert (result.status, result.json["reason_codes"]) == (0, ["WAIVER"])


@only_on_github
def test_pull_request_target_fetches_the_commit_that_it_does_not_check_out(hosted):
    hosted.push(rejected())
    hosted.repo.git("checkout", "-q", "main")
    hosted.repo.git("branch", "-qD", "work")
    result = hosted.event("pull_request_target", "main", {"pull_request": hosted.described})
    assert (result.status, result.json["decision"]) == (1, "REJECT")


@only_on_gitlab
def test_a_branch_pipeline_judges_the_whole_branch(hosted):
    """Or a second, harmless push would make the merge request's last pipeline green."""
    first = hosted.push(NEEDS_REVIEW)
    hosted.push(GOOD)
    push = {"CI_COMMIT_BRANCH": "work", "CI_COMMIT_BEFORE_SHA": first}
    assert hosted.pipeline("work", **push).status == 1
    accept(hosted)
    assert hosted.pipeline("work", **push, CI_OPEN_MERGE_REQUESTS="org/shop!1").status == 0
