"""What the readers of coverage and benchmark reports share."""

import math
import os
from collections.abc import Callable
from typing import TypeVar

from tiergate.errors import InputError, UnreadableError
from tiergate.limits import MAX_INPUT_BYTES
from tiergate.text import read_text

FilePath = str | os.PathLike[str]
_Result = TypeVar("_Result")
_LARGEST_AMOUNT = 1e30  # so that no sum or ratio of amounts overflows


def read_report(path: FilePath, parse: Callable[[str], _Result], expected: str) -> _Result:
    """Parse a file. A fault becomes an InputError that names the file and what was `expected`."""
    text = read_text(os.fspath(path), MAX_INPUT_BYTES)
    try:
        if not text.strip():
            raise UnreadableError("the file is empty")
        return parse(text)
    except UnreadableError as error:
        raise InputError(f"{os.fspath(path)}: {error}. Supply {expected}.") from error


def amount(value: object, what: str) -> float:
    """Read a count or a duration, written as a number or as text."""
    try:
        number = float(value) if isinstance(value, int | float | str) else math.nan
    except (ValueError, OverflowError):
        number = math.nan
    if isinstance(value, bool) or not 0 <= number <= _LARGEST_AMOUNT:
        found = "missing" if value is None else f"{str(value)[:40]!r}, not a number from zero up"
        raise UnreadableError(f"{what} is {found}")
    return number
