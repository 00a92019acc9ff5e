"""An audit as SARIF 2.1.0, worst first."""

from tiergate.debt.model import Audit
from tiergate.limits import MAX_CI_PROBLEMS
from tiergate.model import Effect, Finding
from tiergate.report.audit import outline
from tiergate.report.style import Tone
from tiergate.report.verdict.problems import Annotation, Level
from tiergate.report.verdict.sarif import sarif_log
from tiergate.report.wording import left_out

_LEVELS: dict[Tone, Level] = {"bad": "error", "warn": "warning", "info": "note"}


def render(audit: Audit) -> str:
    shown = audit.debts[:MAX_CI_PROBLEMS]
    problems = [Annotation(_LEVELS[outline.tone(debt)], debt.finding) for debt in shown]
    problems += [_note("warning", f"Not judged in full: {why}", p) for p, why in audit.skipped]
    problems += [_note("note", f"Not judged: {why}", path) for path, why in audit.not_judged]
    problems += [_note("note", note) for note in audit.notes]
    if rest := len(audit.debts) - len(shown):
        problems.append(_note("warning", left_out(rest, "finding")))
    return sarif_log(problems, {"audited": audit.sha, "totals": audit.totals})


def _note(level: Level, message: str, path: str = "") -> Annotation:
    return Annotation(level, Finding("NOTE", Effect.VIOLATED, path, 0, message))
