"""An audit as one self-contained page."""

from tiergate.debt.model import Audit
from tiergate.limits import MAX_SHOWN_FINDINGS
from tiergate.report import wording
from tiergate.report.audit import outline as audit_outline
from tiergate.report.audit.hot_spots import HEAT_LEVELS, hot_spots
from tiergate.report.html import page
from tiergate.report.verdict import outline
from tiergate.report.verdict.listings import listings

_ROWS = 25
_CODE_LINES = 30


def render(audit: Audit) -> str:
    entries = audit_outline.entries(audit)
    shown = [
        (debt, outline.ShownFinding(found, audit_outline.tone(debt), (*outline.details(found),)))
        for debt in entries[:MAX_SHOWN_FINDINGS]
        for found in [debt.finding]
    ]
    numbered = reversed(list(enumerate(shown, start=1)))
    return page(
        "audit.html",
        audit=audit,
        shown=shown,
        left_out=len(entries) - len(shown),
        first_entry={debt.finding.path: number for number, (debt, _) in numbered},
        folders=hot_spots(audit.files),
        heat_levels=HEAT_LEVELS,
        tables=audit_outline.tables(audit, _ROWS),
        listings=lambda finding: listings(finding, _CODE_LINES),
        audit_outline=audit_outline,
        outline=outline,
        wording=wording,
    )
