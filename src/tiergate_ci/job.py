"""Judges the job's change, and lets a REVIEW pass once a person has accepted it."""

import argparse
import os
from collections.abc import Mapping

from tiergate.cli import check
from tiergate.cli.change_verdict import judge_change
from tiergate.cli.judging import exit_status
from tiergate.cli.output import emit
from tiergate.errors import GitError
from tiergate.git.change import Change
from tiergate.git.repository import Repository
from tiergate.git.select import select
from tiergate.model import Decision, Supplied, Verdict
from tiergate.report.verdict import render
from tiergate_ci.github import GitHub
from tiergate_ci.gitlab import GitLab
from tiergate_ci.platforms import Platform
from tiergate_ci.rest import PlatformError
from tiergate_ci.settling import Outcome, Settler, fetch


def run(arguments: argparse.Namespace) -> int:
    supplied, platform = check.supplied_evidence(arguments), _platform(os.environ)

    def judge(change: Change, evidence: Supplied) -> Verdict:
        return judge_change(change, evidence, arguments)

    with Repository.discover() as repository:
        change = _change(repository, platform, arguments)
        if change.is_empty:
            return check.nothing_to_judge([change], arguments)
        verdict = judge(change, supplied)
        outcomes = [Outcome(verdict)]
        if platform and exit_status(arguments, [verdict]):
            settler = Settler(repository, platform, judge, supplied, arguments.fail_on == "review")
            try:
                outcomes = settler.outcomes(change, verdict)
            except (PlatformError, GitError) as error:
                note = f"What was accepted or waived in the pull request is unknown: {error}"
                outcomes = [Outcome(verdict).with_notes(note)]
    gravest = _gravest(outcomes)
    emit(arguments, lambda format, colour: render(gravest.verdict, format, colour))
    _write_step_outputs(gravest)
    return exit_status(arguments, [each.verdict for each in outcomes if not each.accepted_by])


def _platform(environ: Mapping[str, str]) -> Platform | None:
    if environ.get("GITHUB_API_URL"):
        return GitHub(environ)
    return GitLab(environ) if environ.get("CI_API_V4_URL") else None


def _change(
    repository: Repository, platform: Platform | None, arguments: argparse.Namespace
) -> Change:
    is_base_checked_out = os.environ.get("GITHUB_EVENT_NAME") == "pull_request_target"
    if platform and is_base_checked_out and (request := platform.pull_request()):
        fetch(repository, platform, request.tip)
    return select(
        repository,
        base=arguments.base,
        head=arguments.head,
        commit=arguments.commit,
        ci=arguments.ci,
        environ=platform.variables() if platform else os.environ,
    )


def _gravest(outcomes: list[Outcome]) -> Outcome:
    order = list(Decision)
    gravest = max(outcomes, key=lambda o: (order.index(o.verdict.decision), not o.accepted_by))
    others = (
        f"Also landed: {each.verdict.label}, {each.verdict.decision}"
        + (f", accepted by `{'`, `'.join(each.accepted_by)}`." if each.accepted_by else ".")
        for each in outcomes
        if each is not gravest
    )
    return gravest.with_notes(*others)


def _write_step_outputs(outcome: Outcome) -> None:
    outputs = {
        "decision": [outcome.verdict.decision],
        "reason-codes": outcome.verdict.reason_codes,
        "accepted-by": outcome.accepted_by,
    }
    if path := os.environ.get("GITHUB_OUTPUT"):
        with open(path, "a", encoding="utf-8") as file:
            file.writelines(f"{name}={' '.join(words)}\n" for name, words in outputs.items())
