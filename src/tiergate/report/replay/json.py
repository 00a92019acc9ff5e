"""A replay for scripts, whole. schemas/replay.schema.json describes it."""

from dataclasses import asdict

from tiergate import __version__
from tiergate.model import Replay, ReplayedCommit
from tiergate.report.escape import json_document
from tiergate.report.replay import agents
from tiergate.report.replay.advice import advise
from tiergate.report.replay.summary import summarise

SCHEMA_VERSION = 1


def render(replay: Replay) -> str:
    return json_document(
        {
            "schema_version": SCHEMA_VERSION,
            "tiergate_version": __version__,
            "ref": replay.ref,
            "profile": replay.profile,
            **asdict(summarise(replay)),
            "advice": asdict(advise(replay)),
            "agents": agents.totals(replay),
            "commits": [_commit(commit) for commit in replay.commits],
        }
    )


def _commit(commit: ReplayedCommit) -> dict[str, object]:
    verdict = commit.verdict
    return {
        "sha": commit.sha,
        "subject": commit.subject,
        "author": commit.author,
        "agent": commit.agent,
        "date": commit.date,
        "decision": verdict.decision if verdict else None,
        "reason_codes": verdict.reason_codes if verdict else [],
        "touches_code": verdict.touches_code if verdict else False,
        "metrics": verdict.metrics if verdict else None,
        "findings": verdict.findings if verdict else [],
        "skipped": verdict.skipped if verdict else [],
        "not_judged": verdict.not_judged if verdict else [],
        "error": commit.error or None,
    }
