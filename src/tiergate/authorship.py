"""Telling coding agents apart: by the marks that they leave in commits, and in the environment."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from tiergate.config.agents import KNOWN_AGENTS, AgentMarks
from tiergate.config.model import Config
from tiergate.git.commits import CommitInfo, stream_log
from tiergate.git.repository import Repository

AGENT_VARIABLE = "TIERGATE_AGENT"
NO_AGENT = "none"
_CO_AUTHOR = r"^[ \t]*co-authored-by:[ \t]*(.+)"
_PEOPLE_REMEMBERED = 4096
_MERGED_COMMITS_READ = 200
_ANY_LINE = re.IGNORECASE | re.MULTILINE


def marks_by_agent(config: Config) -> Mapping[str, AgentMarks]:
    """The config's agents come first, and replace a known one of the same name."""
    known = {name: marks for name, marks in KNOWN_AGENTS.items() if name not in config.agents}
    return {**config.agents, **known}


def running_agent(config: Config) -> str | None:
    """Name the agent that started this process, if the environment says so."""
    detected = (
        name
        for name, marks in marks_by_agent(config).items()
        if any(os.environ.get(variable, "") not in ("", "0") for variable in marks.environment)
    )
    return os.environ.get(AGENT_VARIABLE) or next(detected, None)


class Attribution:
    """Names the agent of each commit."""

    def __init__(self, config: Config) -> None:
        self._agents = marks_by_agent(config)
        self._agent_called = lru_cache(_PEOPLE_REMEMBERED)(self._find_by_name)

    def of(self, author: str, message: str) -> str:
        """Go by the author (`Name <email>`), the most frequent co-author, and then the message."""
        if name := self._agent_called(author):
            return name
        co_authors = map(self._agent_called, re.findall(_CO_AUTHOR, message, _ANY_LINE))
        for name, _ in Counter(filter(None, co_authors)).most_common(1):
            return name
        for name, marks in self._agents.items():
            if any(re.search(mark, message, _ANY_LINE) for mark in marks.messages):
                return name
        return NO_AGENT

    def of_commits(self, repository: Repository, commits: Sequence[CommitInfo]) -> Iterator[str]:
        """Name the agent of each of a row of first-parent commits, newest first."""
        row = ("--first-parent", f"-n{len(commits)}", commits[0].sha)
        for commit, agent in zip(commits, list(self._in_log(repository, *row)), strict=True):
            is_unmarked_merge = agent == NO_AGENT and len(commit.parents) > 1
            yield self._of_merge(repository, commit) if is_unmarked_merge else agent

    def _of_merge(self, repository: Repository, merge: CommitInfo) -> str:
        """It belongs to an agent that wrote half or more of what it brings."""
        flags = ("--topo-order", "--ignore-missing", f"-n{_MERGED_COMMITS_READ}")
        _, *brought = self._in_log(repository, *flags, merge.sha, f"^{merge.parents[0]}")
        by_agents = Counter(name for name in brought if name != NO_AGENT).most_common(1)
        return next((name for name, count in by_agents if 2 * count >= len(brought)), NO_AGENT)

    def _in_log(self, repository: Repository, *arguments: str) -> Iterator[str]:
        rows = stream_log(repository, ("%aN <%aE>", "%B"), *arguments)
        return (self.of(author, message) for _, author, message in rows)

    def _find_by_name(self, person: str) -> str | None:
        for name, marks in self._agents.items():
            if any(re.search(mark, person, re.IGNORECASE) for mark in marks.authors):
                return name
        return None
