"""One line of what `tiergate doctor` found."""

from typing import Literal, NamedTuple


class Checkup(NamedTuple):
    subject: str
    status: Literal["ok", "warning", "broken"]
    message: str
    fix: str = ""
