"""The `linguist-*` git attributes of one side of a change."""

from typing import NamedTuple

from tiergate.config.globs import matches
from tiergate.languages.modules import Files
from tiergate.model import Role

_ROLES = {
    "linguist-vendored": Role.VENDORED,
    "linguist-generated": Role.GENERATED,
    "linguist-documentation": Role.EXAMPLE,
}


class _Mark(NamedTuple):
    folder: str  # of the .gitattributes file, with its last slash
    pattern: str
    role: Role
    is_set: bool | None  # None withdraws what earlier lines said


class LinguistAttributes:
    """Reads the committed .gitattributes files, so that every clone gives the same roles."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._marks: dict[str, tuple[_Mark, ...]] = {}

    def of(self, path: str) -> dict[Role, bool]:
        """Return the roles that attributes give to a path (True) or deny it (False)."""
        said = {
            mark.role: mark.is_set
            for mark in self._marks_in(path[: path.rfind("/") + 1])
            if matches(path[len(mark.folder) :], (mark.pattern,))
        }
        return {role: is_set for role, is_set in said.items() if is_set is not None}

    def _marks_in(self, folder: str) -> tuple[_Mark, ...]:
        """Return the marks that apply in a folder. Later ones win."""
        unread = []
        while folder not in self._marks:
            unread.append(folder)
            if not folder:
                break
            folder = folder[: folder.rfind("/", 0, -1) + 1]
        marks = self._marks.get(folder, ())
        for folder in reversed(unread):
            marks += _parse(folder, self._files.read(f"{folder}.gitattributes") or b"")
            self._marks[folder] = marks
        return marks


def _parse(folder: str, raw: bytes) -> tuple[_Mark, ...]:
    marks = []
    for line in raw.decode("utf-8-sig", "surrogateescape").split("\n"):
        line = line.strip()
        if "linguist-" not in line or line.startswith(("#", "!", "[attr]")):
            continue
        pattern = line[1:].partition('"')[0] if line.startswith('"') else line.split()[0]
        for attribute in line.partition(pattern)[2].split() if pattern else ():
            name, _, value = attribute.lstrip("-!").partition("=")
            if name in _ROLES:
                is_set = attribute[0] != "-" and value != "false"
                state = None if attribute[0] == "!" else is_set
                marks.append(_Mark(folder, pattern, _ROLES[name], state))
    return tuple(marks)
