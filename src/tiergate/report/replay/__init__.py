"""A replay in each format. Only the module of the format that is asked for is imported."""

import importlib

from tiergate.model import Replay

FORMATS = ("text", "json", "markdown", "html")


def render(replay: Replay, format: str, colour: bool = False) -> str:
    if format not in FORMATS:
        raise ValueError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    module = importlib.import_module(f"{__name__}.{format}")
    report: str = module.render(replay, colour) if format == "text" else module.render(replay)
    return report
