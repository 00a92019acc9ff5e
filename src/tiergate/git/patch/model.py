"""What a patch file holds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tiergate.errors import InputError


class PatchHunk(NamedTuple):
    header: str  # "@@ -3,7 +3,8 @@"
    patch_line: int
    start: int  # how many of the file's lines come before it
    old_length: int
    new_length: int
    lines: list[str]  # with their signs, and without line feeds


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
    binary_lines: list[str] = field(default_factory=list)  # empty if the data was left out

    @property
    def path(self) -> str:
        return self.new_path or self.old_path or "a file"


class PatchDocument(NamedTuple):
    """One diff, or one mail of a series."""

    files: list[FilePatch]
    message: str = ""
    notes: tuple[str, ...] = ()


def malformed(patch_line: int, problem: str) -> InputError:
    return InputError(
        f"the patch is malformed at line {patch_line}: {problem}. "
        "Make it again with `git diff` or `git format-patch`."
    )


def does_not_apply(problem: str) -> InputError:
    return InputError(
        f"the patch does not apply to HEAD: {problem}. "
        "Make it again with `git diff HEAD`, or check out the commit that it was made from."
    )


def damaged_binary(file: FilePatch) -> InputError:
    return malformed(file.patch_line, f"the binary data of {file.path} is damaged or too large")
