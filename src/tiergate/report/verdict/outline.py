"""What a report says about a verdict, and in what order. Nothing here is escaped yet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiergate.limits import MAX_SHOWN_FINDINGS, MAX_SHOWN_REMARKS
from tiergate.model import Decision, Effect, Evidence, Finding, HistoryNote, Place, Review, Verdict
from tiergate.report.style import Tone
from tiergate.report.verdict.folding import folded
from tiergate.report.wording import counted, left_out, short_sha, signed, some_of_each, span

NOTHING = "Nothing to judge"
_NAMED_FILES = 2  # of those not judged, on the verdict's own line
_EFFECT_ORDER = (Effect.VIOLATED, Effect.WAIVED, Effect.NOTE, Effect.IMPROVED)


class Detail(NamedTuple):
    """A labelled line under a finding or a verdict."""

    label: str
    text: str


class ShownFinding(NamedTuple):
    finding: Finding
    tone: Tone
    details: tuple[Detail, ...]


def reasons(verdict: Verdict) -> str:
    """Word the reason codes, which under a PASS are the rules that were improved."""
    codes = " ".join(verdict.reason_codes)
    return f"{codes} improved" if codes and verdict.decision is Decision.PASS else codes


def subject(verdict: Verdict) -> str:
    """Say what was judged: "staged vs HEAD, 3 files"."""
    files = counted(verdict.files, "file")
    if paths := [file.path for file in verdict.not_judged]:
        more = ", ..." if paths[_NAMED_FILES:] else ""
        files += f" ({len(paths):,} not judged: {', '.join(paths[:_NAMED_FILES])}{more})"
    parts = [verdict.label, files]
    if verdict.profile != "default":
        parts.append(f"{verdict.profile} profile")
    if waived := sum(finding.effect is Effect.WAIVED for finding in verdict.findings):
        parts.append(f"{counted(waived, 'finding')} waived")
    if verdict.attempt and verdict.attempt.number > 1:
        parts.append(f"try {verdict.attempt.number}")
    return ", ".join(filter(None, parts))


def headline(verdict: Verdict) -> str:
    return f"{verdict.decision} {reasons(verdict)}".rstrip() + f": {subject(verdict)}"


def location(finding: Finding) -> str:
    return f"{finding.path}:{finding.line}" if finding.path and finding.line else finding.path


def rule(finding: Finding) -> str:
    """Name the rule and, unless it is a plain violation, what the change did to it."""
    asks_for_review = (
        finding.effect is Effect.NOTE and finding.code == "COST" and finding.severity != "note"
    )
    marks = [] if finding.effect is Effect.VIOLATED or asks_for_review else [finding.effect.value]
    if finding.critical:
        marks.append("critical")
    if finding.borderline:
        marks.append("borderline")
    if finding.justified_by:
        marks.append(f"justified by {' '.join(finding.justified_by)}")
    if finding.effect is Effect.VIOLATED and finding.severity:
        marks.append(f"severity: {finding.severity}")
    name = f"{finding.code} {finding.title}".rstrip()
    return f"{name} ({', '.join(marks)})" if marks else name


def blocks(finding: Finding, verdict: Verdict) -> bool:
    """Whether a REJECT rests on this finding. The reason codes name only the gravest such rules."""
    if verdict.decision is not Decision.REJECT or finding.effect is not Effect.VIOLATED:
        return False
    if finding.blocking or finding.severity == "review":
        return finding.blocking
    # Hard stops and evidence, which have no path, are known by their reason codes.
    return finding.code in verdict.reason_codes and not (
        finding.path and any(other.blocking for other in verdict.findings)
    )


def is_concern(finding: Finding, verdict: Verdict) -> bool:
    """Whether this is a violation, or a note on the whole change that sent it to review (COST)."""
    return finding.effect is Effect.VIOLATED or (
        finding.effect is Effect.NOTE
        and not finding.path
        and any(review.code == finding.code for review in verdict.reviews)
    )


def ordered(verdict: Verdict, *, fold: bool = True) -> list[Finding]:
    """Put what decided first, and a hard stop after the places that led to it.

    With `fold`, the findings that tell of one problem come as one.
    """
    findings = sorted(
        [*verdict.findings, *_rejecting_evidence(verdict)],
        key=lambda finding: (
            not is_concern(finding, verdict),
            _EFFECT_ORDER.index(finding.effect),
            verdict.decision is Decision.REJECT and not blocks(finding, verdict),
            finding.code not in verdict.reason_codes,
            not finding.path,
        ),
    )
    return folded(findings) if fold else findings


def _rejecting_evidence(verdict: Verdict) -> Iterator[Finding]:
    """Evidence can reject with no finding behind it, and the reader still needs why and how."""
    explained = {finding.code for finding in verdict.findings}
    for code, evidence in verdict.evidence.items():
        if evidence.worse and code in verdict.reason_codes and code not in explained:
            yield Finding(
                code,
                Effect.VIOLATED,
                path="",
                line=0,
                message=f"the change moves this by {reading(evidence)}",
                title=evidence.name,
                why=f"The change makes {evidence.name} worse by at least its threshold.",
                fix=f"Win it back in this change; `tiergate explain {code}` says what is measured.",
            )


def details(finding: Finding) -> Iterator[Detail]:
    places = (span(place) for place in finding.related if not _is_named(place, finding))
    if others := list(dict.fromkeys(places)):
        rest = len(others) - MAX_SHOWN_REMARKS
        more = f" and {rest:,} more" if rest > 0 else ""
        yield Detail("See", ", ".join(others[:MAX_SHOWN_REMARKS]) + more)
    if finding.waiver:
        yield Detail("Waiver", finding.waiver)
    is_violation = finding.effect is Effect.VIOLATED or finding.severity == "note"
    if is_violation and finding.why and not finding.waiver:
        yield Detail("Why", finding.why)
    if is_violation and finding.fix and not finding.waiver:
        yield Detail("Fix", finding.fix)


def _is_named(place: Place, finding: Finding) -> bool:
    """Whether the message names the place. Line 1 alone stands for a file as a whole."""
    return (place.path if place.end_line <= 1 else span(place)) in finding.message


def entries(
    verdict: Verdict, findings: Sequence[Finding], limit: int = MAX_SHOWN_FINDINGS
) -> list[ShownFinding]:
    """Choose at most `limit` findings to show. Advice that the one above gave is not repeated."""
    given: set[Detail] = set()
    chosen = []
    for finding in some_of_each(findings, limit, lambda finding: (finding.code, finding.effect)):
        fresh = tuple(detail for detail in details(finding) if detail not in given)
        given = {Detail("Why", finding.why), Detail("Fix", finding.fix)}
        chosen.append(ShownFinding(finding, _tone(finding, verdict), fresh))
    return chosen


def _tone(finding: Finding, verdict: Verdict) -> Tone:
    if is_concern(finding, verdict):
        return "bad" if blocks(finding, verdict) else "warn"
    return "good" if finding.effect is Effect.IMPROVED else "info"


def review_details(review: Review) -> list[Detail]:
    return [
        Detail("Trade-off", review.tradeoff),
        *(Detail("Ask", question) for question in review.questions),
        Detail("Settled by", review.settled_by),
    ]


def metrics(verdict: Verdict) -> list[Detail]:
    return [
        Detail("M1 surface", signed(verdict.metrics.M1, "lines")),
        Detail("M2 risk", signed(verdict.metrics.M2)),
        Detail("M3 load", signed(verdict.metrics.M3, "%")),
    ]


def surface(verdict: Verdict) -> str:
    """Word the counts beside M1 that moved: "+30 code lines, +1 function"."""
    counts = verdict.metrics.surface._asdict().items()
    return ", ".join(signed(count, name.replace("_", " ")) for name, count in counts if count)


def reading(evidence: Evidence) -> str:
    """Word one piece of evidence: "+23 (worse)". What was not measured has no figure."""
    if evidence.value is None:
        return "not measured"
    figure = signed(evidence.value, evidence.unit)
    if evidence.worse:
        return f"{figure} (worse)"
    return figure if evidence.strength == "none" else f"{figure} ({evidence.strength} benefit)"


def origin(evidence: Evidence) -> str:
    """Say where a figure came from, or how to supply one that is missing."""
    if evidence.value is None and evidence.how_to_supply:
        return f"needs {evidence.how_to_supply}"
    return evidence.source


def evidence_in_brief(verdict: Verdict) -> list[str]:
    """Word the evidence that moved, then name what was not measured."""
    evidence = verdict.evidence.values()
    phrases = [f"{item.code} {item.name} {reading(item)}" for item in evidence if item.value]
    if unmeasured := [item.code for item in evidence if item.value is None]:
        phrases.append(f"{', '.join(unmeasured)} not measured")
    return phrases


def escalation(verdict: Verdict) -> str | None:
    """Return what to tell the person whom a stuck loop has to call, or None if it is not stuck."""
    if verdict.attempt is None or not verdict.attempt.escalate:
        return None
    return verdict.attempt.message or "Stop and ask a person."


def history_line(note: HistoryNote) -> str:
    commit = f"{short_sha(note.sha)}: " if note.sha else ""
    return f"{commit}{note.message.rstrip('.')}. {note.advice}".rstrip()


def remarks(verdict: Verdict, limit: int = MAX_SHOWN_REMARKS) -> list[Detail]:
    """List what stands beside the findings, at most `limit` of each kind."""
    skipped = [f"{file.path}: {file.why}" for file in verdict.skipped]
    history = [history_line(note) for note in verdict.history]
    return [
        *(Detail("Coverage", text) for text in coverage_summary(verdict)),
        *_labelled("Not run", _uncovered_by_file(verdict), "file", limit),
        *_labelled("Skipped", skipped, "file", limit),
        *_labelled("Not judged", not_judged(verdict), "file", limit),
        *_labelled("History", history, "finding", limit),
        *_labelled("Note", verdict.notes, "note", limit),
    ]


def not_judged(verdict: Verdict) -> list[str]:
    """Word the files that the rules did not read, but for those that are listed as skipped."""
    skipped = {file.path for file in verdict.skipped}
    return [f"{file.path}: {file.why}" for file in verdict.not_judged if file.path not in skipped]


def coverage_summary(verdict: Verdict) -> list[str]:
    """Word the share of changed lines that tests run, if a report measured it."""
    if verdict.changed_lines is None:
        return []
    covered, coverable = verdict.changed_lines
    if not coverable:
        return ["No changed line is one that tests could run."]
    share = 100 * covered // coverable  # Rounded down, so that 100% means all.
    return [f"Tests run {covered:,} of {counted(coverable, 'changed line')} ({share}%)."]


def _uncovered_by_file(verdict: Verdict) -> list[str]:
    spans: dict[str, list[str]] = {}
    for place in verdict.uncovered_lines:
        spans.setdefault(place.path, []).append(span(place).removeprefix(f"{place.path}:"))
    return [
        f"{path}:{', '.join(lines[:MAX_SHOWN_REMARKS])}"
        + (f" and {len(lines) - MAX_SHOWN_REMARKS:,} more" if lines[MAX_SHOWN_REMARKS:] else "")
        for path, lines in spans.items()
    ]


def _labelled(label: str, texts: Sequence[str], noun: str, limit: int) -> list[Detail]:
    rest = [left_out(len(texts) - limit, noun)] if len(texts) > limit else []
    return [Detail(label, text) for text in (*texts[:limit], *rest)]
