"""Running git in a way that the user's settings cannot bend."""

import subprocess
import threading
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tiergate.errors import GitError
from tiergate.limits import MAX_SOURCE_BYTES

_SETTINGS = (
    "core.fsmonitor=",  # may name a program to run
    f"core.bigFileThreshold={MAX_SOURCE_BYTES}",  # larger blobs are streamed, and not diffed
)
_FIXED = {"GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0", "GIT_FLUSH": "1", "LC_ALL": "C"}
_DROPPED = (
    "GIT_DIFF_OPTS",
    "GIT_EXTERNAL_DIFF",
    "GIT_GLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
)
_CHUNK_BYTES = 1024 * 1024
_QUOTED_BYTES = 1000


def decode_path(raw: bytes) -> str:
    """Decode the same way in every locale, keeping bytes that are no UTF-8."""
    return raw.decode("utf-8", "surrogateescape")


def encode_path(path: str) -> bytes:
    return path.encode("utf-8", "surrogateescape")


def quote_path(path: str) -> str:
    """Quote a path in the C style that git's input formats take."""
    return '"{}"'.format("".join(f"\\{byte:03o}" for byte in encode_path(path)))


class Git(NamedTuple):
    """The git program, with the folder and the environment that it runs in."""

    folder: str
    environ: Mapping[str, str]

    def with_variables(self, **variables: str) -> "Git":
        return Git(self.folder, {**self.environ, **variables})

    def start(self, *args: str, stderr: int = subprocess.PIPE) -> "subprocess.Popen[bytes]":
        settings = [word for setting in _SETTINGS for word in ("-c", setting)]
        environ = {name: value for name, value in self.environ.items() if name not in _DROPPED}
        try:
            return subprocess.Popen(
                ["git", *settings, *args],
                cwd=self.folder,
                env=environ | _FIXED,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
            )
        except OSError as error:
            raise GitError(f"cannot run git ({error}). Install git and put it on PATH.") from error

    def run(self, *args: str, stdin: bytes | None = None, ok: tuple[int, ...] = (0,)) -> bytes:
        with self.start(*args) as process:
            output, complaint = process.communicate(stdin)
        if process.returncode not in ok:
            raise _failure(args, complaint, process.returncode)
        return output

    def stream(self, *args: str) -> Iterator[bytes]:
        """Yield output in chunks, for commands whose output has no bound."""
        with self.start(*args) as process:
            assert process.stdout and process.stderr
            # Unread, a flood of warnings would fill its pipe and stall git.
            complaints: list[bytes] = []
            listener = threading.Thread(
                target=complaints.extend, args=[process.stderr], daemon=True
            )
            listener.start()
            try:
                while chunk := process.stdout.read(_CHUNK_BYTES):
                    yield chunk
            except BaseException:
                process.kill()
                raise
            finally:
                listener.join()
        if process.returncode:
            raise _failure(args, b"".join(complaints), process.returncode)


def _failure(args: tuple[str, ...], complaint: bytes, status: int) -> GitError:
    reason = " ".join(decode_path(complaint[-_QUOTED_BYTES:]).split()).removeprefix("fatal: ")
    return GitError(f"git {args[0]} failed: {reason or f'exit status {status}'}")
