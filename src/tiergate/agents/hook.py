"""Answering one event, for each project that it is about."""

from pathlib import Path
from typing import NamedTuple

from tiergate.agents import tracking
from tiergate.agents.events import HookEvent
from tiergate.agents.memory import SessionMemory
from tiergate.agents.projects import projects_of
from tiergate.agents.protocols import HookProtocol, Moment, Reply
from tiergate.agents.settings import is_installed
from tiergate.git.repository import Repository


class HookOptions(NamedTuple):
    configured: HookProtocol  # the agent whose settings hold the command
    record_as: str
    asks_for_review: bool = True


def answer(event: HookEvent, options: HookOptions) -> Reply:
    replies = []
    for repository in projects_of(event):
        with repository:
            if not _is_second_copy(repository, event, options.configured):
                replies.append(_answer_for(repository, event, options))
    return Reply(*("\n\n".join(filter(None, texts)) for texts in zip(*replies, strict=True)))


def _is_second_copy(repository: Repository, event: HookEvent, configured: HookProtocol) -> bool:
    """Whether the agent runs its own hook for this event, beside the one that it borrowed."""
    if event.host is configured or event.moment is None:
        return False
    return is_installed(Path(repository.root), event.host, event.moment)


def _answer_for(repository: Repository, event: HookEvent, options: HookOptions) -> Reply:
    memory = tracking.catch_up(repository, event)
    can_remember = tracking.memory_file(repository, event).save(memory)
    tracking.mark_as_seen(repository, memory.reflog_mark)
    if event.moment in (Moment.START, Moment.PROMPT):
        return Reply()
    reply = _judge(repository, event, options, memory, can_remember)
    tracking.memory_file(repository, event).save(memory)
    return reply


def _judge(
    repository: Repository,
    event: HookEvent,
    options: HookOptions,
    memory: SessionMemory,
    can_remember: bool,
) -> Reply:
    from tiergate.agents import (
        feedback,  # the person waits for a prompt's hook, which needs no gate
    )

    if event.moment is Moment.EDIT:
        return feedback.after_edit(repository, memory)
    return feedback.at_stop(
        repository,
        event,
        memory,
        record_as=options.record_as,
        asks_for_review=options.asks_for_review,
        can_remember=can_remember,
    )
