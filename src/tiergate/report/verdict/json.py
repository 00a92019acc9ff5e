"""A verdict for scripts, whole. schemas/report.schema.json describes it."""

from tiergate import __version__
from tiergate.model import Verdict
from tiergate.report.escape import json_document

SCHEMA_VERSION = 1
_HEADER = {"schema_version": SCHEMA_VERSION, "tiergate_version": __version__}


def render(verdict: Verdict) -> str:
    return json_document(_HEADER | verdict._asdict())


def render_nothing(reason: str) -> str:
    return json_document(
        _HEADER
        | {
            "decision": None,
            "nothing_to_judge": reason,
            "reason_codes": [],
            "metrics": None,
            "evidence": {},
            "findings": [],
            "skipped": [],
            "not_judged": [],
        }
    )
