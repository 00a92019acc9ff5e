"""Reading the headers of a unified diff. The hunks under them go to unidiff, one at a time."""

import re

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchSet

from tiergate.errors import InputError
from tiergate.git.diff import OWN_HEADER
from tiergate.git.patch import paths
from tiergate.git.patch.model import FilePatch, PatchDocument, PatchHunk, damaged_binary, malformed
from tiergate.limits import MAX_INPUT_BYTES

GIT_HEADER = "diff --git "
_NO_FILE = "/dev/null"
_EPOCH = re.compile(r"\t(?:1970-01-01|1969-12-31) ")  # `diff -N` dates an absent file so
_MODE = re.compile(r"(old|new|new file|deleted file) mode (100644|100755|120000|160000)$")
_MOVE = re.compile(r"(rename|copy) (from|to) (.+)")
_INDEX = re.compile(r"index ([0-9a-f]+)\.\.([0-9a-f]+)")
_BINARY = re.compile(r"Binary files (.{1,9000}?) and (.+) differ$")
_BINARY_SIZE = re.compile(r"(?:literal|delta) ([0-9]{1,20})")
_BODY_SIGNS = (" ", "-", "+")
_SHOWN_CHARACTERS = 60


class PatchReader:
    def __init__(self, lines: list[str], first_line: int) -> None:
        self._lines = lines
        self._first_line = first_line
        self._at = 0

    def read(self) -> PatchDocument:
        files, notes = [], []
        while self._at < len(self._lines):
            line = self._peek()
            if line.startswith(GIT_HEADER):
                files.append(self._git_file())
            elif self._at_names():
                files.append(self._plain_file())
            elif found := _BINARY.match(line):
                names = (_path_or_none(found[1]), _path_or_none(found[2]))
                files.append(FilePatch(self._line_number, *names, is_binary=True))
                self._at += 1
            elif line.startswith(("diff --cc ", "diff --combined ")):
                raise InputError(
                    f"line {self._line_number} of the patch starts a merge's combined diff, which "
                    "cannot be applied. Use `git diff MERGE^ MERGE`, or --commit."
                )
            elif line.startswith(("@@ -", "+++ ")):
                raise malformed(self._line_number, f"`{self._shown()}` follows no file header")
            else:
                if line.startswith("Only in "):
                    name = paths.read_name(line)
                    notes.append(f"Not judged, since the patch lacks it (use `diff -N`): {name}")
                self._at += 1
        return PatchDocument(files, notes=tuple(notes))

    @property
    def _line_number(self) -> int:
        return self._first_line + self._at

    def _peek(self, ahead: int = 0) -> str:
        at = self._at + ahead
        return self._lines[at] if at < len(self._lines) else ""

    def _shown(self) -> str:
        return paths.read_name(self._peek()[:_SHOWN_CHARACTERS])

    def _at_names(self) -> bool:
        return self._peek().startswith("--- ") and self._peek(1).startswith("+++ ")

    def _git_file(self) -> FilePatch:
        path = paths.path_in_git_header(self._peek().removeprefix(GIT_HEADER))
        file = FilePatch(self._line_number, path, path, exact_paths=path is not None)
        self._at += 1
        while self._extended_header(file):
            self._at += 1
        if self._at_names():
            self._names_and_hunks(file)
        elif self._peek() == "GIT binary patch":
            self._binary_data(file)
        elif _BINARY.match(self._peek()):
            file.is_binary = True
            self._at += 1
        elif file.old_path == file.new_path and (file.old_id != file.new_id or not file.mode):
            raise malformed(self._line_number, f"the header of {file.path} has no hunk under it")
        if not (file.old_path or file.new_path):
            raise malformed(file.patch_line, "the header names no file")
        return file

    def _extended_header(self, file: FilePatch) -> bool:
        line = self._peek()
        if found := _MODE.match(line):
            file.mode = found[2]
            if found[1] == "new file":
                file.old_path = None
            elif found[1] == "deleted file":
                file.new_path = None
        elif found := _MOVE.match(line):
            file.is_copy, file.exact_paths = found[1] == "copy", True
            if found[2] == "from":
                file.old_path = paths.read_name(found[3])
            else:
                file.new_path = paths.read_name(found[3])
        elif found := _INDEX.match(line):
            file.old_id, file.new_id = found.groups()
        return bool(found) or line.startswith(("similarity index ", "dissimilarity index "))

    def _binary_data(self, file: FilePatch) -> None:
        file.is_binary = True
        size = _BINARY_SIZE.fullmatch(self._peek(1))
        if not size or int(size[1]) > MAX_INPUT_BYTES:
            raise damaged_binary(file)
        while self._peek():
            file.binary_lines.append(self._peek())
            self._at += 1

    def _plain_file(self) -> FilePatch:
        file = FilePatch(self._line_number)
        self._names_and_hunks(file)
        return file

    def _names_and_hunks(self, file: FilePatch) -> None:
        old, new = self._peek()[len("--- ") :], self._peek(1)[len("+++ ") :]
        if not file.exact_paths:
            file.old_path, file.new_path = _path_or_none(old), _path_or_none(new)
        self._at += 2
        while self._peek().startswith("@@"):
            file.hunks.append(self._hunk(file))
        if not file.hunks:
            raise malformed(self._line_number, f"the header of {file.path} has no hunk under it")
        signs = {line[:1] for hunk in file.hunks for line in hunk.lines}
        if not _path_or_none(old):
            file.old_path = None
        if not _path_or_none(new) or (signs <= {"-", "\\"} and _EPOCH.search(new)):
            file.new_path = None

    def _hunk(self, file: FilePatch) -> PatchHunk:
        start, header = self._line_number, "@@".join(self._shown().split("@@")[:2]) + "@@"
        name = f"hunk {len(file.hunks) + 1} of {file.path} ({header})"
        length = 1
        while self._at + length < len(self._lines) and self._peek(length)[:1] in " -+\\":
            length += 1
        body = [line + "\n" for line in self._lines[self._at : self._at + length]]
        try:
            hunk = PatchSet([*OWN_HEADER, *body])[0][0]
        except (UnidiffParseError, IndexError, ValueError):
            raise malformed(start, f"{name} does not hold the lines that it counts") from None
        # unidiff also appends what trails the hunk, with no line number.
        first = self._at + 1
        self._at = first + sum(1 for line in hunk if line.diff_line_no)
        self._at += self._peek().startswith("\\")
        lines = [line or " " for line in self._lines[first : self._at]]
        if self._at_uncounted_line():
            raise malformed(start, f"{name} holds more lines than it counts")
        before = hunk.source_start - 1 if hunk.source_length else hunk.source_start
        return PatchHunk(header, start, before, hunk.source_length, hunk.target_length, lines)

    def _at_uncounted_line(self) -> bool:
        while self._at < len(self._lines) and not self._peek().strip():
            self._at += 1
        is_signature = self._peek() in ("-- ", "--") and not self._peek(1).startswith(_BODY_SIGNS)
        return self._peek().startswith(_BODY_SIGNS) and not (is_signature or self._at_names())


def _path_or_none(field: str) -> str | None:
    name = paths.read_name(field)
    return None if name in ("", _NO_FILE) else name
