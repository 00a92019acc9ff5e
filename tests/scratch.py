"""Real git repositories for tests."""

import contextlib
import io
import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from tiergate.cli.main import main

_REFUSED_IN_NAMES = {"darwin": r"[\udc80-\udcff]", "win32": r'[\x00-\x1f<>:"|?*\\\udc80-\udcff]'}


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@dataclass
class ScratchRepository:
    path: Path

    @classmethod
    def create(cls, path, *init_flags):
        path.mkdir(parents=True)
        repository = cls(path)
        repository.git("init", "-q", "-b", "main", "--template=", *init_flags)
        with (path / ".git" / "config").open("a") as config:
            config.write("[user]\n\tname = author\n\temail = author@example.com\n")
        return repository

    def git(self, *arguments, env=None, check=True):
        done = subprocess.run(
            ["git", *arguments], cwd=self.path, env=os.environ | (env or {}), capture_output=True
        )
        assert not check or done.returncode == 0, done.stderr
        return done.stdout.decode(errors="surrogateescape").strip()

    def write(self, files):
        """Write text or bytes to each path; None deletes it."""
        for name, content in files.items():
            if re.search(_REFUSED_IN_NAMES.get(sys.platform, "\0"), str(name)):
                pytest.skip(f"this system has no file name like {name!r}")
            file = self.path / name
            if content is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def stage(self, files):
        self.write(files)
        self.git("add", "-A")

    def commit(self, files=None, message="change", env=None):
        self.stage(files or {})
        self.git("commit", "-q", "--allow-empty", "--no-verify", "-m", message, env=env)
        return self.git("rev-parse", "HEAD")

    def run(self, *arguments):
        """Run the command line in this process, which is quick."""
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in "oe")
        with (
            contextlib.chdir(self.path),
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
        ):
            try:
                status = main([str(argument) for argument in arguments])
            except SystemExit as stop:
                status = stop.code
        return Result(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

    def spawn(self, *arguments, env=None, stdin=b""):
        """Run the command line as a process of its own."""
        done = subprocess.run(
            [sys.executable, "-m", "tiergate", *map(str, arguments)],
            cwd=self.path,
            env=os.environ | (env or {}),
            input=stdin,
            capture_output=True,
        )
        return Result(done.returncode, done.stdout.decode(), done.stderr.decode())
