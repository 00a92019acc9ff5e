"""A verdict as the flat list of problems that CI platforms show."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from tiergate.limits import MAX_CI_PROBLEMS, MAX_SHOWN_REMARKS
from tiergate.model import Decision, Effect, Finding, Review, Verdict
from tiergate.report.escape import terminal
from tiergate.report.verdict import outline
from tiergate.report.wording import left_out, some_of_each

Level = Literal["error", "warning", "note"]

_LEVELS: tuple[Level, ...] = ("error", "warning", "note")
_DECISION_LEVELS: dict[Decision, Level] = {Decision.REJECT: "error", Decision.REVIEW: "warning"}
_LAST_RESORT_PATH = ".tiergate.yaml"


class Annotation(NamedTuple):
    """A finding, or another thing that the verdict tells in the shape of one."""

    level: Level
    finding: Finding
    review: Review | None = None

    @property
    def name(self) -> str:
        return terminal(outline.rule(self.finding))

    @property
    def summary(self) -> str:
        return terminal(self.finding.message) or self.name

    @property
    def explanation(self) -> str:
        """The message and, a line each, all that a reader needs in order to act on it."""
        details = list(outline.details(self.finding))
        if self.review:
            details += outline.review_details(self.review)
        return "\n".join([self.summary, *(f"{label}: {terminal(text)}" for label, text in details)])


def problems_of(
    verdict: Verdict, limit: int = MAX_CI_PROBLEMS, *, fold: bool = False
) -> list[Annotation]:
    """List the problems, gravest first. A REJECT always has an error, and a REVIEW a warning.

    Programs track each rule's findings apart. For people, `fold` joins those of one problem.
    """
    problems = [*_from_findings(verdict, fold), *_from_remarks(verdict)]
    level = _DECISION_LEVELS.get(verdict.decision)
    if level and all(problem.level != level for problem in problems):
        problems.append(_remark(level, "VERDICT", outline.headline(verdict)))
    problems.sort(key=lambda problem: _LEVELS.index(problem.level))
    shown = some_of_each(problems, limit, lambda problem: (problem.level, problem.finding.code))
    if rest := len(problems) - len(shown):
        shown.append(_remark("note", "NOTE", left_out(rest, "problem")))
    return list(_with_unique_fingerprints(shown))


def nothing_to_judge(reason: str) -> list[Annotation]:
    problem = _remark("warning", "NOTHING", f"{outline.NOTHING}: {reason}")
    return list(_with_unique_fingerprints([problem]))


def anchored(problems: list[Annotation]) -> list[Annotation]:
    """Give each problem a file and a line, for platforms that refuse one without.

    What concerns the whole change goes to the first place that is named, else to the config.
    """
    places = ((p.finding.path, p.finding.line) for p in problems if p.finding.path)
    fallback = next(places, (_LAST_RESORT_PATH, 1))
    result = []
    for problem in problems:
        finding = problem.finding
        path, line = (finding.path, finding.line) if finding.path else fallback
        result.append(problem._replace(finding=finding._replace(path=path, line=max(line, 1))))
    return result


def _from_findings(verdict: Verdict, fold: bool) -> Iterator[Annotation]:
    reviews = {review.code: review for review in verdict.reviews}
    for finding in outline.ordered(verdict, fold=fold):
        if outline.is_concern(finding, verdict):
            level: Level = "error" if outline.blocks(finding, verdict) else "warning"
            yield Annotation(level, finding, reviews.get(finding.code))
        elif finding.effect is not Effect.IMPROVED:
            yield Annotation("note", finding)
    told = {f.code for f in verdict.findings if outline.is_concern(f, verdict)}
    for review in verdict.reviews:
        if review.code not in told:
            problem = _remark("warning", review.code, "A person should look at this change.")
            yield problem._replace(review=review)


def _from_remarks(verdict: Verdict) -> Iterator[Annotation]:
    if message := outline.escalation(verdict):
        yield _remark("warning", "ESCALATE", message)
    for file in verdict.skipped:
        yield _remark("warning", "SKIPPED", f"This file was not judged: {file.why}", file.path)
    history_level = (
        _DECISION_LEVELS[verdict.decision] if "HISTORY" in verdict.reason_codes else "note"
    )
    for note in verdict.history:
        yield _remark(history_level, "HISTORY", outline.history_line(note))
    if files := outline.not_judged(verdict):
        rest = len(files) - MAX_SHOWN_REMARKS
        more = f" {left_out(rest, 'file')}" if rest > 0 else ""
        yield _remark("note", "NOTE", f"Not judged: {'; '.join(files[:MAX_SHOWN_REMARKS])}.{more}")
    for text in (*verdict.notes, *outline.coverage_summary(verdict)):
        yield _remark("note", "NOTE", text)
    for path, line, end_line, *_ in verdict.uncovered_lines:
        message = "No test runs " + ("these lines." if end_line > line else "this line.")
        yield Annotation(
            "note", Finding("UNCOVERED", Effect.VIOLATED, path, line, message, end_line)
        )


def _remark(level: Level, code: str, message: str, path: str = "") -> Annotation:
    return Annotation(level, Finding(code, Effect.VIOLATED, path, 0, message))


def _with_unique_fingerprints(problems: Iterable[Annotation]) -> Iterator[Annotation]:
    """Platforms merge problems with equal fingerprints, so repeats are numbered."""
    seen: Counter[str] = Counter()
    for problem in problems:
        finding = problem.finding
        identity = ascii((finding.code, finding.path, finding.symbol)).encode()
        fingerprint = finding.fingerprint or hashlib.sha256(identity).hexdigest()[:32]
        seen[fingerprint] += 1
        if seen[fingerprint] > 1:
            fingerprint += f"-{seen[fingerprint]}"
        yield problem._replace(finding=finding._replace(fingerprint=fingerprint))
