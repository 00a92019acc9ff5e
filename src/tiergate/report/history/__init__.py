"""A history report in each format. Only the module of the format that is asked for is imported."""

import importlib

from tiergate.history.model import HistoryReport

FORMATS = ("text", "json", "markdown", "html")


def render(report: HistoryReport, format: str, colour: bool = False) -> str:
    module = importlib.import_module(f"{__name__}.{format}")
    document: str = module.render(report, colour) if format == "text" else module.render(report)
    return document
