"""What a report says about an audit, and in what order. Nothing here is escaped yet."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tiergate.debt.audit import LARGE_FILE_LINES
from tiergate.debt.model import Audit, Debt
from tiergate.model import Effect, Skipped
from tiergate.report.style import Tone
from tiergate.report.verdict.folding import folded
from tiergate.report.wording import counted, left_out, short_sha

BY_RULE, TREND = "By rule", "Trend"
RANKING = "The score is how bad a finding is, weighted by the last year's commits to its file."
_NAMED_FILES = 3  # for each reason that files were not judged
_LINES_PER_RATE = 1000


class AuditTable(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    right: Sequence[int]  # the columns of figures
    rest: str = ""  # what was left out


def headline(audit: Audit) -> str:
    total = sum(audit.totals.values())
    return counted(total, "finding") if total else "No debt found"


def subject(audit: Audit) -> str:
    sha = short_sha(audit.sha)
    parts = [
        sha if audit.sha.startswith(audit.ref) else f"{audit.ref} ({sha})",
        f"{counted(audit.judged_files, 'file')} judged",
        f"{counted(sum(file.lines for file in audit.files), 'line')} of source",
    ]
    if unread := unread_files(audit):
        parts.append(f"{counted(unread, 'file')} not judged")
    if audit.profile != "default":
        parts.append(f"{audit.profile} profile")
    return ", ".join(parts)


def unread_files(audit: Audit) -> int:
    return len({file.path for file in (*audit.skipped, *audit.not_judged)})


def entries(audit: Audit) -> list[Debt]:
    """The debts for people: the findings that tell of one action come as one."""
    by_fingerprint = {debt.finding.fingerprint: debt for debt in audit.debts}
    return [by_fingerprint[f.fingerprint]._replace(finding=f) for f in folded(audit.findings)]


def tone(debt: Debt) -> Tone:
    finding = debt.finding
    if finding.effect is not Effect.VIOLATED:
        return "info"
    return "bad" if finding.critical or finding.severity == "reject" else "warn"


def rank(debt: Debt) -> str:
    return f"score {debt.score:,}, {counted(debt.commits, 'commit')}"


def by_rule(totals: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {code}" for code, count in totals.items())


def rates(audit: Audit) -> list[int]:
    """The points for each 1,000 lines of source, along the trend."""
    return [round(_LINES_PER_RATE * p.points / p.lines) if p.lines else 0 for p in audit.trend]


def tables(audit: Audit, limit: int) -> list[AuditTable]:
    """The tables that have rows. Rules and the trend are whole, and the others cut to `limit`."""
    lists = (_folders(audit), _large_files(audit), _waivers(audit), *_unjudged(audit))
    every = [_rules(audit), _trend(audit), *(_cut(table, limit) for table in lists)]
    return [table for table in every if table.rows or table.rest]


def _cut(table: AuditTable, limit: int) -> AuditTable:
    rest = len(table.rows) - limit
    return table._replace(rows=table.rows[:limit], rest=left_out(rest, "row") if rest > 0 else "")


def _rules(audit: Audit) -> AuditTable:
    scores: Counter[str] = Counter()
    for debt in audit.debts:
        scores[debt.finding.code] += debt.score
    rows = [
        (f"{code} {audit.titles[code]}", f"{audit.totals[code]:,}", f"{score:,}")
        for code, score in scores.most_common()
        if code in audit.totals
    ]
    return AuditTable(BY_RULE, ("Rule", "Findings", "Score"), rows, (1, 2))


def _trend(audit: Audit) -> AuditTable:
    rows = [
        (
            point.date.partition("T")[0],
            short_sha(point.sha),
            f"{point.lines:,}",
            f"{sum(point.totals.values()):,}",
            f"{point.points:,}",
            f"{rate:,}",
            f"{point.skipped:,}",
        )
        for point, rate in zip(audit.trend, rates(audit), strict=True)
    ]
    header = ("Date", "Commit", "Lines", "Findings", "Points", "Per 1,000 lines", "Files skipped")
    return AuditTable(TREND, header, rows, range(2, len(header)))


def _folders(audit: Audit) -> AuditTable:
    rows = [(f.path, f"{f.score:,}", f"{f.lines:,}", by_rule(f.totals)) for f in audit.folders]
    return AuditTable("By folder", ("Folder", "Score", "Lines", "Findings"), rows, (1, 2))


def _large_files(audit: Audit) -> AuditTable:
    rows = [(file.path, f"{file.lines:,}", f"{file.commits:,}") for file in audit.large_files]
    title = f"Files of over {LARGE_FILE_LINES:,} code lines"
    return AuditTable(title, ("File", "Lines", "Commits"), rows, (1, 2))


def _waivers(audit: Audit) -> AuditTable:
    rows = [
        (
            f"{waiver.path}:{waiver.line}",
            " ".join(waiver.codes),
            counted(waiver.age_days, "day"),
            f"{waiver.sets_aside:,}",
            waiver.reason,
        )
        for waiver in audit.waivers
    ]
    header = ("Place", "Rules", "Age", "Sets aside", "Reason")
    return AuditTable("Waivers in force", header, rows, (2, 3))


def _unjudged(audit: Audit) -> Iterator[AuditTable]:
    yield AuditTable("Not judged in full", ("File", "Why"), audit.skipped, ())
    yield AuditTable("Not judged", ("Files", "Why"), list(by_reason(audit.not_judged)), ())


def by_reason(files: Sequence[Skipped]) -> Iterator[tuple[str, str]]:
    """Name the first few files for each reason, and count the others."""
    paths: dict[str, list[str]] = {}
    for path, why in files:
        paths.setdefault(why, []).append(path)
    for why, named in paths.items():
        rest = len(named) - _NAMED_FILES
        yield ", ".join(named[:_NAMED_FILES]) + (f" and {rest:,} more" if rest > 0 else ""), why
