"""Finds out which tool manages a repository's git hooks."""

from pathlib import Path

from tiergate.errors import UsageError
from tiergate.git.repository import Repository
from tiergate.install import husky, lefthook
from tiergate.install.git_hooks import PlainGit, managers_called
from tiergate.install.manager import HookManager
from tiergate.install.pre_commit import PreCommit, Source
from tiergate.readers.automation import PREK_FILES


def manager_in_use(repository: Repository) -> HookManager:
    """Prefer the manager that git calls today to one that only has a config."""
    if husky.is_active(repository):
        return husky.Husky(repository)
    called = managers_called(repository, "pre-commit")
    has_pre_commit = any(Path(repository.root, name).exists() for name in PREK_FILES)
    has_lefthook = lefthook.config_file(repository) is not None
    if has_pre_commit and called & {"pre-commit", "prek"}:
        return PreCommit(repository)
    if husky.is_configured(repository) and not (has_lefthook and "lefthook" in called):
        return husky.Husky(repository)
    if has_lefthook:
        return lefthook.Lefthook(repository)
    return PreCommit(repository) if has_pre_commit else PlainGit(repository)


def manager_named(repository: Repository, name: str | None, source: Source | None) -> HookManager:
    """Return the manager that `init` was asked for, or else the one in use."""
    if source or name in ("pre-commit", "prek"):
        return PreCommit(repository, name if name == "prek" else None, source)
    if name == "husky":
        return husky.Husky(repository)
    if name == "lefthook":
        return lefthook.Lefthook(repository)
    in_use = manager_in_use(repository)
    if name == "git" and in_use.name in ("husky", "lefthook"):
        raise UsageError(
            f"this repository uses {in_use.name}, which would put a plain git hook out of use. "
            f"Leave out --git, and tiergate is added to {in_use.name}."
        )
    return PlainGit(repository) if name == "git" else in_use
