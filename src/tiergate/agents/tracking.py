"""Which commits a session made. HEAD's reflog says what was written here, and the events when."""

import contextlib
import re
import time
from datetime import datetime
from itertools import takewhile

from tiergate.agents.events import HookEvent
from tiergate.agents.memory import DAY_SECONDS, MemoryFile, SessionMemory
from tiergate.agents.protocols import PROTOCOLS, Moment
from tiergate.config.model import CONFIG_FILE
from tiergate.git import reflog, sources
from tiergate.git.change import Change
from tiergate.git.commits import head_commit, read_commit
from tiergate.git.reflog import OwnCommit, ReflogEntry
from tiergate.git.repository import Repository
from tiergate.languages import language_of

_ANY_SESSION = "latest event"
_GUESSED_SESSION_SECONDS = 2 * 60 * 60
_TRANSCRIPT_BYTES_READ = 64 * 1024
_FIRST_TIME = re.compile(rb'"(?:timestamp|startTime)":\s*"([^"]+)"')
_GATE_FILES = {CONFIG_FILE, *(protocol.settings_file for protocol in PROTOCOLS.values())}


def memory_file(repository: Repository, event: HookEvent) -> MemoryFile:
    return MemoryFile(repository, f"{event.host.name}:{event.session}")


def catch_up(repository: Repository, event: HookEvent) -> SessionMemory:
    """Return the session's memory, with the commits that were made since its last event."""
    entries = reflog.read_reflog(repository)
    memory = memory_file(repository, event).load()
    begins = event.moment in (Moment.START, Moment.PROMPT)
    if memory and memory.is_persons_turn and time.time() - memory.updated > DAY_SECONDS:
        memory = None  # what it did that long ago has been judged and reported
    if memory is None:
        memory = SessionMemory(times_sent_back=event.times_sent_back, is_persons_turn=begins)
        if begins:
            memory.found_uncommitted = changed_blobs(sources.worktree(repository))
        else:
            memory.own_commits = _commits_before_first_event(repository, event, entries)
    else:
        by_session = not (begins and memory.is_persons_turn)
        memory.own_commits = _commits_since(repository, memory, entries, by_session)
    if event.moment is not Moment.START:
        memory.is_persons_turn = False
    head = head_commit(repository)
    memory.reflog_mark, memory.head = reflog.mark_of(entries), head.sha if head else ""
    return memory


def mark_as_seen(repository: Repository, reflog_mark: str | None = None) -> None:
    """Note that the commits so far belong to no session that has yet to send its first event."""
    mark = reflog.mark_of(reflog.read_reflog(repository)) if reflog_mark is None else reflog_mark
    MemoryFile(repository, _ANY_SESSION).save(SessionMemory(reflog_mark=mark))


def changed_blobs(change: Change) -> dict[str, str | None]:
    paths = (path for file in change.files for path in (file.old_path, file.new_path) if path)
    return {path: change.after.blob_id(path) for path in paths}


def _commits_since(
    repository: Repository, memory: SessionMemory, entries: list[ReflogEntry], by_session: bool
) -> dict[str, OwnCommit]:
    added = reflog.entries_after(entries, memory.reflog_mark) if entries else None
    if added is not None:
        return reflog.with_commits_made(memory.own_commits, reversed(added), by_session=by_session)
    # The reflog is switched off, or was cleared.
    gained = reflog.unpublished_commits(repository, memory.head) if by_session else {}
    return memory.own_commits | gained


def _commits_before_first_event(
    repository: Repository, event: HookEvent, entries: list[ReflogEntry]
) -> dict[str, OwnCommit]:
    """No event marked the start of this session. Its transcript may tell it; if not, guess."""
    started = _start_of_transcript(event.transcript)
    if started is not None:
        since = max(started, time.time() - DAY_SECONDS)
    else:
        since = time.time() - _GUESSED_SESSION_SECONDS
    seen = MemoryFile(repository, _ANY_SESSION).load()
    unseen = reflog.entries_after(entries, seen.reflog_mark) if seen else None
    recent = takewhile(
        lambda entry: entry.time >= since and not _sets_up_the_gate(repository, entry),
        entries if unseen is None else unseen,
    )
    own = reflog.with_commits_made({}, reversed(list(recent)))
    if own and started is None and unseen is None:
        unpublished = reflog.unpublished_commits(repository)
        return {sha: commit for sha, commit in own.items() if sha in unpublished}
    return own


def _start_of_transcript(path: str) -> int | None:
    with contextlib.suppress(OSError, ValueError), open(path, "rb") as file:
        if found := _FIRST_TIME.search(file.read(_TRANSCRIPT_BYTES_READ)):
            return int(datetime.fromisoformat(found[1].decode()).timestamp())
    return None


def _sets_up_the_gate(repository: Repository, entry: ReflogEntry) -> bool:
    """Whether this is the first commit, or one that adds the gate's files and changes no code."""
    if entry.action != "commit":
        return entry.action == "commit (initial)"
    commit = read_commit(repository, entry.sha)
    if not commit.parents:
        return True
    records = repository.records_between(commit.parents[0], commit.tree)
    adds_gate = any(not record.old and record.new_path in _GATE_FILES for record in records)
    return adds_gate and not any(language_of(record.new_path) for record in records)
