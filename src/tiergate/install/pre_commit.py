"""Adds tiergate to a pre-commit config, keeping its comments and layout."""

import os
import shutil
import subprocess
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from tiergate.errors import ConfigError, UsageError
from tiergate.install import files
from tiergate.install.git_hooks import CHECK_OF_STAGE, tiergate_command

CONFIG_FILE = ".pre-commit-config.yaml"
_ID_OF_STAGE = {"pre-commit": "tiergate", "pre-push": "tiergate-push"}
_MANAGERS = ("pre-commit", "prek")
_USUAL_INDENT = 2
_USUAL_MODE = 0o644


class Source(NamedTuple):
    """Where pre-commit fetches tiergate from."""

    url: str
    rev: str


def add_hooks(root: Path, stages: Sequence[str], source: Source | None) -> str:
    """Add the hooks that the config lacks, and say what was done."""
    path = root / CONFIG_FILE
    try:
        text = path.read_bytes().decode() if path.exists() else ""
        settings = yaml.safe_load(text) or {}
        repos = settings.get("repos") or []
        present = {hook["id"] for repo in repos for hook in repo["hooks"]}
    except (UnicodeDecodeError, yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
        raise ConfigError(
            f"{path} is not a valid pre-commit config, so it was left as it is. "
            "`pre-commit validate-config` shows why."
        ) from error
    missing = [stage for stage in stages if _ID_OF_STAGE[stage] not in present]
    if not missing:
        return f"Kept {path}, which already runs tiergate"
    entry = _entry(missing, source)
    lines = yaml.safe_dump([entry], sort_keys=False, width=sys.maxsize)
    edited = _appended(text, lines)
    if not _reads_as(edited, settings | {"repos": [*repos, entry]}):
        raise ConfigError(
            f"{path} is laid out in a way that tiergate cannot add to safely, so it was left "
            f"as it is. Add this under `repos:`\n{lines}"
        )
    files.replace(path, edited.encode(), path.stat().st_mode if path.exists() else _USUAL_MODE)
    shareable = "" if source else ". It names this machine's Python: to share it, use --repo"
    return f"Added tiergate to {path}{shareable}"


def activate(root: Path, stages: Sequence[str]) -> str:
    """Have pre-commit or prek put its scripts into git's hooks, and say what was done."""
    words = ["install", *(f"--hook-type={stage}" for stage in stages)]
    search = os.pathsep.join([*os.get_exec_path(), os.path.dirname(sys.executable)])
    for name in _MANAGERS:
        if program := shutil.which(name, path=search):
            command = " ".join([name, *words])
            done = subprocess.run([program, *words], cwd=root, capture_output=True)
            if done.returncode:
                said = (done.stdout + done.stderr).decode(errors="replace").strip()
                raise UsageError(f"`{command}` failed, so commits are not judged yet:\n{said}")
            return f"Ran `{command}`"
    return f"Commits are not judged yet: install pre-commit and run `pre-commit {' '.join(words)}`"


def _entry(stages: Sequence[str], source: Source | None) -> dict[str, Any]:
    if source is None:
        return {"repo": "local", "hooks": [_local_hook(stage) for stage in stages]}
    hooks = [{"id": _ID_OF_STAGE[stage]} for stage in stages]
    return {"repo": source.url, "rev": source.rev, "hooks": hooks}


def _local_hook(stage: str) -> dict[str, Any]:
    return {
        "id": _ID_OF_STAGE[stage],
        "name": _ID_OF_STAGE[stage],
        "entry": f"{tiergate_command()} {CHECK_OF_STAGE[stage]}",
        "language": "system",
        "stages": [stage],
        "always_run": True,
        "pass_filenames": False,
        "require_serial": True,
        "verbose": True,
    }


def _appended(text: str, entry: str) -> str:
    """Put the entry last in `repos`, so that the gate sees the work of the formatters before it."""
    newline = "\r\n" if "\r\n" in text else "\n"
    document = yaml.compose(text, yaml.SafeLoader)
    pairs = document.value if isinstance(document, yaml.MappingNode) else []
    repos = next((value for key, value in pairs if key.value == "repos"), None)
    indent = _USUAL_INDENT
    if repos is None:
        head, tail = f"{_ended(text, newline)}repos:", ""
    elif repos.value and isinstance(repos, yaml.SequenceNode):
        head, tail = _cut_after_content(text, repos.end_mark.index)
        indent = repos.start_mark.column
    else:  # `repos: []`, or nothing after the colon
        head, tail = text[: repos.start_mark.index].rstrip(" "), text[repos.end_mark.index :]
        comment, _, tail = tail.partition(newline)
        head += comment
    added = textwrap.indent(entry, " " * indent).replace("\n", newline)
    return _ended(head, newline) + added + tail


def _cut_after_content(text: str, limit: int) -> tuple[str, str]:
    """Cut above the comments and blank lines before `limit`, which belong to what follows."""
    lines = text[:limit].splitlines(keepends=True)
    while lines[-1].strip()[:1] in ("", "#"):
        lines.pop()
    cut = sum(map(len, lines))
    return text[:cut], text[cut:]


def _ended(text: str, newline: str) -> str:
    return text + newline if text and not text.endswith("\n") else text


def _reads_as(text: str, expected: object) -> bool:
    try:
        return bool(yaml.safe_load(text) == expected)
    except yaml.YAMLError:
        return False
