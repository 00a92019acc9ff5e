"""Finds which files of the repository a report means by its paths.

Tools write paths from their own folder, from a container's root or from a Go module's name. In
each case one prefix stands for one folder of the repository, so the report's paths vote on which.
"""

import posixpath
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Set
from typing import NamedTuple

_MAX_NAMESAKES = 50  # A name that more files share, such as index.ts, says little and costs much.

Spellings = tuple[str, ...]  # the paths that one file of a report may have


class _Relocation(NamedTuple):
    prefix: str  # in the report; like `folder`, it is empty or ends in a slash
    folder: str

    def apply(self, path: str) -> str:
        return self.folder + path[len(self.prefix) :]


def locate(reported: Collection[Spellings], files: Set[str], near: str) -> dict[Spellings, str]:
    """Map each reported file to the repository's, unless it is missing or could be either of two.

    `near` is the report's own path in the repository, which breaks ties.
    """
    ranks = _ranked_relocations(reported, files, near)
    located = {}
    for spellings in reported:
        options = {
            (rank, relocation.apply(path))
            for path in spellings
            for prefix in _prefixes(path)
            for relocation, rank in ranks.get(prefix, ())
            if relocation.apply(path) in files
        }
        best = [file for rank, file in options if rank == max(options)[0]]
        if len(best) == 1:
            located[spellings] = best[0]
    return located


def _ranked_relocations(
    reported: Collection[Spellings], files: Set[str], near: str
) -> dict[str, list[tuple[_Relocation, tuple[int, int]]]]:
    """Keep, by prefix, those that find at least half of the reported files under it."""
    namesakes: dict[str, list[str]] = {}
    for file in files:
        namesakes.setdefault(posixpath.basename(file), []).append(file)
    votes, voters = Counter[_Relocation](), Counter[str]()
    for spellings in reported:
        candidates = namesakes.get(posixpath.basename(spellings[0]), [])
        if len(candidates) <= _MAX_NAMESAKES:
            votes.update({_relocation(path, file) for path in spellings for file in candidates})
            voters.update({prefix for path in spellings for prefix in _prefixes(path)})
    unmoved = _Relocation("", "")
    votes[unmoved] += 0  # Paths that are the repository's own need no majority.
    ranks: dict[str, list[tuple[_Relocation, tuple[int, int]]]] = {}
    for relocation, count in votes.items():
        if 2 * count >= voters[relocation.prefix] or relocation == unmoved:
            nearness = len(relocation.folder) if near.startswith(relocation.folder) else -1
            ranks.setdefault(relocation.prefix, []).append((relocation, (count, nearness)))
    return ranks


def _relocation(path: str, file: str) -> _Relocation:
    """What is left of each once the folders and the name that they both end in are taken off."""
    prefix, folder = path.split("/"), file.split("/")
    while prefix and folder and prefix[-1] == folder[-1]:
        del prefix[-1], folder[-1]
    return _Relocation(_as_folder(prefix), _as_folder(folder))


def _as_folder(names: Iterable[str]) -> str:
    return "".join(f"{name}/" for name in names)


def _prefixes(path: str) -> Iterator[str]:
    yield ""
    yield from (path[: end + 1] for end, character in enumerate(path) if character == "/")
