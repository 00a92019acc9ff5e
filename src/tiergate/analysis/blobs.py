"""The facts of each blob. They depend on its content and language alone, so they are cached."""

from __future__ import annotations

import gc
import marshal
import os
import re
import sys
from array import array
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, TypeVar
from zlib import crc32

from tiergate.analysis.fingerprints import Seeds, seeds
from tiergate.analysis.kept_trees import KeptTrees
from tiergate.analysis.outline import Outline
from tiergate.analysis.scan import scan
from tiergate.analysis.scopes import Binding, Scopes
from tiergate.analysis.unchanged import OtherVersion
from tiergate.data import data_path
from tiergate.errors import UnreadableError
from tiergate.git.repository import Repository
from tiergate.languages import Language
from tiergate.languages.headers import has_generator_header, is_generated
from tiergate.languages.modules import Import
from tiergate.languages.parsing import Parsed, parse_source
from tiergate.languages.reparsing import Edits, line_starts
from tiergate.languages.screening import source_of
from tiergate.languages.tables import Syntax, Vocabulary
from tiergate.limits import MAX_GENERATED_BYTES, MAX_SOURCE_BYTES
from tiergate.store.cache import (
    CACHE_FAULTS,
    FactsCache,
    discard_caches,
    is_damage,
    open_cache,
)
from tiergate.syntax.budget import uncharged
from tiergate.syntax.lowering import Lowerer
from tiergate.syntax.tree import Kind, Node
from tiergate.text import encoding_of

_Result = TypeVar("_Result")
_REMEMBERED_BLOBS = 2048
_REMEMBERED_BYTES = 100 * 1024 * 1024
_TREE_BYTES_PER_BYTE = 70  # of source that is parsed, and in part lowered
_TEXT_BYTES_PER_BYTE = 3  # of source that is only read
# The code that decides what is cached, and which files are indexed.
_ANALYSER = (
    "git/attributes.py",
    "config/document.py",
    "config/yaml_reader.py",
    "config/globs.py",
    "config/roles.py",
    "analysis/index.py",
    "analysis/fingerprints.py",
    "analysis/blobs.py",
    "analysis/outline.py",
    "analysis/safety/name_search.py",
    "analysis/safety/screening.py",
    "analysis/scan.py",
    "analysis/scopes.py",
    "analysis/side.py",
    "analysis/unchanged.py",
    "languages",
    "limits.py",
    "store",
    "syntax",
    "text.py",
)


@cache
def analyser_version() -> str:
    """A checksum of the code that makes facts, so that no change to it can meet stale ones."""
    checksum = crc32(f"{sys.version_info[:2]} {sys.byteorder}".encode())
    package = os.path.dirname(os.path.dirname(__file__))
    built = data_path("checksum")  # A wheel has one of all its code, and is spared the reading.
    pending = [built] if os.path.isfile(built) else [os.path.join(package, n) for n in _ANALYSER]
    while pending:
        path = pending.pop()
        if path.endswith(".py") or path == built:
            with open(path, "rb") as file:
                checksum = crc32(file.read(), checksum)
        elif not path.endswith("__pycache__") and os.path.isdir(path):
            pending += sorted(os.path.join(path, name) for name in os.listdir(path))
    return f"{checksum:08x}"


class TopLevel(NamedTuple):
    """A binding of a name in a module."""

    start: int
    end: int
    is_variable: bool
    holds_a_function: bool


def _packed(binding: Binding) -> tuple[int, int, bool, bool]:
    at, value, _ = binding
    holds_a_function = value is not None and value.kind is Kind.FUNCTION
    return (*at.span, at.kind not in (Kind.FUNCTION, Kind.CLASS), holds_a_function)


class HeldMemory:
    """An estimate of what blobs have taken. The collector cannot see the size of a tree."""

    size = 0

    def release_if_large(self, release: Callable[[], None]) -> None:
        if self.size > _REMEMBERED_BYTES:
            release()
            gc.collect()  # Trees hold cycles.
            self.size = 0


class Blob:
    """Each fact is found when first asked for, and raises UnreadableError if it cannot be."""

    def __init__(self, blobs: BlobCache, blob: str, language: Language) -> None:
        self._repository = blobs.repository
        self._cache = blobs.cache
        self._held = blobs.held
        self._kept = blobs.kept
        self.id = blob
        self.language = language
        self._other_version: tuple[Blob, Edits] | None = None

    def pair_with(self, later: Blob, edits: Edits) -> None:
        """Whichever version is parsed second then reuses the other's tree and outline."""
        later._other_version = self, edits
        self._other_version = later, [(added, removed) for removed, added in edits]

    @cached_property
    def raw(self) -> bytes:
        self.hold(raw := self._repository.read_blob(self.id, limit=MAX_SOURCE_BYTES))
        return raw

    def hold(self, raw: bytes) -> None:
        """Take its content from a caller that has read it already."""
        self._held.size += _TEXT_BYTES_PER_BYTE * len(raw)
        self.raw = raw

    @property
    def is_read(self) -> bool:
        return "raw" in vars(self)

    @cached_property
    def is_generated(self) -> bool:
        return is_generated(self._text_if_any)

    @cached_property
    def has_generator_header(self) -> bool:
        return has_generator_header(self._text_if_any)

    @property
    def _text_if_any(self) -> bytes:
        """Bundles are often too large to parse, and must still be told from source."""
        with suppress(UnreadableError):
            return self.source
        with suppress(UnreadableError):
            return self._repository.read_blob(self.id, limit=MAX_GENERATED_BYTES)
        return b""

    @cached_property
    def source(self) -> bytes:
        """The text in UTF-8, without the cost of parsing it."""
        encoding = self.cached("encoding", lambda: encoding_of(self.raw).encode())
        return source_of(self.raw, encoding.decode())

    @cached_property
    def parsed(self) -> Parsed:
        self._held.size += _TREE_BYTES_PER_BYTE * len(self.source)
        other, edits = self._other_version or (self, ())
        return self.tree_at_hand or parse_source(
            self.source, self.language, other.tree_at_hand, edits
        )

    @property
    def tree_at_hand(self) -> Parsed | None:
        return vars(self).get("parsed") or self._kept.get(self.id, self.language)

    def dismantle_trees(self) -> None:
        if "code" in vars(self):
            self.code.dismantle()

    def forget_trees(self) -> None:
        """They are made again if they are asked for, so no node of theirs may still be in use."""
        for name in ("parsed", "code", "functions", "lines", "line_starts"):
            vars(self).pop(name, None)

    @property
    def text(self) -> bytes:
        """What the parser is given: the source, with all but embedded code blanked."""
        return self.parsed.source if self.language.container else self.source

    @cached_property
    def syntax_errors(self) -> tuple[tuple[int, int], ...]:
        """The first and last line of each. This also tells whether the file can be read at all."""
        packed = self.cached("errors", lambda: marshal.dumps(self.parsed.errors))
        return tuple(marshal.loads(packed))

    @cached_property
    def lines(self) -> list[bytes]:
        return self.text.split(b"\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return line_starts(self.text)

    @cached_property
    def syntax(self) -> Syntax:
        return self.language.description.syntax()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.language.description.vocabulary()

    @cached_property
    def code(self) -> Node:
        lowerer = Lowerer(self.syntax.lowering, self.syntax.decorators, self.parsed.source)
        return lowerer.module(self.parsed.tree.root_node)

    @cached_property
    def outline(self) -> Outline:
        packed = self.cached("outline", lambda: scan(self.parsed, self._outlined_version()).pack())
        return Outline.unpack(packed)

    def _outlined_version(self) -> OtherVersion | None:
        other, _ = self._other_version or (None, ())
        if other and other.is_outlined and self.parsed.is_as_written:
            with suppress(UnreadableError):
                if other.parsed.is_as_written and other.parsed.language == self.parsed.language:
                    return OtherVersion(other.parsed.source, other.outline)
        return None

    @cached_property
    def seeds(self) -> Seeds:
        packed = self.cached("seeds", lambda: b"".join(map(bytes, seeds(self.outline))))
        both = array("I", packed)
        return Seeds(both[: len(both) // 2], both[len(both) // 2 :])

    @property
    def is_outlined(self) -> bool:
        return self._cache.has(self._key("outline"))

    @cached_property
    def declared_names(self) -> frozenset[str]:
        """What a search of its text takes for declarations. Empty if it cannot be read."""
        try:
            return frozenset(self.cached("names", self._declared_names).decode().split())
        except UnreadableError:
            return frozenset()

    def _declared_names(self) -> bytes:
        found = re.findall(self.vocabulary.declarations, self.raw)
        return b" ".join(map(b" ".join, found)).replace(b",", b" ")

    @cached_property
    def definitions(self) -> dict[str, list[TopLevel]]:
        """Where each name of the module is bound, for files that ask without needing its tree."""
        packed: dict[str, list[tuple[int, int, bool, bool]]]
        packed = marshal.loads(self.cached("definitions", self._definitions))
        return {name: list(map(TopLevel._make, found)) for name, found in packed.items()}

    def _definitions(self) -> bytes:
        declared = Scopes(self.code, self.parsed.source, self.syntax).declared(self.code)
        return marshal.dumps({name: [*map(_packed, found)] for name, found in declared.items()})

    @cached_property
    def functions(self) -> dict[str, Node]:
        """The first function or method of each name, of those inside no other function."""
        with uncharged():
            nodes = list(self.code.own())
        return {node.text: node for node in reversed(nodes) if node.kind is Kind.FUNCTION}

    @cached_property
    def function_names(self) -> frozenset[str]:
        """The names in `functions`, for files that ask without needing its tree."""
        packed = self.cached("functions", lambda: marshal.dumps(list(self.functions)))
        return frozenset(marshal.loads(packed))

    @cached_property
    def imports(self) -> tuple[Import, ...]:
        """Empty for a file that cannot be read."""
        try:
            return tuple(map(Import._make, marshal.loads(self.cached("imports", self._imports))))
        except UnreadableError:
            return ()

    def _imports(self) -> bytes:
        find_imports = self.language.description.import_finder()
        found = find_imports(self.parsed.tree.root_node, self.parsed.source)
        return marshal.dumps(list(map(tuple, found)))

    def _key(self, kind: str) -> str:
        language = self.language
        return f"{self.id} {language.container or language.name} {language.grammar} {kind}"

    def cached(self, kind: str, find: Callable[[], bytes]) -> bytes:
        """`find` may read nothing but this blob, and its code must be listed in `_ANALYSER`."""
        packed = self._cache.get(key := self._key(kind))
        if packed is None:
            self._cache.put(key, packed := find())
        return packed


class BlobCache:
    """Hands out blobs, so that the two sides of a change share what is known of each."""

    def __init__(
        self, repository: Repository, facts_cache: FactsCache, kept: KeptTrees | None = None
    ) -> None:
        self.repository = repository
        self.cache = facts_cache
        self.held = HeldMemory()
        self.kept = kept or KeptTrees()
        self.blob = lru_cache(_REMEMBERED_BLOBS)(self._blob)

    def _blob(self, blob: str, language: Language) -> Blob:
        return Blob(self, blob, language)


def with_blob_cache(
    repository: Repository, work: Callable[[BlobCache], _Result], *, use_cache: bool = True
) -> _Result:
    """Do work with the cache. If that fails, start over with a new one, or with none on disk."""
    for _ in range(2 if use_cache else 0):
        try:
            with closing(open_cache(repository.state_dir, analyser_version())) as facts_cache:
                return work(BlobCache(repository, facts_cache))
        except (*CACHE_FAULTS, OSError) as fault:
            if not is_damage(fault):
                break
            discard_caches(repository.state_dir)
    with closing(FactsCache()) as facts_cache:
        return work(BlobCache(repository, facts_cache))
