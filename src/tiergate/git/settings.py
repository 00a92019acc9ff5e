"""What git's configuration says: the author, the hooks folder, and how a date is read."""

import os
import time

from tiergate.git.process import decode_path, encode_path
from tiergate.git.repository import Repository


def next_author(repository: Repository) -> tuple[str, str, int]:
    """Return the next commit's author name and email, as `.mailmap` gives them, and its time."""
    ident = decode_path(repository.git.run("var", "GIT_AUTHOR_IDENT", ok=(0, 128)))
    person, found, when = ident.rpartition("> ")
    if not found:
        return "", "", int(time.time())
    mapped = repository.run("check-mailmap", "--stdin", stdin=encode_path(f"{person}>\n"))
    name, _, email = decode_path(mapped).rstrip(">\n").rpartition("<")
    return name.strip(), email, int(when.split()[0])


def parse_date(repository: Repository, text: str) -> int:
    """Return seconds. Unlike `git log --since`, this raises GitError for what is not a date."""
    flags = ("--type=expiry-date", f"--default={text}", "--get")
    return int(repository.run("config", *flags, "tiergate.unset"))


def setting(repository: Repository, key: str) -> str:
    """Return a value of git's config, which is empty if it is not set."""
    return os.fsdecode(repository.git.run("config", key, ok=(0, 1))).removesuffix("\n")


def hooks_path(repository: Repository) -> str:
    """Return the folder that git runs hooks from, which follows core.hooksPath."""
    return os.fsdecode(repository.run("rev-parse", "--git-path", "hooks")).removesuffix("\n")


def is_hooks_path_shared(repository: Repository) -> bool:
    """Say whether core.hooksPath is set for all of the user's repositories."""
    scope = repository.git.run("config", "--show-scope", "core.hooksPath", ok=(0, 1))
    return scope.startswith((b"global", b"system"))
