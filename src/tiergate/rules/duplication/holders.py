"""Which unchanged files share enough with a change to be worth opening."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, pairwise

from tiergate.analysis.fingerprints import GRAM, Seeds
from tiergate.analysis.side import Side, SourceFile
from tiergate.model import Role

NEARBY_TOKENS = 100  # Edits or seeds that are no further apart may belong to one copy.
_TELLING_TOKENS = 48  # Common idioms are shorter.


class Holders:
    def __init__(self, side: Side, edited: Mapping[SourceFile, Seeds], limit: float) -> None:
        self._side = side
        self._limit = limit
        self._hashes: dict[str, list[int]] = defaultdict(list)
        changed = {file.path for file in edited}
        wanted = set(chain.from_iterable(found.hashes for found in edited.values()))
        for fingerprint, path in side.blobs.cache.holders_of(wanted):
            if path not in changed:
                self._hashes[path].append(fingerprint)
        known = set(chain.from_iterable(self._hashes.values()))
        self._places: dict[int, list[tuple[SourceFile, int]]] = defaultdict(list)
        for file, found in edited.items():
            for at, fingerprint in found.among(known):
                self._places[fingerprint].append((file, at))

    def suspects(self) -> list[SourceFile]:
        """The index also knows code that is long gone, so ask again with a file's own seeds."""
        paths = (path for path in sorted(self._hashes) if self.files_sharing(self._hashes[path]))
        files = filter(None, map(self._side.file, paths))
        return [file for file in files if self._side.roles.of(file.path) is Role.SOURCE]

    def files_like(self, suspect: SourceFile) -> list[SourceFile]:
        return self.files_sharing(self._hashes[suspect.path])

    def files_sharing(self, hashes: Iterable[int]) -> list[SourceFile]:
        """The edited files in which these seeds cover more, close together, than an idiom does."""
        hits = defaultdict(list)
        for fingerprint in filter(self._places.__contains__, set(hashes)):
            for file, at in self._places[fingerprint]:
                hits[file].append(at)
        return [file for file, found in hits.items() if self._cover_enough(file, sorted(found))]

    def _cover_enough(self, file: SourceFile, positions: list[int]) -> bool:
        token_lines = file.outline.token_lines
        tokens = lines = 0
        for previous, at in pairwise([-NEARBY_TOKENS - 1, *positions]):
            if at - previous > NEARBY_TOKENS:
                tokens = lines = 0
            first, last = max(at, previous + GRAM), at + GRAM - 1
            tokens += last - first + 1
            lines += token_lines[last] - token_lines[max(at, first - 1)]
            if tokens >= _TELLING_TOKENS or lines * 2 >= self._limit:
                return True
        return False
