"""An audit for scripts, whole. schemas/audit.schema.json describes it."""

from tiergate import __version__
from tiergate.debt.model import Audit
from tiergate.report.escape import json_document

SCHEMA_VERSION = 1


def render(audit: Audit) -> str:
    findings = [
        finding._asdict() | {"points": points, "commits": commits, "score": score}
        for finding, points, commits, score in audit.debts
    ]
    fields = {name: value for name, value in audit._asdict().items() if name != "debts"}
    header = {"schema_version": SCHEMA_VERSION, "tiergate_version": __version__}
    return json_document(header | fields | {"findings": findings})
