"""Adds tiergate to husky's scripts, such as `.husky/pre-commit`."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tiergate.atomic import write_file
from tiergate.git.hooks import hooks_folder, is_runnable
from tiergate.git.repository import Repository
from tiergate.install import manager, shell
from tiergate.install.git_hooks import EXECUTABLE, left_alone
from tiergate.install.scripts import entry_in_script, read_script

_USUAL_FOLDER = ".husky"
_GENERATED = "_"  # husky rewrites this folder at each install, and git ignores it
_HEADER = re.compile(r"(?s:.*?^\. .*?husky\.sh[^\n]*\n)|#!.*\n|", re.MULTILINE)
_NOT_SHELL = re.compile(r"#!(?!.*sh\b)")
_COMMENT = "# tiergate stops a REJECT. Run `tiergate init` once in each clone.\n"


def is_active(repository: Repository) -> bool:
    """Git's hooks are in `.husky/_` since husky 9, and were in `.husky` before."""
    folder = hooks_folder(repository)
    return folder.name in (_GENERATED, _USUAL_FOLDER) or (folder / "_/husky.sh").exists()


def is_configured(repository: Repository) -> bool:
    """Say whether husky will take over at the next `npm install`."""
    root = Path(repository.root)
    is_prepared = re.search(r'"prepare"\s*:\s*"[^"]*\bhusky\b', read_script(root / "package.json"))
    has_own_folder = hooks_folder(repository) != Path(repository.common_dir, "hooks")
    return ((root / _USUAL_FOLDER).is_dir() or bool(is_prepared)) and not has_own_folder


class Husky:
    name = "husky"

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        folder = hooks_folder(repository)
        if not is_active(repository):
            folder = Path(repository.root, _USUAL_FOLDER)
        self._folder = folder.parent if folder.name == _GENERATED else folder

    def install(self, stages: Sequence[str]) -> Iterator[str]:
        manager.record_location(self._repository)
        yield from map(self._add, stages)
        hooks = hooks_folder(self._repository)
        if not (is_active(self._repository) and all(is_runnable(hooks / s) for s in stages)):
            yield manager.activate(self._repository, "husky", *self._install_words())

    def entry(self, stage: str) -> manager.GateEntry | None:
        return entry_in_script(self._folder / stage, stage, exits_on_error=True)

    def activation(self, stage: str) -> str:
        return " ".join(["npx husky", *self._install_words()])

    def _install_words(self) -> list[str]:
        folder = Path(os.path.relpath(self._folder, self._repository.root)).as_posix()
        package = read_script(Path(self._repository.root, "node_modules/husky/package.json"))
        command = ["install"] if re.search(r'"version"\s*:\s*"[5-8]\.', package) else []
        return command if folder == _USUAL_FOLDER else [*command, folder]

    def _add(self, stage: str) -> str:
        """Put the gate first, where no `exit` comes before it and nothing has read git's stdin."""
        path = self._folder / stage
        if self.entry(stage):
            return f"Kept {path}, which already runs tiergate"
        script = read_script(path)
        if _NOT_SHELL.match(script):
            raise left_alone(f"{path} is not a shell script", stage)
        if script and not script.endswith("\n"):
            script += "\n"
        command = shell.gate_command(stage)
        lines = shell.push_script(command) if stage == "pre-push" else f"{command} || exit\n"
        edited = _HEADER.sub(lambda header: header.group() + _COMMENT + lines, script, count=1)
        mode = None if path.exists() else EXECUTABLE  # Before husky 9, git runs the file itself.
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, edited.encode(errors="surrogateescape"), mode)
        return f"Added tiergate to {path}"
