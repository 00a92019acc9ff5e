"""What the hook remembers of a session from one event to the next: a small JSON file for each."""

import contextlib
import hashlib
import json
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

from tiergate.atomic import write_file
from tiergate.git.reflog import OwnCommit
from tiergate.git.repository import Repository

FORMAT_VERSION = 1
DAY_SECONDS = 24 * 60 * 60
_DAYS_KEPT = 7


@dataclass
class SessionMemory:
    updated: float = 0
    # Which work is the session's.
    reflog_mark: str = ""
    head: str = ""
    own_commits: dict[str, OwnCommit] = field(default_factory=dict)
    found_uncommitted: dict[str, str | None] = field(default_factory=dict)  # paths, with blob ids
    is_persons_turn: bool = False
    # The present run of stops, which ends when the agent is let go.
    times_sent_back: int = 0
    rejections: int = 0
    sent_back_for: list[str] = field(default_factory=list)  # each a rule and a path
    was_asked_to_review: bool = False
    # Fingerprints of findings, and digests of reports.
    given_up: list[str] = field(default_factory=list)
    mentioned: list[str] = field(default_factory=list)
    relayed: list[str] = field(default_factory=list)
    last_report: str = ""
    was_rejected: bool = False


class MemoryFile:
    """The memory of one session in one work tree."""

    def __init__(self, repository: Repository, session: str) -> None:
        name = hashlib.sha256(ascii((repository.git_dir, session)).encode()).hexdigest()
        self._path = Path(repository.state_dir, "agents", f"{name}.json")

    def load(self) -> SessionMemory | None:
        """Return None if there is none to read. The session then counts as newly met."""
        try:
            stored = json.loads(self._path.read_bytes())
            if stored.pop("version") != FORMAT_VERSION:
                return None
            memory = SessionMemory(**stored)
            memory.own_commits = {sha: OwnCommit(*own) for sha, own in memory.own_commits.items()}
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            return None
        return memory

    def save(self, memory: SessionMemory) -> bool:
        """Return whether it could be written."""
        memory.updated = time.time()
        content = json.dumps({"version": FORMAT_VERSION, **asdict(memory)}).encode()
        try:
            if not self._path.exists():
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._delete_old()
            write_file(self._path, content)
        except OSError:
            return False
        return True

    def _delete_old(self) -> None:
        for path in self._path.parent.glob("*.json"):
            with contextlib.suppress(FileNotFoundError):  # another hook may be doing the same
                if time.time() - path.stat().st_mtime > _DAYS_KEPT * DAY_SECONDS:
                    path.unlink()
