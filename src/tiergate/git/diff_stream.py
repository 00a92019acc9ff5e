"""One `git diff-tree --stdin` that answers for commit after commit."""

import contextlib
import os
import subprocess
import sys
from collections import deque
from collections.abc import Iterable

from tiergate.git.repository import Repository
from tiergate.limits import MAX_COMMIT_DIFF_BYTES

_END = b"end of commit\n"  # git echoes a line that names no commit, and no patch has this one
_CHUNK_BYTES = 64 * 1024
_PIPE_BYTES = 1024 * 1024
# This many questions always fit in the pipe, which is 4 KB on Windows, so writing never blocks.
_MOST_AHEAD = 48 if sys.platform == "win32" else 128


class DiffStream:
    """The process starts at the first question."""

    def __init__(self, repository: Repository, *flags: str) -> None:
        # No protocol is allowed, so a partial clone cannot start fetching.
        self._git = repository.git.with_variables(GIT_NO_LAZY_FETCH="1", GIT_ALLOW_PROTOCOL="")
        self._command = ("diff-tree", "--stdin", "--no-commit-id", *flags)
        self._process: subprocess.Popen[bytes] | None = None
        self._expected: deque[str] = deque()
        self._asked: deque[str] = deque()
        self._unread = bytearray()

    def expect(self, shas: Iterable[str]) -> None:
        """Name the next questions, in order, so that git works on them while we read."""
        self._expected = deque(shas)

    def ask(self, sha: str) -> bytes | None:
        """Return git's answer, cut off soon after the limit, or None if git gave up."""
        if self._expected and self._expected[0] == sha:
            self._expected.popleft()
        if sha not in self._asked:
            self._send([sha])
        if self._expected and len(self._asked) <= _MOST_AHEAD // 2:
            ahead = min(len(self._expected), _MOST_AHEAD // 2)
            self._send([self._expected.popleft() for _ in range(ahead)])
        while self._asked:
            answered, answer = self._asked.popleft(), self._next_answer()
            if answered == sha:
                return answer
        return self.ask(sha)  # the process ended on an earlier question

    def close(self) -> None:
        if self._process:
            with self._process as process:
                process.kill()
        self._process = None
        self._asked.clear()
        self._unread.clear()

    def _start(self) -> "subprocess.Popen[bytes]":
        process = self._git.start(*self._command, stderr=subprocess.DEVNULL)
        if sys.platform == "linux" and process.stdout:
            import fcntl

            with contextlib.suppress(OSError):  # a wider pipe only lets git get further ahead
                fcntl.fcntl(process.stdout, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        return process

    def _send(self, shas: list[str]) -> None:
        self._process = self._process or self._start()
        assert self._process.stdin
        self._asked += shas
        with contextlib.suppress(OSError):  # reading will find that it has ended
            os.write(
                self._process.stdin.fileno(), b"".join(b"%s\n%s" % (s.encode(), _END) for s in shas)
            )

    def _next_answer(self) -> bytes | None:
        assert self._process and self._process.stdout
        unread, start = self._unread, 0
        while len(unread) <= MAX_COMMIT_DIFF_BYTES:
            end = unread.find(_END, start)
            if end == 0 or (end > 0 and unread[end - 1] in b"\0\n"):
                answer = bytes(unread[:end])
                del unread[: end + len(_END)]
                return answer
            if end > 0:
                start = end + 1
            elif chunk := os.read(self._process.stdout.fileno(), _CHUNK_BYTES):
                start = max(0, len(unread) - len(_END))
                unread += chunk
            else:
                break
        too_long = bytes(unread) if len(unread) > MAX_COMMIT_DIFF_BYTES else None
        self.close()
        return too_long
