"""Reading uncommitted work from disk, without staging it anywhere."""

import os
import re
import stat

from tiergate.errors import GitError, InputError
from tiergate.git.diff import check_file_count
from tiergate.git.edits import Edit, edits_of
from tiergate.git.objects import FILE_MODE, LINK_MODE, SUBMODULE_MODE, TreeEntry, object_id
from tiergate.git.process import Git, decode_path, encode_path
from tiergate.git.records import RAW_FLAGS, parse_records
from tiergate.git.repository import Repository
from tiergate.limits import MAX_SOURCE_BYTES


def uncommitted_edits(repository: Repository, tree: str) -> dict[str, Edit]:
    """Return every path that may differ from the tree. Ignored files are left out."""
    git = _without_filters(repository.git)
    flags = (*RAW_FLAGS, "--no-renames", "--ignore-submodules=dirty")
    edits = edits_of(parse_records(git.run("diff-index", *flags, tree, "--")))
    untracked = _untracked(git)
    check_file_count(len(untracked))
    # Git gives an id of zeros for a file that may have changed since it was staged.
    unsure = [path for path, edit in edits.items() if edit.new and not edit.new.id.strip("0")]
    for path in (*unsure, *untracked):
        known = edits.get(path, Edit(None, None))
        edits[path] = Edit(known.old, _read_entry(repository, path, known))
    return edits


def _untracked(git: Git) -> list[str]:
    """Git only warns of a folder that it cannot open, and would leave the work in it unjudged."""
    with git.start("ls-files", "-z", "--others", "--exclude-standard") as process:
        listing, warnings = map(decode_path, process.communicate())
    if found := re.search(r"(?s)could not open directory '(.*?)': ([^\n]*)", warnings):
        raise InputError(
            f"cannot read the folder {found[1]}: {found[2]}. "
            "Make it readable, or list it in .gitignore."
        )
    if process.returncode:
        raise GitError(f"git ls-files failed: {' '.join(warnings.split())}")
    return [path.removesuffix("/") for path in listing.split("\0") if path]


def _without_filters(git: Git) -> Git:
    """Switch off clean filters: each is a command, and LFS's writes to the git directory."""
    keys = git.run("config", "-z", "--name-only", "--get-regexp", r"^filter\.", ok=(0, 1))
    count = int(git.environ.get("GIT_CONFIG_COUNT") or 0)
    for key in filter(None, os.fsdecode(keys).split("\0")):
        git = git.with_variables(
            GIT_CONFIG_COUNT=str(count + 1),
            **{f"GIT_CONFIG_KEY_{count}": key, f"GIT_CONFIG_VALUE_{count}": ""},
        )
        count += 1
    return git


def _read_entry(repository: Repository, path: str, known: Edit) -> TreeEntry | None:
    location = os.path.join(os.fsencode(repository.root), encode_path(path))
    try:
        kind = os.lstat(location).st_mode
        if stat.S_ISLNK(kind):
            return TreeEntry(LINK_MODE, repository.unstored.add(os.readlink(location)))
        if stat.S_ISDIR(kind):  # another repository; its commit matters to no rule
            return TreeEntry(
                SUBMODULE_MODE, object_id(repository.object_format, "unread", location)
            )
        if not stat.S_ISREG(kind):
            return None
        blob = repository.unstored.add_file(location)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InputError(
            f"cannot read {path}: {error.strerror}. Make it readable, or list it in .gitignore."
        ) from error
    if known.old and _is_checkout_of(repository, blob, known.old.id):
        blob = known.old.id
    if known.new:  # git's mode follows core.fileMode and core.symlinks
        return TreeEntry(known.new.mode, blob)
    return TreeEntry(known.old.mode if known.old and known.old.is_file else FILE_MODE, blob)


def _is_checkout_of(repository: Repository, blob: str, stored: str) -> bool:
    """Say whether a file differs from a stored blob only by the CRs that git adds on checkout."""
    content = repository.unstored.read(blob, MAX_SOURCE_BYTES)
    if not isinstance(content, bytes) or b"\r\n" not in content:
        return False
    return object_id(repository.object_format, "blob", content.replace(b"\r\n", b"\n")) == stored
