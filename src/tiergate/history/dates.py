"""Reading the times given to `--since` and `--until`."""

import contextlib
import re
import time
from datetime import date, datetime, timedelta

from tiergate.errors import GitError, UsageError
from tiergate.git.repository import Repository
from tiergate.git.settings import parse_date

_DAYS_AGO = {"today": 0, "yesterday": 1}
_SECONDS = {"m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_HINT = "Write a time such as 2025-03-01, 2025-03-01T14:00+01:00, 12h or '2 weeks ago'."


def seconds_of(repository: Repository, when: str | datetime, *, is_end: bool) -> int:
    """A day alone means all of it, in local time: its start, or its end."""
    if isinstance(when, datetime):
        return int(when.timestamp())
    text = when.strip()
    if short := re.fullmatch(r"(\d{1,9})([mhdw])", text):
        return int(time.time()) - int(short[1]) * _SECONDS[short[2]]
    if text in _DAYS_AGO:
        text = str(date.today() - timedelta(_DAYS_AGO[text]))
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        text += "T23:59:59" if is_end else "T00:00"
    with contextlib.suppress(ValueError, OverflowError):
        return int(datetime.fromisoformat(text).timestamp())
    if text and not re.match(r"\d{4}-\d\d-\d\dT", text):
        with contextlib.suppress(GitError):
            return min(parse_date(repository, text), 2**62)
    raise UsageError(f"{when!r} is no time. {_HINT}")
