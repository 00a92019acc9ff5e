"""The database file: its version, its locks, and what happens when it is damaged."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Callable
from typing import TypeVar

from tiergate.errors import TiergateError
from tiergate.iterations.tables import MIGRATIONS, SCHEMA, DamagedError, Tables

FILE_NAME = "iterations.db"
FORMAT_VERSION = 2
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_Result = TypeVar("_Result")


class StoreError(TiergateError):
    """The record of tries could not be read or written."""


class Store:
    """Runs each piece of work in one transaction, on a connection of its own."""

    def __init__(self, folder: str, *, wait_seconds: float, warn: Callable[[str], None]) -> None:
        self.folder = folder
        self.path = os.path.join(folder, FILE_NAME)
        self._wait_seconds = wait_seconds
        self._warn = warn

    def read(self, work: Callable[[Tables], _Result]) -> _Result:
        """Run `work` without creating anything: a store that is not there reads as empty."""
        return self._run(work, writing=False)

    def write(self, work: Callable[[Tables], _Result]) -> _Result:
        """Run `work` as the only writer. If it raises, nothing is written."""
        return self._run(work, writing=True)

    def _run(self, work: Callable[[Tables], _Result], *, writing: bool) -> _Result:
        opened = self._identity()
        try:
            try:
                return self._transact(work, writing)
            except (sqlite3.DatabaseError, DamagedError) as error:
                if not _is_damage(error):
                    raise
                if self._identity() == opened:  # else another process has already replaced it
                    self._set_aside(error)
                return self._transact(work, writing)
        except (sqlite3.Error, DamagedError, OSError) as error:
            raise StoreError(f"cannot use {self.path}: {error}. {_way_out(error)}") from error

    def _transact(self, work: Callable[[Tables], _Result], writing: bool) -> _Result:
        if writing:
            os.makedirs(self.folder, exist_ok=True)
        elif self._identity() is None:
            return _on_empty_tables(work)
        connection = sqlite3.connect(self.path, timeout=self._wait_seconds, isolation_level=None)
        with contextlib.closing(connection):  # closing rolls back what was not committed
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            version = self._version(connection)
            if writing:
                _upgrade(connection, version)
            elif not version:
                return _on_empty_tables(work)
            result = work(Tables(connection))
            connection.execute("COMMIT")
        return result

    def _version(self, connection: sqlite3.Connection) -> int:
        """Return the store's format version, which is 0 while it has no tables."""
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise StoreError(
                f"{self.path} was written by a newer tiergate (format {version}; this one reads "
                f"{FORMAT_VERSION}) and was left untouched. Upgrade tiergate to use it."
            )
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if version == 0 and not names:
            return 0
        if version <= 0 or not names.issuperset(SCHEMA):
            raise DamagedError("it does not hold the expected tables")
        return version

    def _identity(self) -> int | None:
        try:
            return os.stat(self.path).st_ino
        except OSError:
            return None

    def _set_aside(self, error: Exception) -> None:
        aside = f"{self.path}.damaged-{time.time_ns()}"
        for suffix in ("-journal", ""):  # a journal left behind would be played into the new store
            with contextlib.suppress(FileNotFoundError):
                os.rename(self.path + suffix, aside + suffix)
        self._warn(f"The record of tries was damaged ({error}), so it was set aside as {aside}.")


def _upgrade(connection: sqlite3.Connection, version: int) -> None:
    for step in range(version, FORMAT_VERSION):
        for statement in MIGRATIONS[step] if step else SCHEMA.values():
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {step + 1}")


def _on_empty_tables(work: Callable[[Tables], _Result]) -> _Result:
    with contextlib.closing(sqlite3.connect(":memory:")) as connection:
        _upgrade(connection, 0)
        return work(Tables(connection))


def _primary_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_damage(error: Exception) -> bool:
    return isinstance(error, DamagedError) or _primary_code(error) in _DAMAGE_CODES


def _way_out(error: Exception) -> str:
    if _primary_code(error) == sqlite3.SQLITE_BUSY:
        return "Another process is holding it: try again when that is done."
    return "Make it writable, or set TIERGATE_HOME to a folder that is."
