"""From a comparison to a verdict: run the checks, weigh what they found, and decide."""

from collections.abc import Mapping, Sequence

from tiergate import limits
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.dependencies import changed_dependencies
from tiergate.config.load import changes_settings
from tiergate.config.model import CONFIG_FILE, Config
from tiergate.gate.blocking import mark_blocking
from tiergate.gate.budget import code_bytes
from tiergate.gate.checks import claims, run_checks
from tiergate.gate.deltas import measure
from tiergate.gate.evidence import rejecting, weigh_evidence
from tiergate.gate.exemptions import exemptions
from tiergate.gate.justification import justify
from tiergate.gate.listing import listed, reviews
from tiergate.gate.not_judged import awaiting_a_person, not_judged
from tiergate.gate.precedence import Situation, decide
from tiergate.gate.surface import is_unknown_source
from tiergate.gate.syntax_errors import set_misread_aside, unread_tests
from tiergate.gate.waivers import apply_waivers
from tiergate.gate.whole_change import run_whole_change_checks
from tiergate.git.change import Change
from tiergate.git.file_diffs import only_changes_versions
from tiergate.model import Decision, Evidence, Finding, Role, Skipped, Supplied, Verdict
from tiergate.readers.automation import may_run_gate


def verdict_on(comparison: Comparison, supplied: Supplied) -> Verdict:
    change, config = comparison.change, comparison.config
    findings, unread = set_misread_aside(comparison, _checked(comparison))
    listed_so_far = len(comparison.unread)
    unread += comparison.once(changed_dependencies).unread
    unread += awaiting_a_person(comparison)
    findings, has_new_waiver = apply_waivers(comparison, findings)
    evidence = weigh_evidence(comparison, supplied, findings)
    findings = _weighed(comparison, findings, evidence)
    unread += comparison.unread[listed_so_far:]  # A budget may run out while they are weighed.
    loosened = [*exemptions(comparison), *_loosened_wiring(comparison)]
    needs_a_person = {
        "WAIVER": has_new_waiver,
        "CONFIG": _edits_config(change, config) or bool(loosened),
        "UNPARSED": bool(unread),
    }
    situation = Situation(
        [*findings, *loosened],
        tiers={code: rule.tier for code, rule in config.rules.items()},
        worse_evidence=rejecting(evidence, config),
        needs_a_person={code for code, holds in needs_a_person.items() if holds},
    )
    return _verdict(comparison, situation, evidence, unread)


def _checked(comparison: Comparison) -> list[Finding]:
    """Few changes are large enough to pay for these imports."""
    if comparison.batched:
        from tiergate.gate.batches import check_in_batches

        return check_in_batches(comparison)
    edited = (*comparison.source, *comparison.tests)
    lines = sum(len(hunk.added) + len(hunk.removed) for c in edited for hunk in c.hunks)
    if (
        lines >= limits.TWO_CORES_FROM_LINES
        and comparison.once(code_bytes) >= limits.TWO_CORES_FROM_BYTES
    ):
        from tiergate.gate.second_core import check_on_two_cores

        return check_on_two_cores(comparison)
    return run_checks(comparison)


def _weighed(
    comparison: Comparison, findings: Sequence[Finding], evidence: Mapping[str, Evidence]
) -> list[Finding]:
    """Add what speaks for each violation, and what the change amounts to as a whole."""
    claimed = list(claims(comparison, findings))  # They justify, but are no benefit to the stops.
    justified = justify(comparison, findings, evidence, claimed)
    return [*justified, *claimed, *run_whole_change_checks(comparison, justified, evidence)]


def _edits_config(change: Change, config: Config) -> bool:
    return any(changes_settings(change, name) for name in {CONFIG_FILE, config.file})


def _loosened_wiring(comparison: Comparison) -> list[Finding]:
    change = comparison.change
    edited = [
        path
        for file in change.files
        for path in (file.old_path, file.new_path)
        if path and may_run_gate(change.before, path)
        if not only_changes_versions(change.repository, file)
    ]
    if not edited:
        return []
    from tiergate.gate.wiring import loosened_wiring

    return loosened_wiring(comparison, edited)


def _verdict(
    comparison: Comparison,
    situation: Situation,
    evidence: dict[str, Evidence],
    unread: Sequence[Skipped],
) -> Verdict:
    change, config, roles = comparison.change, comparison.config, comparison.roles
    findings = situation.findings
    decision, codes = decide(situation)
    if decision is Decision.REJECT:
        findings = mark_blocking(comparison, situation, evidence)
    return Verdict(
        decision,
        codes,
        measure(comparison, findings, codes),
        evidence,
        findings=listed(comparison, findings),
        reviews=reviews(config, findings, codes) if decision is Decision.REVIEW else (),
        skipped=(*unread, *unread_tests(comparison)),
        notes=(*change.notes, *comparison.notes),
        label=change.label,
        profile=config.profile,
        files=len(change.files) + change.other_entries,
        source_files=sum(role is Role.SOURCE for role in roles.values()),
        unknown_language_files=sum(
            is_unknown_source(comparison, file.path, role) for file, role in roles.items()
        ),
        touches_code=any(role in (Role.SOURCE, Role.TEST) for role in roles.values()),
        not_judged=tuple(not_judged(comparison)),
    )
