"""Reading objects through one long-lived `git cat-file --batch`."""

import contextlib
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

from tiergate.errors import MissingObjectError, UnreadableError
from tiergate.git.process import Git, encode_path

# This many ids fit the smallest pipe, so asking never blocks while git waits to be read.
WINDOW = 60


class GitObject(NamedTuple):
    id: str
    content: bytes


class TreeEntry(NamedTuple):
    """What a tree or the index holds under one name."""

    mode: str
    id: str

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")

    @property
    def is_folder(self) -> bool:
        return self.mode == FOLDER_MODE


FILE_MODE = "100644"
FOLDER_MODE = "40000"
LINK_MODE = "120000"
SUBMODULE_MODE = "160000"


def serialise(kind: str, content: bytes) -> bytes:
    return b"%s %d\0%s" % (kind.encode(), len(content), content)


def object_id(object_format: str, kind: str, content: bytes) -> str:
    import hashlib

    return hashlib.new(object_format, serialise(kind, content), usedforsecurity=False).hexdigest()


def parse_tree(tree: GitObject) -> dict[str, TreeEntry]:
    content, id_bytes = tree.content, len(tree.id) // 2
    entries = {}
    start = 0
    while (end := content.find(b"\0", start)) > 0:
        mode, _, name = content[start:end].decode("utf-8", "surrogateescape").partition(" ")
        start = end + 1 + id_bytes
        entries[name] = TreeEntry(mode.lstrip("0"), content[end + 1 : start].hex())
    return entries


def too_large(size: int, limit: int) -> UnreadableError:
    return UnreadableError(f"{size:,} bytes is over the limit of {limit:,}")


class ObjectReader:
    def __init__(self, git: Git) -> None:
        self._git = git
        self._process: subprocess.Popen[bytes] | None = None

    def read(self, names: Sequence[str], limit: int) -> list[GitObject | UnreadableError]:
        """Answer for each of up to WINDOW names. All are asked for before any is awaited."""
        answers: list[GitObject | UnreadableError] = []
        try:
            while len(answers) < len(names):
                self._exchange(names[len(answers) :], limit, answers)
        except BaseException:
            self.close()  # unread answers would be taken for those of the next question
            raise
        return answers

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()

    def _exchange(
        self, names: Sequence[str], limit: int, answers: list[GitObject | UnreadableError]
    ) -> None:
        """Append at least one answer. Ending git is quicker than reading past a huge blob."""
        self._process = self._process or self._git.start(
            "cat-file", "--batch", stderr=subprocess.DEVNULL
        )
        questions, output = self._process.stdin, self._process.stdout
        assert questions and output
        with contextlib.suppress(OSError):  # Git has ended. Windows reports that as EINVAL.
            questions.write(encode_path("\n".join(names) + "\n"))
            questions.flush()
        for name in names:
            header = output.readline().split()
            if header and not header[-1].isdigit():
                answers.append(_missing(name))
                continue
            size = int(header[-1]) if header else 0
            if size <= limit:
                content = output.read(size)
                if output.read(1):
                    answers.append(GitObject(header[0].decode(), content))
                    continue
            answers.append(too_large(size, limit) if size > limit else _missing(name))
            self.close()
            return


def _missing(name: str) -> UnreadableError:
    return MissingObjectError(f"git cannot read object {name}: fetch it, or run `git fsck`")
