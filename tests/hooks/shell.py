"""Running programs as a user would, with no tiergate on PATH unless a test puts it there."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.scratch import Result, ScratchRepository

SCRIPTS = sysconfig.get_path("scripts")
WITH_TIERGATE = {"PATH": os.pathsep.join([SCRIPTS, *os.get_exec_path()])}
GATE = f"{shlex.quote(Path(sys.executable).as_posix())} -m tiergate"
_TOOLS = Path(sys.prefix, "npm", "node_modules", ".bin")  # scripts/setup puts husky here
_IN_CI = bool(os.environ.get("CI"))  # read at import: conftest.py then hides it


def path_without(name):
    folders = os.get_exec_path()
    return os.pathsep.join(folder for folder in folders if not shutil.which(name, path=folder))


def tool(name):
    """Return the path of a program that CI must have, and that a developer may lack."""
    found = shutil.which(name, path=f"{WITH_TIERGATE['PATH']}{os.pathsep}{_TOOLS}")
    return found or (pytest.fail if _IN_CI else pytest.skip)(f"{name} is not on PATH")


def run(repo, *command, env=None, stdin=""):
    done = subprocess.run(
        command,
        cwd=repo.path,
        env=os.environ | {"PATH": path_without("tiergate")} | (env or {}),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
    )
    return Result(done.returncode, done.stdout, done.stderr)


def commit(repo, files, *flags, env=None):
    """Commit through the hooks. Return whether it landed, and what the user saw."""
    (repo.write if "-a" in flags else repo.stage)(files)
    before = repo.git("rev-parse", "-q", "--verify", "HEAD", check=False)
    result = run(repo, "git", "commit", "-q", "-m", "change", *flags, env=env)
    landed = repo.git("rev-parse", "-q", "--verify", "HEAD", check=False) != before
    assert landed == (result.status == 0), result
    return landed, result.out + result.err


def push(repo, *refs, env=None):
    result = run(repo, "git", "push", "origin", *refs, env=env)
    return result.status == 0, result.out + result.err


def add_remote(repo):
    remote = ScratchRepository(repo.path.with_name("remote.git"))
    repo.git("init", "-q", "--bare", str(remote.path))
    repo.git("remote", "add", "origin", str(remote.path))
    return remote
