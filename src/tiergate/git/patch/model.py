"""What a patch file holds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tiergate.errors import InputError


class PatchLine(NamedTuple):
    sign: str  # " ", "-" or "+"
    content: bytes  # with its line end, if it has one


class PatchHunk(NamedTuple):
    header: str  # "@@ -3,7 +3,8 @@"
    patch_line: int
    start: int  # how many of the file's lines come before it
    lines: tuple[PatchLine, ...]


class BinaryData(NamedTuple):
    is_delta: bool
    content: bytes


@dataclass
class FilePatch:
    """One file's part of a patch. A path is None on a side where the file is absent."""

    patch_line: int
    old_path: str | None = None
    new_path: str | None = None
    exact_paths: bool = False  # as git gives them; those of `diff -u` have unknown prefixes
    is_copy: bool = False
    mode: str | None = None
    old_id: str = ""  # perhaps abbreviated
    new_id: str = ""
    hunks: list[PatchHunk] = field(default_factory=list)
    is_binary: bool = False
    binary_data: BinaryData | None = None

    @property
    def path(self) -> str:
        return self.new_path or self.old_path or "a file"


class Patch(NamedTuple):
    """One diff, or one mail of a series."""

    files: list[FilePatch]
    message: str = ""
    notes: tuple[str, ...] = ()


def malformed(patch_line: int, problem: str) -> InputError:
    return InputError(
        f"the patch is malformed at line {patch_line}: {problem}. "
        "Make it again with `git diff` or `git format-patch`."
    )
