"""A replay's verdicts for each coding agent."""

from collections import Counter, defaultdict

from tiergate.authorship import NO_AGENT
from tiergate.model import Decision, Effect, Replay, ReplayedCommit
from tiergate.report.replay.summary import share
from tiergate.report.wording import percent

HEADER = ("Agent", "Commits", "Touching code", *Decision, "REJECT rate", "Most violated")
_RULES_NAMED = 3


def totals(replay: Replay) -> dict[str, dict[str, int]]:
    """Count all of each agent's commits, and their decisions."""
    return {agent: _totals(commits) for agent, commits in _by_agent(replay).items()}


def rows(replay: Replay) -> list[tuple[object, ...]]:
    """Return a row for each agent, or none if no commit bears an agent's mark."""
    groups = _by_agent(replay)
    return [] if groups.keys() <= {NO_AGENT} else [_row(*group) for group in groups.items()]


def _by_agent(replay: Replay) -> dict[str, list[ReplayedCommit]]:
    groups = defaultdict(list)
    for commit in replay.commits:
        groups[commit.agent].append(commit)
    order = sorted(groups, key=lambda agent: (agent == NO_AGENT, -len(groups[agent]), agent))
    return {agent: groups[agent] for agent in order}


def _totals(commits: list[ReplayedCommit]) -> dict[str, int]:
    counts = Counter(commit.verdict.decision for commit in commits if commit.verdict)
    return {"commits": len(commits), **{str(decision): counts[decision] for decision in Decision}}


def _row(agent: str, commits: list[ReplayedCommit]) -> tuple[object, ...]:
    touching = [c.verdict for c in commits if c.verdict and c.verdict.touches_code]
    rejected = sum(verdict.decision is Decision.REJECT for verdict in touching)
    violated = Counter(
        code
        for verdict in touching
        for code in sorted({f.code for f in verdict.findings if f.effect is Effect.VIOLATED})
    )
    count, *decisions = _totals(commits).values()
    rules = ", ".join(f"{code} ({times})" for code, times in violated.most_common(_RULES_NAMED))
    return agent, count, len(touching), *decisions, percent(share(rejected, len(touching))), rules
