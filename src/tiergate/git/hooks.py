"""The git commands that setting up and trying a hook needs."""

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tiergate.git.process import decode_path
from tiergate.git.repository import Repository
from tiergate.git.settings import hooks_path

_FIRST_GIT_TO_PASS_STDIN = (2, 40)


def hooks_folder(repository: Repository) -> Path:
    return Path(os.path.normpath(Path(repository.root, hooks_path(repository))))


def is_runnable(hook: Path) -> bool:
    return hook.is_file() and os.access(hook, os.X_OK)


def registered_hooks(repository: Repository, stage: str) -> list[str]:
    """Name the hooks in git's config, which git 2.54 and later run as well as the hook's file."""
    query = ("config", "--name-only", "--get-regexp", r"^hook\..*\.event$", f"^{stage}$")
    keys = decode_path(repository.git.run(*query, ok=(0, 1))).splitlines()
    return [key.removeprefix("hook.").removesuffix(".event") for key in keys]


def set_in_clone(repository: Repository, key: str, value: str) -> None:
    repository.run("config", "--local", key, value)


def files_in_subfolders(repository: Repository, names: Iterable[str]) -> list[Path]:
    """Find the files of these names below the top level, tracked or not, unless ignored."""
    patterns = (f"*/{name}" for name in names)
    found = repository.run("ls-files", "-z", "-co", "--exclude-standard", "--", *patterns)
    return [Path(repository.root, path) for path in decode_path(found).split("\0") if path]


def run_hook(
    repository: Repository,
    stage: str,
    arguments: Sequence[str],
    stdin: bytes,
    variables: Mapping[str, str],
) -> tuple[int, str]:
    """Return a hook's exit status and output. One that git ignores succeeds, as in a commit."""
    hook = hooks_folder(repository) / stage
    version = tuple(map(int, re.findall(rb"\d+", repository.run("version"))))
    with tempfile.TemporaryDirectory(prefix="tiergate-") as folder:
        if version >= _FIRST_GIT_TO_PASS_STDIN:
            (file := Path(folder, "stdin")).write_bytes(stdin)
            command = ["hook", "run", "--ignore-missing", f"--to-stdin={file}", stage, "--"]
        elif is_runnable(hook):  # An older git can run the hook's file as an alias.
            command = [
                "-c",
                f"alias.tiergate-hook=!{shlex.quote(hook.as_posix())}",
                "tiergate-hook",
            ]
        else:
            return 0, ""
        git = repository.git.with_variables(**variables)
        with git.start(*command, *arguments, stderr=subprocess.STDOUT) as process:
            output, _ = process.communicate(stdin)
    return process.returncode, output.decode(errors="replace").strip()
