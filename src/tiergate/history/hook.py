"""History beside a verdict. Every commit pays for this, so most are let go without asking git."""

from collections.abc import Sequence

from tiergate.config.model import Config
from tiergate.config.roles import Roles
from tiergate.errors import TiergateError
from tiergate.git.change import Change
from tiergate.git.file_diffs import file_diffs_of, only_changes_layout
from tiergate.history.log_lines import LogLines
from tiergate.history.scope import declared_scope, scope_of
from tiergate.languages import language_of
from tiergate.model import Decision, HistoryNote, Review, Verdict

REASON_CODE = "HISTORY"
_DECISIONS = {"advice": Decision.PASS, "review": Decision.REVIEW, "reject": Decision.REJECT}


def advise(
    change: Change, config: Config, verdict: Verdict, *, scope: Sequence[str] = ()
) -> Verdict:
    """Add what the logging-only and drift detectors say about this change."""
    given = scope_of(change.repository, scope) if scope else None
    try:
        if not (change.kind == "range" or given or _may_trigger(change, config)):
            return verdict
        from tiergate.history.recent import findings_on

        findings = findings_on(change, config, given)
    except TiergateError as error:
        if config.history.decision != "advice":  # then it is part of the judgement
            raise
        return verdict._replace(notes=(*verdict.notes, f"History was not read: {error}"))
    notes = tuple(HistoryNote(f.detector, f.summary, f.advice, f.commit.sha) for f in findings)
    verdict = verdict._replace(history=notes)
    return _raised(verdict, decision_for_findings(config)) if notes else verdict


def decision_for_findings(config: Config) -> Decision:
    return _DECISIONS[config.history.decision]


def _may_trigger(change: Change, config: Config) -> bool:
    return (config.history.instruction_drift and _may_drift(change, config)) or (
        config.history.logging_only and _may_only_log(change, config)
    )


def _may_drift(change: Change, config: Config) -> bool:
    files, settings = change.files, config.history
    if len(files) > settings.explosion_files or declared_scope(change.repository):
        return True
    if len(files) <= settings.drift_files:
        return False
    from tiergate.history.subjects import declared_tidying, parse_subject

    subject = change.messages[0].partition("\n\n")[0] if change.head else ""
    if subject and declared_tidying(parse_subject(" ".join(subject.split())), settings):
        return True
    reformatted = sum(only_changes_layout(change.repository, file) for file in files)
    return reformatted > settings.drift_files


def _may_only_log(change: Change, config: Config) -> bool:
    code = [file for file in change.files if file.new_blob and language_of(file.path)]
    lines = LogLines(change.repository, Roles(config, change.after).of, config.history)
    return lines.may_dominate(file_diffs_of(change.repository, code))


def _raised(verdict: Verdict, decision: Decision) -> Verdict:
    """Make the findings a reason, unless the gate's own decision is already graver."""
    order = list(Decision)
    if decision is Decision.PASS or order.index(verdict.decision) > order.index(decision):
        return verdict
    earlier = verdict.reason_codes if verdict.decision is decision else ()
    review = Review(
        REASON_CODE,
        tradeoff="The change may be sound, but the way in which it came about often is not.",
        questions=("Is all of this change part of the task?", "Is its logging meant to stay?"),
        settled_by=verdict.history[0].advice,
    )
    return verdict._replace(
        decision=decision,
        reason_codes=tuple(sorted({*earlier, REASON_CODE})),
        reviews=(*verdict.reviews, review) if decision is Decision.REVIEW else (),
    )
