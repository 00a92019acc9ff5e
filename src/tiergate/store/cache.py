"""The facts cache: what is known about each blob, and which paths ever held which code.

Nothing in it depends on a branch and nothing is ever updated, so gates that run at once cannot
mislead each other. It can be deleted at any time.
"""

from __future__ import annotations

import contextlib
import os
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from operator import itemgetter
from zlib import crc32

from tiergate.limits import MAX_CACHE_BYTES

_PREFIX = "facts-"
_IN_MEMORY = ":memory:"
_LOCK_WAIT_SECONDS = 3  # longer than any one write; after it, the gate does without
_LAST_WAIT_MILLISECONDS = 100
_FACTS_PER_WRITE = 1000
_FACTS_PER_SHARED_WRITE = 32
_CHECKSUM_BYTES = 4
_SCHEMA = """
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS facts (key TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS paths (id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS indexed (
    blob TEXT, path INTEGER, PRIMARY KEY (blob, path)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS fingerprints (
    hash INTEGER, path INTEGER, PRIMARY KEY (hash, path)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS trees (scope TEXT, tree TEXT, UNIQUE (scope, tree));
PRAGMA user_version = 1;
COMMIT;
"""

# What a damaged, locked, full or read-only cache raises.
CACHE_FAULTS = (sqlite3.Error,)


class FactsCache:
    def __init__(self, path: str = _IN_MEMORY) -> None:
        self._path = path
        self._unwritten: dict[str, bytes] = {}
        self.is_shared = False  # Other processes are finding the same facts, and want them soon.
        _ = self._db  # A fault shows before any work is done.

    @cached_property
    def _db(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)
        try:
            db.execute("PRAGMA synchronous = NORMAL")
            if not db.execute("PRAGMA user_version").fetchone()[0]:
                db.executescript(_SCHEMA)
            db.execute("SELECT 1 FROM trees LIMIT 0")  # This reads the whole schema.
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged schema.
            db.close()
            raise sqlite3.DatabaseError("the schema is damaged") from error
        except sqlite3.Error:
            db.close()
            raise
        return db

    def disconnect(self) -> None:
        """A connection to a file must not cross a fork. The next question opens another."""
        if self._path != _IN_MEMORY and (db := vars(self).pop("_db", None)):
            db.close()

    def close(self) -> None:
        """Save what is left, if that is quick: the verdict no longer depends on it."""
        with contextlib.suppress(*CACHE_FAULTS), contextlib.closing(self._db):
            self._db.execute(f"PRAGMA busy_timeout = {_LAST_WAIT_MILLISECONDS}")
            self.flush()

    def has(self, key: str) -> bool:
        query = "SELECT 1 FROM facts WHERE key = ?"
        return key in self._unwritten or self._db.execute(query, (key,)).fetchone() is not None

    def get(self, key: str) -> bytes | None:
        value = self._unwritten.get(key)
        if value is None:
            query = "SELECT CAST(value AS BLOB) FROM facts WHERE key = ?"
            row = self._db.execute(query, (key,)).fetchone()
            value = row and row[0]
        if value is None:
            return None
        content = value[_CHECKSUM_BYTES:]
        if not value.startswith(_checksum(key, content)):
            raise sqlite3.DatabaseError("a value is damaged, or is that of another key")
        return content

    def put(self, key: str, value: bytes) -> None:
        """It is not compressed, which would take a twentieth of a large check's time."""
        self._unwritten[key] = _checksum(key, value) + value
        if self.is_shared and len(self._unwritten) >= _FACTS_PER_SHARED_WRITE:
            self.flush()

    def take_unwritten(self) -> dict[str, bytes]:
        """Hand over what was put, for another cache's `put_all`."""
        taken, self._unwritten = self._unwritten, {}
        return taken

    def borrow(self, taken: dict[str, bytes]) -> None:
        """Like `put_all`, but write nothing yet."""
        self._unwritten.update(taken)

    def put_all(self, taken: dict[str, bytes]) -> None:
        self._unwritten.update(taken)
        if len(self._unwritten) >= _FACTS_PER_WRITE:
            self.flush()

    def flush(self) -> None:
        if self._unwritten:
            with self._transaction():
                rows = self._unwritten.items()
                self._db.executemany("INSERT OR IGNORE INTO facts VALUES (?, ?)", rows)
            self._unwritten.clear()

    def is_indexed(self, path: str, blob: str) -> bool:
        query = (
            "SELECT 1 FROM indexed i JOIN paths p ON p.id = i.path WHERE blob = ? AND p.path = ?"
        )
        return self._db.execute(query, (blob, os.fsencode(path))).fetchone() is not None

    def index(self, files: Iterable[tuple[str, str, Collection[int]]]) -> None:
        """Record each path, its blob and the blob's fingerprints."""
        self.flush()
        with self._transaction():
            rows: list[tuple[int, int]] = []
            for path, blob, fingerprints in files:
                name = (os.fsencode(path),)
                self._db.execute("INSERT OR IGNORE INTO paths (path) VALUES (?)", name)
                (key,) = self._db.execute("SELECT id FROM paths WHERE path = ?", name).fetchone()
                self._db.execute("INSERT OR IGNORE INTO indexed VALUES (?, ?)", (blob, key))
                rows += [(fingerprint, key) for fingerprint in fingerprints]
            rows.sort(key=itemgetter(0))
            self._db.executemany("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", rows)

    def holders_of(self, fingerprints: Iterable[int]) -> Iterator[tuple[int, str]]:
        """Yield each of the fingerprints with each path that ever held it."""
        query = (
            "SELECT hash, CAST(p.path AS BLOB) FROM json_each(?) "
            "JOIN fingerprints f ON hash = value JOIN paths p ON p.id = f.path"
        )
        for fingerprint, path in self._db.execute(query, (str(sorted(fingerprints)),)):
            yield fingerprint, os.fsdecode(path)

    def indexed_tree(self, scope: str, wanted: str) -> str | None:
        """Return `wanted` if all of that tree is indexed, or else the latest tree that is."""
        query = "SELECT tree FROM trees WHERE scope = ? ORDER BY tree = ? DESC, rowid DESC LIMIT 1"
        row = self._db.execute(query, (scope, wanted)).fetchone()
        return str(row[0]) if row else None

    def mark_indexed(self, scope: str, tree: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO trees VALUES (?, ?)", (scope, tree))

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield


def _checksum(key: str, value: bytes) -> bytes:
    return crc32(value, crc32(key.encode())).to_bytes(_CHECKSUM_BYTES)


def open_cache(folder: str, version: str) -> FactsCache:
    """Open the cache of one analyser version. All versions together are kept within the bound."""
    name = f"{_PREFIX}{version}.sqlite"
    os.makedirs(folder, exist_ok=True)
    files = _cache_files(folder)
    if sum(status.st_size for status in files.values()) > MAX_CACHE_BYTES:
        discard_caches(folder)
    elif files and name not in files:
        # One other stays, since a hook and a command line of different versions often take turns.
        latest = max(files, key=lambda file: files[file].st_mtime_ns)
        discard_caches(folder, keep=(name, latest.partition(".")[0] + "."))
    return FactsCache(os.path.join(folder, name))


def discard_caches(folder: str, keep: tuple[str, ...] = ()) -> None:
    """Remove the caches, with their journals, except those whose names start as in `keep`."""
    for name in _cache_files(folder):
        if not name.startswith(keep):
            with contextlib.suppress(OSError):
                os.remove(os.path.join(folder, name))


def _cache_files(folder: str) -> dict[str, os.stat_result]:
    files = {}
    for name in os.listdir(folder) if os.path.isdir(folder) else ():
        if name.startswith(_PREFIX):
            with contextlib.suppress(FileNotFoundError):  # Another gate has just closed it.
                files[name] = os.stat(os.path.join(folder, name))
    return files


def is_damage(fault: Exception) -> bool:
    """Tell a cache that must be rebuilt from one that is only busy or cannot be written."""
    passing = ("BUSY", "LOCKED", "READONLY", "FULL", "CANTOPEN", "IOERR", "PERM", "PROTOCOL")
    name = getattr(fault, "sqlite_errorname", "").removeprefix("SQLITE_")
    return not isinstance(fault, OSError) and not name.startswith(passing)
