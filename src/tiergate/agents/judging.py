"""The verdicts on a session's work, and which of their findings are the agent's to answer for."""

from typing import NamedTuple

from tiergate.agents.memory import SessionMemory
from tiergate.agents.tracking import changed_blobs
from tiergate.config.model import Config
from tiergate.gate.judge import cached_config_for, judge
from tiergate.git.change import Change
from tiergate.history.hook import advise
from tiergate.model import Decision, Effect, Finding, Verdict
from tiergate.report.verdict import outline

# A change that passes by one of these has lowered the bar, which only a person may accept.
_FOR_THE_PERSON = ("R11", "R12", "WAIVER", "CONFIG")


class JudgedWork(NamedTuple):
    change: Change
    config: Config
    verdict: Verdict
    is_own: bool  # false if all of it was there before the session
    faults: list[Finding]  # the agent's reasons for a REJECT
    concerns: list[Finding]  # all that it could mend, the faults too

    @property
    def for_the_person(self) -> list[Finding]:
        findings = [
            finding
            for finding in self.verdict.findings
            if finding.code in _FOR_THE_PERSON and finding.effect is not Effect.IMPROVED
        ]
        # An edit of the config may have no finding, and any graver reason hides its code.
        path, blobs = self.config.file, changed_blobs(self.change)
        if self.is_own and path in blobs and not any(each.path == path for each in findings):
            edit = Finding("CONFIG", Effect.NOTE, path, 0, "the gate's config was edited")
            findings.append(edit._replace(fingerprint=f"{path} {blobs[path]}"))
        return findings


def judge_work(change: Change, memory: SessionMemory, latest: Change | None = None) -> JudgedWork:
    """Judge by the config from before the work. `latest` is its uncommitted part, for history."""
    config, notes = cached_config_for(change)
    verdict = judge(change, config)
    if latest and latest.files:
        verdict = advise(latest, config, verdict)
    verdict = verdict._replace(notes=(*notes, *verdict.notes))
    blobs = changed_blobs(change)
    found_so = {path for path, _ in blobs.items() & memory.found_uncommitted.items()}
    edited = blobs.keys() - found_so
    concerns = [
        f for f in verdict.findings if f.code != "WAIVER" and outline.is_concern(f, verdict)
    ]
    faults = _not_from_before([f for f in concerns if outline.blocks(f, verdict)], found_so, edited)
    concerns = _not_from_before(concerns, found_so, edited)
    if edited and verdict.decision is Decision.REJECT:
        explained = {finding.code for finding in verdict.findings}
        faults += [  # a history detector can reject with no finding behind it
            Finding(code, Effect.VIOLATED, "", 0, "", fingerprint=code)
            for code in verdict.reason_codes
            if code not in explained
        ]
    return JudgedWork(change, config, verdict, bool(edited), faults, concerns)


def _not_from_before(
    findings: list[Finding], found_so: set[str], edited: set[str]
) -> list[Finding]:
    """Drop findings in files that the session left alone, and a hard stop that only they caused."""

    def is_own(finding: Finding) -> bool:
        return finding.path not in found_so or any(p.path in edited for p in finding.related)

    placed = [finding for finding in findings if finding.path]
    if not edited or (placed and not any(map(is_own, placed))):
        return []
    return list(filter(is_own, findings))
