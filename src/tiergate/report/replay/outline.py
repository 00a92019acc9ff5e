"""What a report says about a replay, and in what order. Nothing here is escaped yet."""

from typing import NamedTuple

from tiergate.limits import MAX_SHOWN_FINDINGS, MAX_SHOWN_FINDINGS_PER_COMMIT
from tiergate.model import Decision, Replay, ReplayedCommit
from tiergate.report.replay.advice import AdoptionAdvice
from tiergate.report.replay.summary import Summary, share
from tiergate.report.style import DECISION_TONES, Tone
from tiergate.report.verdict import outline as verdict_outline
from tiergate.report.verdict.outline import Detail, ShownFinding
from tiergate.report.wording import counted, left_out, percent, some_of_each

NOT_JUDGED = "NOT JUDGED"
CAUSES = "What causes the rejections"
HOW_TO_TRY = (
    "Add a setting to a copy of .tiergate.yaml, and try it with `tiergate replay --config FILE`."
)
DECISION_HEADER = ("Verdict", "All commits", "Touching code", "Rate")
RULE_HEADER = ("Rule", "REJECT", "Rate", "REVIEW", "Rate", "Violated", "Improved")
CAUSE_HEADER = ("Rule", "Folder", "Rejects", "Would turn")
_OUTCOME_ORDER = (Decision.REJECT, NOT_JUDGED, Decision.REVIEW)


class ShownCommit(NamedTuple):
    """A commit that did not pass, and why."""

    commit: ReplayedCommit
    outcome: str
    tone: Tone
    codes: str
    entries: list[ShownFinding]
    remarks: list[Detail]


def subject(replay: Replay, summary: Summary) -> str:
    totals = summary.totals
    parts = [counted(totals.commits, "commit"), f"{totals.code_touching:,} touching code"]
    if totals.not_judged:
        parts.append(f"{totals.not_judged:,} not judged")
    return ", ".join([*parts, f"{replay.profile} profile"])


def unread(summary: Summary) -> str:
    totals = summary.totals
    files = counted(totals.source_files, "changed source file")
    return f"{totals.unread_source_files:,} of {files}"


def decision_rows(summary: Summary) -> list[tuple[object, ...]]:
    totals = summary.totals
    return [
        (decision, totals.decisions[decision], count, percent(share(count, totals.code_touching)))
        for decision, count in totals.code_touching_decisions.items()
    ]


def rule_rows(summary: Summary) -> list[tuple[object, ...]]:
    return [
        (
            f"{code} {rule.title}".rstrip(),
            *(rule.rejected, percent(rule.reject_rate)),
            *(rule.reviewed, percent(rule.review_rate)),
            *(rule.violated, rule.improved),
        )
        for code, rule in summary.rules.items()
    ]


def cause_rows(advice: AdoptionAdvice) -> list[tuple[object, ...]]:
    return [
        (f"{cause.code} {cause.title}", _where(cause.folder), cause.rejected, cause.turned)
        for cause in advice.causes
    ]


def remedies(advice: AdoptionAdvice) -> list[tuple[str, list[str]]]:
    """Return each setting worth trying: a sentence on what it would do, and its lines."""
    if not advice.causes:
        return []
    first, total = advice.causes[0], counted(advice.rejected, "rejected commit")
    where = f"in {first.folder}/" if first.folder else "everywhere"
    offers = []
    if first.turned:
        effect = f"would turn {first.turned:,} of {total} to REVIEW"
        offers.append((f"Lowering {first.code} {where} {effect}:", first.config))
    if advice.turned > first.turned:
        effect = f"would turn {advice.turned:,} of {total} to REVIEW"
        offers.append((f"These settings together {effect}:", advice.config))
    return [(sentence, config.splitlines()) for sentence, config in offers]


def _where(folder: str) -> str:
    return f"{folder}/" if folder else "(any)"


def outcome(commit: ReplayedCommit) -> str:
    return commit.verdict.decision if commit.verdict else NOT_JUDGED


def tone(commit: ReplayedCommit) -> Tone:
    return DECISION_TONES[commit.verdict.decision] if commit.verdict else "info"


def day(commit: ReplayedCommit) -> str:
    return commit.date.partition("T")[0]


def cases(replay: Replay, limit: int = MAX_SHOWN_FINDINGS) -> tuple[list[ShownCommit], int]:
    """Return up to `limit` commits that did not pass, gravest first, and a count of the rest."""
    commits = [commit for commit in replay.commits if outcome(commit) != Decision.PASS]
    commits.sort(key=lambda commit: _OUTCOME_ORDER.index(outcome(commit)))
    shown = some_of_each(commits, limit, outcome)
    return [_case(commit) for commit in shown], len(commits) - len(shown)


def _case(commit: ReplayedCommit) -> ShownCommit:
    verdict = commit.verdict
    if verdict is None:
        return ShownCommit(
            commit, NOT_JUDGED, tone(commit), "", [], [Detail("Error", commit.error)]
        )
    concerns = [
        f for f in verdict_outline.ordered(verdict) if verdict_outline.is_concern(f, verdict)
    ]
    entries = verdict_outline.entries(verdict, concerns, MAX_SHOWN_FINDINGS_PER_COMMIT)
    remarks = []
    if rest := len(concerns) - len(entries):
        remarks.append(Detail("Note", left_out(rest, "finding")))
    if not concerns:
        figures = [*map(" ".join, verdict_outline.metrics(verdict))]
        remarks.append(Detail("Change", ", ".join(figures)))
    remarks += verdict_outline.remarks(verdict, MAX_SHOWN_FINDINGS_PER_COMMIT)
    codes = " ".join(verdict.reason_codes)
    return ShownCommit(commit, verdict.decision, tone(commit), codes, entries, remarks)
