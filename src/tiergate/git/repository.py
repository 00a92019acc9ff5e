"""A git repository, read and never written."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Self

from tiergate.errors import GitError, UnreadableError
from tiergate.git import objects
from tiergate.git.objects import GitObject, ObjectReader, TreeEntry
from tiergate.git.process import Git, decode_path
from tiergate.git.records import RAW_FLAGS, Record, parse_records
from tiergate.git.search import WordSearch
from tiergate.git.unstored import UnstoredBlobs
from tiergate.limits import MAX_INPUT_BYTES

if TYPE_CHECKING:
    from tiergate.git.attributes import AttributeReader

FETCH_MORE = (
    "Run `git fetch --unshallow`; in GitHub Actions add `fetch-depth: 0` under `with:` of "
    "actions/checkout; in GitLab add `GIT_DEPTH: 0` under `variables:`."
)
_LAYOUT = (
    "--show-object-format",
    "--is-inside-work-tree",
    "--show-cdup",
    "--absolute-git-dir",
    "--git-common-dir",
)
# Git sets these for its hooks. They describe the repository that the process stands in.
_FOLDER_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
_LOCAL_VARIABLES = (*_FOLDER_VARIABLES, "GIT_INDEX_FILE", "GIT_ALTERNATE_OBJECT_DIRECTORIES")


class Repository:
    """Not for sharing between threads, nor with a forked process unless it is closed first."""

    def __init__(
        self, git: Git, git_dir: str, common_dir: str, object_format: str, has_work_tree: bool
    ) -> None:
        self.git = git
        self.root = git.folder
        self.git_dir = git_dir
        self.common_dir = common_dir
        self.object_format = object_format
        self.has_work_tree = has_work_tree
        home = os.environ.get("TIERGATE_HOME")
        self.state_dir = os.path.abspath(home) if home else os.path.join(common_dir, "tiergate")
        self.unstored = UnstoredBlobs(object_format)
        self.search = WordSearch(self)
        self._reader = ObjectReader(git)
        self.trees: dict[str, dict[str, TreeEntry]] = {}  # those read so far, by id
        self._attribute_reader: AttributeReader | None = None

    @classmethod
    def discover(cls, path: str | os.PathLike[str] = ".") -> Self:
        folder = os.path.realpath(path)
        if not os.path.isdir(folder):
            raise GitError(f"{folder} is not a folder. Name one inside a git repository.")
        git = Git(folder, _environment_for(folder))
        object_format, in_work_tree, way_up, git_dir, common_dir = _layout(git)
        return cls(
            git._replace(folder=os.path.normpath(os.path.join(folder, way_up))),
            git_dir,
            os.path.normpath(os.path.join(folder, common_dir)),
            object_format,
            in_work_tree == "true",
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the helper processes. A later read starts others."""
        self._reader.close()
        if self._attribute_reader:
            self._attribute_reader.close()

    @property
    def attribute_reader(self) -> "AttributeReader":
        from tiergate.git.attributes import AttributeReader  # Few repositories need it.

        self._attribute_reader = self._attribute_reader or AttributeReader(self.git)
        return self._attribute_reader

    def run(self, *args: str, stdin: bytes | None = None) -> bytes:
        return self.git.run(*args, stdin=stdin)

    @cached_property
    def empty_tree(self) -> str:
        return objects.object_id(self.object_format, "tree", b"")

    @property
    def is_shallow(self) -> bool:
        return os.path.exists(os.path.join(self.common_dir, "shallow"))

    def require_work_tree(self) -> None:
        if not self.has_work_tree:
            raise GitError("there is no working tree here. Run in one, or use --commit or --base.")

    def read_blob(self, blob: str, *, limit: int = MAX_INPUT_BYTES) -> bytes:
        return next(self.read_blobs((blob,), limit=limit))

    def read_blobs(self, blobs: Iterable[str], *, limit: int = MAX_INPUT_BYTES) -> Iterator[bytes]:
        """Yield each blob in order. Raise UnreadableError at one that is missing or too large."""
        for content in self.try_blobs(blobs, limit=limit):
            if isinstance(content, UnreadableError):
                raise content
            yield content

    def try_blobs(
        self, blobs: Iterable[str], *, limit: int = MAX_INPUT_BYTES
    ) -> Iterator[bytes | UnreadableError]:
        """Like `read_blobs`, but yield the error in a blob's place and go on."""
        remaining = iter(blobs)
        while window := list(islice(remaining, objects.WINDOW)):
            wanted = [blob for blob in window if blob not in self.unstored]
            stored = dict(zip(wanted, self._reader.read(wanted, limit), strict=True))
            for blob in window:
                found = stored[blob] if blob in stored else self.unstored.read(blob, limit)
                yield found.content if isinstance(found, GitObject) else found

    def find_object(self, name: str) -> GitObject | None:
        """Look up anything that `git rev-parse` understands."""
        if not name or any(character in name for character in "\n\r\0"):
            return None
        [found] = self._reader.read([name], MAX_INPUT_BYTES)
        return None if isinstance(found, UnreadableError) else found

    def read_tree(self, tree: str) -> Mapping[str, TreeEntry]:
        if tree not in self.trees:
            found = self.find_object(f"{tree}^{{tree}}")
            if found is None:
                raise GitError(f"git cannot read tree {tree}. Fetch it, or run `git fsck`.")
            self.trees[tree] = objects.parse_tree(found)
        return self.trees[tree]

    def files_of(self, tree: str) -> Iterator[tuple[str, str]]:
        """Yield the path and blob id of every regular file."""
        for line in decode_path(self.run("ls-tree", "-r", "-z", "--full-tree", tree)).split("\0"):
            details, _, path = line.partition("\t")
            if details.startswith("100"):
                yield path, details.rpartition(" ")[2]

    def find_commit(self, ref: str) -> GitObject | None:
        # A suffix would become part of the pattern in `:/words`.
        return self.find_object(ref if ref.startswith(":/") else f"{ref}^{{commit}}")

    def resolve_commit(self, ref: str) -> str:
        found = self.find_commit(ref)
        if found is None:
            raise self.unknown_commit(ref)
        return found.id

    def unknown_commit(self, ref: str) -> GitError:
        if self.is_shallow:
            return GitError(f"'{ref}' is no commit of this shallow clone. {FETCH_MORE}")
        if ref == "HEAD":
            return GitError("HEAD names no commit yet. Make the first commit, or name a branch.")
        return GitError(f"'{ref}' is no commit of this repository. Check the name, or fetch it.")

    def branch(self) -> str | None:
        """Return the current branch, born or not; None on a detached head."""
        ref = decode_path(self.git.run("symbolic-ref", "-q", "HEAD", ok=(0, 1))).rstrip("\n")
        return ref.removeprefix("refs/heads/") or None

    def user(self) -> tuple[str, str]:
        """Return the name and email of the next commit's author; empty if git does not know."""
        name, email = (self.git.environ.get(f"GIT_AUTHOR_{part}") for part in ("NAME", "EMAIL"))
        if name and email:  # as in every commit hook
            return name, email
        identity = decode_path(self.git.run("var", "GIT_AUTHOR_IDENT", ok=(0, 128)))
        name, _, rest = identity.partition(" <")
        return name, rest.partition(">")[0]

    def changed_between(self, tree_a: str, tree_b: str) -> dict[str, str | None]:
        """Map each regular file that differs to its blob in `tree_b`, or None if it has none."""
        return {
            record.new_path: record.new_blob
            for record in self.records_between(tree_a, tree_b)
            if record.old_blob != record.new_blob
        }

    def records_between(self, tree_a: str, tree_b: str) -> list[Record]:
        if tree_a == tree_b:
            return []
        return parse_records(
            self.run("diff-tree", *RAW_FLAGS, "--no-renames", tree_a, tree_b, "--")
        )


def _environment_for(folder: str) -> dict[str, str]:
    environ = dict(os.environ)
    if not any(name in environ for name in _LOCAL_VARIABLES):
        return environ
    if not os.path.join(os.getcwd(), "").startswith(os.path.join(folder, "")):
        return {name: value for name, value in environ.items() if name not in _LOCAL_VARIABLES}
    # GIT_INDEX_FILE stays as it is: git reads it from the top level, wherever the hook runs.
    return environ | {
        name: os.path.abspath(environ[name]) for name in _FOLDER_VARIABLES if environ.get(name)
    }


def _layout(git: Git) -> list[str]:
    def ask(*flags: str) -> str:
        return os.fsdecode(git.run("rev-parse", *flags)).removesuffix("\n")

    try:
        answers = ask(*_LAYOUT).split("\n")
    except GitError as error:
        if "not a git repository" not in str(error):
            raise
        raise GitError(
            f"{git.folder} is not in a git repository. Run tiergate inside one, or `git init`."
        ) from error
    # A bare repository leaves a line out, and a folder's name may hold a line break.
    regular = len(answers) == len(_LAYOUT) and answers[1] == "true"
    return answers if regular else [ask(flag) for flag in _LAYOUT]
