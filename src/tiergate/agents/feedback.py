"""Judging the session's work after an edit and at a stop."""

from tiergate.agents.events import HookEvent
from tiergate.agents.judging import JudgedWork, judge_work
from tiergate.agents.memory import SessionMemory
from tiergate.agents.protocols import Reply
from tiergate.agents.stopping import StopPolicy, answer_stop, end_run, finding_lines
from tiergate.git import sources
from tiergate.git.change import Change
from tiergate.git.own_work import left_on_other_branches, with_own_commits
from tiergate.git.repository import Repository
from tiergate.iterations.auto import record
from tiergate.model import Decision

_AFTER_EDIT = (
    "tiergate finds this in the session's work so far. If your next edits settle it, carry on; "
    "otherwise mend it before you finish."
)


def after_edit(repository: Repository, memory: SessionMemory) -> Reply:
    """Mention each finding once. Those on the whole change, such as missing tests, can wait."""
    change = with_own_commits(sources.worktree(repository), memory.own_commits)
    if not change.files:
        return Reply()
    work = judge_work(change, memory)
    fresh = [f for f in work.concerns if f.path and f.fingerprint not in memory.mentioned]
    memory.mentioned += [finding.fingerprint for finding in fresh]
    return Reply(f"{_AFTER_EDIT}\n\n{finding_lines(work.verdict, fresh)}" if fresh else "")


def at_stop(
    repository: Repository,
    event: HookEvent,
    memory: SessionMemory,
    *,
    record_as: str,
    asks_for_review: bool,
    can_remember: bool,
) -> Reply:
    uncommitted = sources.worktree(repository)
    change = with_own_commits(uncommitted, memory.own_commits)
    elsewhere = left_on_other_branches(repository, memory.own_commits)
    if not change.files and not elsewhere:
        end_run(memory)
        return Reply()
    here = judge_work(change, memory, uncommitted)
    if event.can_edit and here.is_own:
        here = _recorded(here, uncommitted, memory, record_as)
    # With no record of the tries there is no breaker, so the agent is sent back once in a turn.
    has_breaker = can_remember and here.config.iterations.record
    was_sent_back = event.times_sent_back or memory.times_sent_back
    policy = StopPolicy(
        may_send_back=event.can_edit and (has_breaker or not was_sent_back),
        asks_for_review=asks_for_review,
        must_relay=not event.host.has_system_messages,
    )
    return answer_stop([here, *(judge_work(each, memory) for each in elsewhere)], memory, policy)


def _recorded(
    work: JudgedWork, uncommitted: Change, memory: SessionMemory, agent: str
) -> JudgedWork:
    """Record a try. Commits are part of it only while they hold a fault, or as its fix."""
    is_rejected = work.verdict.decision is Decision.REJECT
    tried = work.change if is_rejected or memory.was_rejected else uncommitted
    memory.was_rejected = is_rejected
    is_given_up = all(fault.fingerprint in memory.given_up for fault in work.faults)
    if is_rejected and is_given_up:
        return work
    # Coming back with nothing changed is a try too.
    is_retry = bool(memory.rejections)
    verdict = record(tried, work.config, work.verdict, agent=agent, count_repeats=is_retry)
    return work._replace(verdict=verdict)
