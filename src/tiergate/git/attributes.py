"""Asks git for the attributes that one side's `.gitattributes` files give to a path."""

import contextlib
import io
import os
import subprocess
import tempfile
from collections.abc import Mapping

from tiergate.errors import GitError
from tiergate.git.process import Git, decode_path, encode_path

_NAMES = ("linguist-vendored", "linguist-generated", "linguist-documentation")
_FIELDS = 3  # Git answers with the path, the name and the value.
_OPEN_CHECKERS = 2  # one for each side of a change

AttributeFiles = Mapping[str, bytes]  # the file in each folder above a path; empty if it has none


class AttributeReader:
    """Keeps git running, since paths are asked for one at a time."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._checkers: list[_Checker] = []

    def of(self, path: str, files: AttributeFiles) -> dict[str, str]:
        """Map each of Linguist's attributes to "set", "unset", "unspecified" or its value."""
        checker = next((each for each in self._checkers if each.agrees_with(files)), None)
        if checker is None:
            if len(self._checkers) == _OPEN_CHECKERS:
                self._checkers.pop(0).close()
            self._checkers.append(checker := _Checker(self._git))
        return checker.ask(path, files)

    def close(self) -> None:
        while self._checkers:
            self._checkers.pop().close()


class _Checker:
    """A `git check-attr` in a scratch repository that holds nothing but attribute files.

    Git before 2.40 cannot read attributes from a tree. In the real repository it would also read
    `info/attributes` and the user's own file, and two clones could then give different verdicts.
    """

    def __init__(self, git: Git) -> None:
        self._written: dict[str, bytes] = {}
        self._scratch = tempfile.TemporaryDirectory(prefix="tiergate-", ignore_cleanup_errors=True)
        self._git = git
        self._process: subprocess.Popen[bytes] | None = None

    def agrees_with(self, files: AttributeFiles) -> bool:
        return all(self._written.get(folder, text) == text for folder, text in files.items())

    def ask(self, path: str, files: AttributeFiles) -> dict[str, str]:
        """Git reads a folder's file when a path first enters it, so each is written just before."""
        try:
            for folder in files.keys() - self._written.keys():
                if files[folder]:
                    self._write(f"tree/{folder}.gitattributes", files[folder])
                self._written[folder] = files[folder]
            process = self._process = self._process or self._start()
            assert process.stdin and process.stdout
            process.stdin.write(encode_path(path) + b"\0")
            process.stdin.flush()
            answer = b""
            while answer.count(b"\0") < len(_NAMES) * _FIELDS:
                if not (more := os.read(process.stdout.fileno(), io.DEFAULT_BUFFER_SIZE)):
                    raise OSError("git check-attr ended early")
                answer += more
        except OSError as error:
            raise GitError(
                f"cannot read the git attributes of {path} ({error}). "
                "Check that the folder for temporary files can be written."
            ) from error
        fields = decode_path(answer).split("\0")
        return dict(zip(fields[1::_FIELDS], fields[2::_FIELDS], strict=True))

    def close(self) -> None:
        if self._process:
            with contextlib.suppress(OSError), self._process:
                self._process.kill()
        self._scratch.cleanup()

    def _start(self) -> "subprocess.Popen[bytes]":
        git_dir, tree = (os.path.join(self._scratch.name, name) for name in ("git", "tree"))
        self._write("git/HEAD", b"ref: refs/heads/main\n")
        for name in ("objects", "refs"):
            os.mkdir(os.path.join(git_dir, name))
        environ = {k: value for k, value in self._git.environ.items() if not k.startswith("GIT_")}
        git = Git(tree, environ).with_variables(
            GIT_DIR=git_dir,
            GIT_WORK_TREE=tree,
            GIT_ATTR_NOSYSTEM="1",
            GIT_CONFIG_NOSYSTEM="1",
            GIT_CONFIG_GLOBAL=os.devnull,
        )
        command = ("-c", f"core.attributesFile={os.devnull}", "check-attr", "--stdin", "-z")
        return git.start(*command, *_NAMES, stderr=subprocess.DEVNULL)

    def _write(self, name: str, content: bytes) -> None:
        location = os.path.normpath(os.path.join(self._scratch.name, name))
        if not location.startswith(self._scratch.name + os.sep):  # A damaged tree may hold "..".
            raise OSError("the path leads out of the repository")
        os.makedirs(encode_path(os.path.dirname(location)), exist_ok=True)
        with open(encode_path(location), "wb") as file:
            file.write(content)
