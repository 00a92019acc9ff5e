"""A verdict in each format. Only the module of the format that is asked for is imported."""

import importlib
from typing import Protocol, cast

from tiergate.model import Verdict

FORMATS = ("text", "json", "markdown", "sarif", "github", "gitlab", "junit", "html")


class _Format(Protocol):
    """What each module named in FORMATS provides."""

    def render(self, verdict: Verdict) -> str: ...

    def render_nothing(self, reason: str) -> str: ...


def render(verdict: Verdict, format: str, colour: bool = False) -> str:
    if format == "text":
        from tiergate.report.verdict import text

        return text.render(verdict, colour)
    return _load(format).render(verdict)


def render_nothing(format: str, reason: str) -> str:
    """Say that there was no change to judge, in a way that nobody will take for a PASS."""
    return _load(format).render_nothing(reason)


def _load(format: str) -> _Format:
    if format not in FORMATS:
        raise ValueError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    return cast(_Format, importlib.import_module(f"{__name__}.{format}"))
