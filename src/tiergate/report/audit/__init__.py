"""An audit in each format. Only the module of the format that is asked for is imported."""

import importlib

from tiergate.debt.model import Audit

FORMATS = ("text", "json", "markdown", "sarif", "html")


def render(audit: Audit, format: str, colour: bool = False) -> str:
    if format not in FORMATS:
        raise ValueError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    module = importlib.import_module(f"{__name__}.{format}")
    report: str = module.render(audit, colour) if format == "text" else module.render(audit)
    return report
