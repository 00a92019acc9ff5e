"""The totals and rates of a replay."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tiergate.languages import language_of
from tiergate.model import Decision, Effect, Replay, Verdict


@dataclass(frozen=True)
class Totals:
    commits: int
    judged: int
    not_judged: int
    code_touching: int
    decisions: dict[Decision, int]
    code_touching_decisions: dict[Decision, int]
    source_files: int
    unread_source_files: int


@dataclass(frozen=True)
class VerdictRates:
    """Shares of 1, None where there is nothing to divide by."""

    reject: float | None  # of code-touching commits
    review: float | None
    unread: float | None  # of changed source files


@dataclass(frozen=True)
class RuleRates:
    """How many code-touching commits one rule had a part in."""

    title: str
    rejected: int  # it is among the reason codes of a REJECT
    reviewed: int
    violated: int
    improved: int
    reject_rate: float
    review_rate: float


@dataclass(frozen=True)
class Summary:
    totals: Totals
    rates: VerdictRates
    rules: dict[str, RuleRates]  # the rule that rejects most comes first


def summarise(replay: Replay) -> Summary:
    judged = [commit.verdict for commit in replay.commits if commit.verdict]
    touching = [verdict for verdict in judged if verdict.touches_code]
    totals = Totals(
        commits=len(replay.commits),
        judged=len(judged),
        not_judged=len(replay.commits) - len(judged),
        code_touching=len(touching),
        decisions=_decisions(judged),
        code_touching_decisions=_decisions(touching),
        source_files=sum(verdict.source_files for verdict in judged),
        unread_source_files=sum(map(_unread_source_files, judged)),
    )
    rates = VerdictRates(
        reject=share(totals.code_touching_decisions[Decision.REJECT], len(touching)),
        review=share(totals.code_touching_decisions[Decision.REVIEW], len(touching)),
        unread=share(totals.unread_source_files, totals.source_files),
    )
    return Summary(totals, rates, _rules(touching))


def share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _decisions(verdicts: Sequence[Verdict]) -> dict[Decision, int]:
    counts = Counter(verdict.decision for verdict in verdicts)
    return {decision: counts[decision] for decision in Decision}


def _unread_source_files(verdict: Verdict) -> int:
    """Lock files and manifests are skipped at times too, but are no source."""
    code = {file.path for file in verdict.skipped if language_of(file.path)}
    return min(len(code), verdict.source_files)


def _rules(verdicts: Sequence[Verdict]) -> dict[str, RuleRates]:
    commits: Counter[tuple[str, Decision | Effect]] = Counter()
    titles: dict[str, str] = {}
    for verdict in verdicts:
        commits.update((code, verdict.decision) for code in verdict.reason_codes)
        commits.update({(finding.code, finding.effect) for finding in verdict.findings})
        titles.update((code, evidence.name) for code, evidence in verdict.evidence.items())
        titles.update((f.code, f.title) for f in verdict.findings if f.title)
    columns = (Decision.REJECT, Decision.REVIEW, Effect.VIOLATED, Effect.IMPROVED)
    rules = {
        code: RuleRates(
            title=titles.get(code, ""),
            rejected=commits[code, Decision.REJECT],
            reviewed=commits[code, Decision.REVIEW],
            violated=commits[code, Effect.VIOLATED],
            improved=commits[code, Effect.IMPROVED],
            reject_rate=commits[code, Decision.REJECT] / len(verdicts),
            review_rate=commits[code, Decision.REVIEW] / len(verdicts),
        )
        for code in {code for code, column in commits if column in columns}
    }
    order = sorted(rules, key=lambda code: (-rules[code].rejected, -rules[code].reviewed, code))
    return {code: rules[code] for code in order}
