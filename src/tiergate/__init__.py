"""Judge a change PASS, REVIEW or REJECT."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tiergate.api import audit, check, replay
    from tiergate.errors import NothingToJudgeError, TiergateError
    from tiergate.history.api import analyse_history
    from tiergate.iterations.tracker import Tracker
    from tiergate.model import Decision, Effect, Finding, Supplied, Verdict

__version__ = "0.1.0"
__all__ = [
    "Decision",
    "Effect",
    "Finding",
    "NothingToJudgeError",
    "Supplied",
    "TiergateError",
    "Tracker",
    "Verdict",
    "analyse_history",
    "audit",
    "check",
    "replay",
]

# Imported when first used, so that a command loads only what it needs.
_HOMES = {
    "audit": "api",
    "check": "api",
    "replay": "api",
    "analyse_history": "history.api",
    "Tracker": "iterations.tracker",
    "NothingToJudgeError": "errors",
    "TiergateError": "errors",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'model')}"), name)
