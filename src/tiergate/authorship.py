"""Telling coding agents apart: by the marks that they leave in commits, and in the environment."""

import os
import re
from collections import Counter
from collections.abc import Mapping

from tiergate.config.agents import KNOWN_AGENTS, AgentMarks
from tiergate.config.model import Config

AGENT_VARIABLE = "TIERGATE_AGENT"
NO_AGENT = "none"
_CO_AUTHOR = r"^[ \t]*co-authored-by:[ \t]*(.+)"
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


def agent_of(agents: Mapping[str, AgentMarks], author: str, message: str) -> str:
    """Name a commit's agent: its author, else its most frequent co-author, else by its message.

    `author` is `Name <email>`. The answer is NO_AGENT for a commit with no mark.
    """
    if name := _agent_called(agents, author):
        return name
    co_authors = (
        _agent_called(agents, each) for each in re.findall(_CO_AUTHOR, message, _ANY_LINE)
    )
    for name, _ in Counter(filter(None, co_authors)).most_common(1):
        return name
    for name, marks in agents.items():
        if any(re.search(mark, message, _ANY_LINE) for mark in marks.messages):
            return name
    return NO_AGENT


def _agent_called(agents: Mapping[str, AgentMarks], person: str) -> str | None:
    for name, marks in agents.items():
        if any(re.search(mark, person, re.IGNORECASE) for mark in marks.authors):
            return name
    return None
