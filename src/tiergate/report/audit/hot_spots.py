"""The map of hot spots: a treemap in which area is code lines, and colour is the score."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from tiergate.debt.model import FileDebt

_Item = TypeVar("_Item")
_ASPECT = 1.6  # of the map on a wide screen
_MAX_FILES = 400
_MAX_FOLDER_SHARE = 0.3  # A folder with more of the lines is shown as its subfolders.
HEAT_LEVELS = 4


class Box(NamedTuple):
    """In percent of the box around it."""

    left: float = 0
    top: float = 0
    width: float = 100
    height: float = 100


class MapFile(NamedTuple):
    box: Box
    file: FileDebt | None  # None stands for the rest of the folder
    heat: int


class MapFolder(NamedTuple):
    box: Box
    path: str
    files: list[MapFile]


def hot_spots(files: Sequence[FileDebt]) -> list[MapFolder]:
    """Lay out the source files, which come worst first."""
    source = [file for file in files if file.lines]
    hot = [file for file in source if file.score][:_MAX_FILES]
    # Each level starts at half the score of the one above.
    heat = {
        file.path: max(1, HEAT_LEVELS + 1 - (hot[0].score // file.score).bit_length())
        for file in hot
    }
    folders = _folders(source, "", _MAX_FOLDER_SHARE * _lines(source))
    drawn = []
    for box, (path, own) in _laid_out([(_lines(f[1]), f) for f in folders], _ASPECT):
        tiles: list[tuple[int, FileDebt | None]] = [(f.lines, f) for f in own if f.path in heat]
        tiles.append((sum(file.lines for file in own if file.path not in heat), None))
        placed = _laid_out(tiles, _ASPECT * box.width / box.height)
        inside = [MapFile(at, file, heat[file.path] if file else 0) for at, file in placed]
        drawn.append(MapFolder(box, path, inside))
    return drawn


def _lines(files: Sequence[FileDebt]) -> int:
    return sum(file.lines for file in files)


def _folders(
    files: list[FileDebt], folder: str, most_lines: float
) -> Iterator[tuple[str, list[FileDebt]]]:
    below: dict[str, list[FileDebt]] = {}
    for file in files:
        below.setdefault(file.path[: file.path.find("/", len(folder)) + 1], []).append(file)
    for path, own in below.items():
        if path and _lines(own) > most_lines:
            yield from _folders(own, path, most_lines)
        else:
            yield path or folder or "./", own


def _laid_out(items: list[tuple[int, _Item]], aspect: float) -> Iterator[tuple[Box, _Item]]:
    """Cut a box in two across its longer side, with about half of the weight in each part."""
    weighted = sorted((item for item in items if item[0]), key=lambda item: -item[0])
    pending = [(Box(), weighted)] if weighted else []
    while pending:
        box, inside = pending.pop()
        if len(inside) == 1:
            yield box, inside[0][1]
            continue
        total, cut, first = sum(weight for weight, _ in inside), 1, inside[0][0]
        while 2 * first + inside[cut][0] < total:
            cut, first = cut + 1, first + inside[cut][0]
        one, other = _split(box, first / total, is_wide=box.width * aspect > box.height)
        pending += [(other, inside[cut:]), (one, inside[:cut])]


def _split(box: Box, share: float, *, is_wide: bool) -> tuple[Box, Box]:
    left, top, width, height = box
    if is_wide:
        part = width * share
        return Box(left, top, part, height), Box(left + part, top, width - part, height)
    part = height * share
    return Box(left, top, width, part), Box(left, top + part, width, height - part)
