"""Sessions as JSON Lines, one to a line, so that files from several machines can be joined."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from tiergate.errors import InputError
from tiergate.iterations.model import Outcome, Session, Try, storable
from tiergate.iterations.tables import Tables

EXPORT_VERSION = 2
LARGEST_NUMBER = 253_402_300_799_999  # as a time, the end of the year 9999
_KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}
_Value = TypeVar("_Value")


class Imported(NamedTuple):
    added: int
    updated: int  # known already, and the file's copy had gone further
    unchanged: int
    expired: int  # older than the retention


def to_line(session: Session) -> str:
    tries = [each._asdict() for each in session.tries]
    # Version 2 adds only the outcome `bypassed`, so older readers can still take the other lines.
    version = EXPORT_VERSION if session.outcome is Outcome.BYPASSED else 1
    return json.dumps({"version": version, **session._asdict(), "tries": tries}) + "\n"


def from_lines(lines: Iterable[str], name: str) -> Iterator[Session]:
    for number, line in enumerate(lines, 1):
        # Files that were joined may each have begun with a byte order mark.
        if not (text := line.lstrip("\ufeff").strip()):
            continue
        try:
            yield _session(json.loads(text))
        except (ValueError, RecursionError) as error:
            cause = f"not JSON ({error.msg})" if isinstance(error, json.JSONDecodeError) else error
            raise InputError(
                f"{name}, line {number}: {cause}. Nothing was imported. "
                "Mend the line, or write the file again with `tiergate iterations export`."
            ) from error


def merge(tables: Tables, sessions: Iterable[Session], oldest_kept: int) -> Imported:
    """Keep whichever copy of each session has gone further, so order and repeats do not matter."""
    added = updated = unchanged = expired = 0
    for session in sessions:
        known = tables.session(session.id)
        if known and _progress(known) >= _progress(session):
            unchanged += 1
        elif session.updated < oldest_kept:
            expired += 1
        else:
            tables.save(session)
            added += known is None
            updated += known is not None
    return Imported(added, updated, unchanged, expired)


def _progress(session: Session) -> tuple[int, bool, int]:
    return len(session.tries), session.outcome is not None, session.updated


def _session(record: Any) -> Session:
    version = _number(record, "version", minimum=1)
    if version > EXPORT_VERSION:
        raise ValueError(
            f"written by a newer tiergate (format {version}; this one reads {EXPORT_VERSION}), "
            "so upgrade to read it"
        )
    outcome = record.get("outcome")
    if outcome is not None and outcome not in list(Outcome):
        raise ValueError(f'"outcome" must be null or one of {", ".join(Outcome)}')
    return Session(
        id=_text(record, "id", required=True),
        agent=_text(record, "agent", required=True),
        started=_number(record, "started"),
        updated=_number(record, "updated"),
        max_iterations=_number(record, "max_iterations", minimum=1),
        circuit_breaker=_number(record, "circuit_breaker", minimum=1),
        task=_text(record, "task"),
        type=_text(record, "type"),
        complexity=_text(record, "complexity"),
        promises=_words(record, "promises"),
        promise_met=_text(record, "promise_met"),
        outcome=Outcome(outcome) if outcome else None,
        tries=tuple(map(_try, _field(record, "tries", list))),
    )


def _try(record: Any) -> Try:
    return Try(
        at=_number(record, "at"),
        passed=_field(record, "passed", bool),
        violated=_words(record, "violated"),
        waived=_words(record, "waived"),
    )


def _field(record: Any, key: str, kind: type[_Value]) -> _Value:
    if not isinstance(record, dict):
        raise ValueError("a session and each of its tries must be an object")
    value = record.get(key)
    if type(value) is not kind:  # not isinstance, to which True is a number
        raise ValueError(f'"{key}" must be {_KINDS[kind]}')
    return value


def _number(record: Any, key: str, minimum: int = 0) -> int:
    value = _field(record, key, int)
    if not minimum <= value <= LARGEST_NUMBER:
        raise ValueError(f'"{key}" must be from {minimum} to {LARGEST_NUMBER}')
    return value


def _text(record: Any, key: str, required: bool = False) -> str:
    value = _field(record, key, str)
    if required and not value:
        raise ValueError(f'"{key}" must not be empty')
    return storable(value)


def _words(record: Any, key: str) -> tuple[str, ...]:
    words = _field(record, key, list)
    if not all(isinstance(word, str) for word in words):
        raise ValueError(f'"{key}" must be a list of text')
    return tuple(map(storable, words))
