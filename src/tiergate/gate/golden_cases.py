"""Reads a golden set: a folder of cases, each with before/, after/ and expected.yaml."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tiergate.config.document import InvalidError
from tiergate.config.shapes import Choice, ListOf, Number, Section, Setting, Text
from tiergate.config.yaml_reader import read_document
from tiergate.errors import InputError
from tiergate.limits import MAX_CONFIG_BYTES, MAX_INPUT_BYTES
from tiergate.model import Decision
from tiergate.text import read_text

EXPECTED_FILE = "expected.yaml"
FORMAT_VERSION = 1
_SIDES = ("before", "after")
_LAYOUT = f"A case is a folder that holds before/, after/ and {EXPECTED_FILE}."
# pip compiles the shipped cases when it installs them.
_LEFTOVERS = frozenset({".git", "__pycache__"})


class Expected(NamedTuple):
    """What a case says of its verdict. What is None is not compared."""

    decision: str
    summary: str = ""
    strict: str | None = None  # the decision under the strict profile, where it is another
    reason_codes: tuple[str, ...] | None = None
    M1: int | None = None
    M2: int | None = None
    M3: float | None = None
    version: int = FORMAT_VERSION


class Case(NamedTuple):
    name: str
    expected: Expected
    before: Mapping[str, bytes]
    after: Mapping[str, bytes]


_DECISION = Setting(Choice(tuple(decision.value for decision in Decision)))
_EXPECTED = Section(
    {
        "decision": _DECISION,
        "summary": Setting(Text()),
        "strict": _DECISION,
        "reason_codes": Setting(ListOf(Text())),
        "M1": Setting(Number(whole=True)),
        "M2": Setting(Number(whole=True)),
        "M3": Setting(Number(whole=False)),
        "version": Setting(Choice((str(FORMAT_VERSION),))),
    },
    build=lambda version=None, **given: Expected(**given),
    required=("decision",),
)


def read_set(folder: Path) -> list[Case]:
    """Read every case, in order of name. The folder of a single case is a set of one."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name the folder that holds the cases.")
    if any((folder / name).exists() for name in (EXPECTED_FILE, *_SIDES)):
        return [_read_case(folder)]
    cases = [
        _read_case(entry)
        for entry in sorted(folder.iterdir())
        if entry.is_dir() and not entry.name.startswith(".") and entry.name not in _LEFTOVERS
    ]
    if not cases:
        raise InputError(f"{folder} holds no cases. {_LAYOUT}")
    return cases


def _read_case(folder: Path) -> Case:
    if not (folder / EXPECTED_FILE).is_file():
        raise InputError(f"{folder} has no {EXPECTED_FILE}. {_LAYOUT}")
    expected = _read_expected(folder / EXPECTED_FILE)
    # Git keeps no empty folder, so a side that is absent is a side with no files.
    for entry in folder.iterdir():
        if entry.is_dir() and entry.name not in (*_SIDES, *_LEFTOVERS):
            raise InputError(f"{entry} is neither before/ nor after/. Rename or remove it.")
    before, after = (_read_side(folder / side) for side in _SIDES)
    if before == after:
        raise InputError(f"{folder} holds no change: before/ and after/ are the same. {_LAYOUT}")
    return Case(folder.resolve().name, expected, before, after)


def _read_expected(file: Path) -> Expected:
    text = read_text(str(file), MAX_CONFIG_BYTES)
    try:
        expected: Expected = _EXPECTED.read(read_document(text), "expected")
    except InvalidError as error:
        problems = (f"{file}:{line}: {message}" for line, message in error.problems)
        raise InputError("\n".join(problems)) from None
    return expected


def _read_side(folder: Path, prefix: str = "") -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for entry in sorted(folder.iterdir()) if folder.exists() else ():
        if entry.name in _LEFTOVERS:
            continue
        if entry.is_symlink() or not (entry.is_dir() or entry.is_file()):
            raise InputError(f"{entry} is not a plain file or folder. Put a copy in its place.")
        if entry.is_dir():
            files |= _read_side(entry, f"{prefix}{entry.name}/")
        elif entry.stat().st_size > MAX_INPUT_BYTES:
            raise InputError(f"{entry} is over the limit of {MAX_INPUT_BYTES:,} bytes. Remove it.")
        else:
            files[prefix + entry.name] = entry.read_bytes()
    return files
