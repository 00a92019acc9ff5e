"""What to answer when an agent is about to stop: send it back, or let it go and tell the person."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tiergate.agents.judging import JudgedWork
from tiergate.agents.memory import SessionMemory
from tiergate.agents.protocols import Reply
from tiergate.model import Attempt, Decision, Finding, Verdict
from tiergate.report.escape import terminal
from tiergate.report.style import Style
from tiergate.report.verdict import outline, render, text

_FIX_IT = (
    "tiergate rejects the work of this session, committed or not. Apply each fix below before you "
    "finish. Do not weaken a test or a check to pass. If you cannot fix it, tell the user so."
)
_CONSIDER = (
    "tiergate asks for a review of this session's work. Mend what is a real fault, and tell the "
    "user why you keep the rest. You will not be sent back for these findings again."
)
_RELAY = "Tell the user of these in your answer, since they may lower the bar for this change:"
_LOWERED = "tiergate: this work may lower the bar, which is for you to accept:"
_STILL_REJECTED = "tiergate still rejects this work, and has let the agent stop."
_NOT_ITS_OWN = "tiergate rejects uncommitted work that was here before this session."
_STUCK = "the agent has not fixed this. A person should look before it tries again."


class StopPolicy(NamedTuple):
    may_send_back: bool
    asks_for_review: bool  # whether a REVIEW sends the agent back too, once
    must_relay: bool  # the hook cannot address the person, so the agent has to


def answer_stop(works: Sequence[JudgedWork], memory: SessionMemory, policy: StopPolicy) -> Reply:
    """Decide on the work here, which comes first, and on other branches. Updates the memory."""
    limits = works[0].config.iterations
    faults = [f for f in works[0].faults if f.fingerprint not in memory.given_up]
    lowered = [finding for work in works for finding in work.for_the_person]
    memory.rejections += bool(faults)
    # An agent that brings a new fault at each stop never trips the breaker, but reaches this.
    most_stops = min(2 * limits.circuit_breaker, limits.max_iterations)
    if policy.may_send_back and memory.times_sent_back + 1 < most_stops:
        is_stuck = memory.rejections >= limits.circuit_breaker and not _new_kinds(faults, memory)
        if faults and not is_stuck:
            memory.sent_back_for += _new_kinds(faults, memory)
            return _send_back(_FIX_IT, works, lowered, memory, policy)
        if policy.asks_for_review and not faults and _is_review_due(works, memory):
            memory.was_asked_to_review = True
            return _send_back(_CONSIDER, works, lowered, memory, policy)
        if policy.must_relay and (untold := _not_in(lowered, memory.relayed)):
            memory.times_sent_back += 1
            memory.relayed += _fingerprints(untold)
            return Reply(_listed(f"tiergate: {_RELAY}", untold), _listed(_LOWERED, untold))
    memory.given_up += _fingerprints(f for f in faults if _kind(f) in memory.sent_back_for)
    end_run(memory)
    return Reply(to_person=_for_the_person(works, lowered, memory))


def end_run(memory: SessionMemory) -> None:
    """The agent stops, so the count of times that it was sent back begins anew."""
    memory.times_sent_back = memory.rejections = 0
    memory.sent_back_for, memory.was_asked_to_review, memory.is_persons_turn = [], False, True


def finding_lines(verdict: Verdict, findings: Sequence[Finding]) -> str:
    """Word some of a verdict's findings as the terminal does, each with its fix."""
    style = Style(False)
    return "\n".join(
        line
        for entry in outline.entries(verdict, findings)
        for line in (text.entry_line(entry, style), *text.detail_lines(entry.details, style, 2))
    )


def _kind(finding: Finding) -> str:
    return f"{finding.code} {finding.path}"


def _new_kinds(faults: Iterable[Finding], memory: SessionMemory) -> list[str]:
    return sorted(set(map(_kind, faults)).difference(memory.sent_back_for))


def _fingerprints(findings: Iterable[Finding]) -> list[str]:
    return [finding.fingerprint for finding in findings]


def _not_in(findings: Iterable[Finding], fingerprints: Sequence[str]) -> list[Finding]:
    return [finding for finding in findings if finding.fingerprint not in fingerprints]


def _is_review_due(works: Sequence[JudgedWork], memory: SessionMemory) -> bool:
    concerns = (finding for work in works for finding in work.concerns)
    return not memory.was_asked_to_review and bool(_not_in(concerns, memory.mentioned))


def _send_back(
    opening: str,
    works: Sequence[JudgedWork],
    lowered: Sequence[Finding],
    memory: SessionMemory,
    policy: StopPolicy,
) -> Reply:
    memory.times_sent_back += 1
    for work in works:
        memory.mentioned += _fingerprints(_not_in(work.concerns, memory.mentioned))
    memory.relayed += _fingerprints(_not_in(lowered, memory.relayed))
    # Without its attempt, a verdict does not tell the agent to stop while this sends it back.
    reports = [_report(work.verdict._replace(attempt=None)) for work in works if _is_news(work)]
    relay = _listed(_RELAY, lowered) if policy.must_relay else ""
    return Reply("\n\n".join(filter(None, (opening, *reports, relay))), _listed(_LOWERED, lowered))


def _for_the_person(
    works: Sequence[JudgedWork], lowered: Sequence[Finding], memory: SessionMemory
) -> str:
    """Give each report in full once. While it stays the same, repeat only its first line."""
    shown = [work for work in works if _is_news(work)]
    findings = [(work.verdict.reason_codes, _fingerprints(work.concerns)) for work in shown]
    digest = hashlib.sha256(ascii(findings).encode()).hexdigest()
    is_repeat, memory.last_report = digest == memory.last_report, digest
    parts = []
    for work in shown:
        verdict = work.verdict
        if verdict.decision is Decision.REJECT:
            is_its_own = work.faults or not memory.found_uncommitted
            parts.append(_STILL_REJECTED if is_its_own else _NOT_ITS_OWN)
        if not set(memory.given_up).isdisjoint(_fingerprints(work.faults)):
            verdict = _escalated(verdict)
        brief = f"tiergate: {terminal(outline.headline(verdict))}"
        parts.append(brief if is_repeat and not work.faults else _report(verdict))
    return "\n\n".join(filter(None, (*parts, _listed(_LOWERED, lowered))))


def _is_news(work: JudgedWork) -> bool:
    """A PASS is silent, unless some of the changed code was not read."""
    verdict = work.verdict
    is_partial = verdict.skipped or verdict.unknown_language_files
    return verdict.decision is not Decision.PASS or bool(work.is_own and is_partial)


def _escalated(verdict: Verdict) -> Verdict:
    attempt = verdict.attempt or Attempt("", 0)
    if attempt.escalate:
        return verdict
    return verdict._replace(attempt=attempt._replace(escalate=True, message=_STUCK))


def _report(verdict: Verdict) -> str:
    return render(verdict, "text").rstrip()


def _listed(opening: str, findings: Sequence[Finding]) -> str:
    style = Style(False)
    entries = outline.entries(Verdict(Decision.REVIEW), findings, limit=len(findings))
    lines = [f"  {text.entry_line(entry, style)}" for entry in entries]
    return "\n".join([opening, *lines]) if findings else ""
