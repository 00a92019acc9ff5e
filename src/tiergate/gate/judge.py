"""Judging one change."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from hashlib import sha256

from tiergate.checks import CHECKS
from tiergate.checks.dependencies import changed_dependencies
from tiergate.config.globs import matches
from tiergate.config.model import CONFIG_FILE, Config
from tiergate.facts.comparison import Comparison
from tiergate.facts.index import Progress, update_index
from tiergate.facts.library import Library, with_library
from tiergate.facts.side import Side
from tiergate.gate.damage import unparsed, without_artefacts
from tiergate.gate.deltas import measure
from tiergate.gate.evidence import Supplied, weigh_evidence
from tiergate.gate.justification import justify
from tiergate.gate.precedence import Situation, decide
from tiergate.gate.stops import hard_stops, untested_growth
from tiergate.gate.waivers import apply_waivers
from tiergate.git.change import Change
from tiergate.git.commits import read_commit
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.languages import is_unknown_code
from tiergate.limits import MAX_TREE_DEPTH
from tiergate.model import Decision, Effect, Finding, Review, Role, Verdict

_NOTHING_SUPPLIED = Supplied()
_FRAMES_PER_TREE_LEVEL = 12


def judge(
    change: Change,
    config: Config,
    supplied: Supplied = _NOTHING_SUPPLIED,
    *,
    use_cache: bool = True,
    progress: Progress | None = None,
) -> Verdict:
    return with_library(
        change.repository,
        lambda library: judge_with(library, change, config, supplied, progress),
        use_cache=use_cache,
    )


def warm_index(
    repository: Repository, config: Config, progress: Progress | None = None, ref: str = "HEAD"
) -> None:
    """Index a commit now, so that the first change to need it does not wait."""
    if repository.find_commit(ref):
        snapshot = Snapshot(repository, read_commit(repository, ref).tree)
        with_library(
            repository, lambda library: update_index(Side(snapshot, config, library), progress)
        )


def judge_with(
    library: Library,
    change: Change,
    config: Config,
    supplied: Supplied = _NOTHING_SUPPLIED,
    progress: Progress | None = None,
) -> Verdict:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_TREE_DEPTH * _FRAMES_PER_TREE_LEVEL))
    comparison, rules = Comparison(change, config, library, progress), config.rules
    findings = [
        f
        for code, check in CHECKS.items()
        if rules[code].enabled
        for f in check(comparison, rules[code])
    ]
    findings, has_new_waiver = apply_waivers(comparison, without_artefacts(comparison, findings))
    evidence = weigh_evidence(comparison, supplied, findings)
    has_measured_benefit = any(found.effect is Effect.IMPROVED for found in findings) or any(
        measured.strength != "none" for measured in evidence.values()
    )
    findings = justify(comparison, findings, evidence)
    findings += list(hard_stops(comparison, findings, has_measured_benefit))
    cost = untested_growth(comparison, findings, evidence)
    unread = [
        *comparison.unread,
        *unparsed(comparison.source),
        *comparison.once(changed_dependencies).unread,
    ]
    needs_a_person = {
        "WAIVER": has_new_waiver,
        "CONFIG": any(CONFIG_FILE in (file.old_path, file.new_path) for file in change.files),
        "UNPARSED": bool(unread),
    }
    decision, codes = decide(
        Situation(
            findings,
            tiers={code: rule.tier for code, rule in rules.items()},
            worse_evidence=frozenset(
                code
                for code, e in evidence.items()
                if e.worse and (config.strict or e.source == "supplied")
            ),
            needs_a_person=frozenset(code for code, holds in needs_a_person.items() if holds),
            is_costly=cost is not None,
        )
    )
    findings += [cost] if cost else []
    roles = comparison.roles
    return Verdict(
        decision,
        codes,
        measure(comparison, findings, codes),
        evidence,
        findings=tuple(_fingerprinted(comparison, sorted(findings, key=_gravest_first(config)))),
        reviews=_reviews(config, codes, findings) if decision is Decision.REVIEW else (),
        skipped=(*unread, *comparison.unread_tests, *unparsed(comparison.tests)),
        notes=(*change.notes, *comparison.notes),
        label=change.label,
        profile=config.profile,
        files=len(change.files) + change.other_entries,
        source_files=sum(role is Role.SOURCE for role in roles.values()),
        unknown_language_files=sum(
            role is Role.OTHER
            and is_unknown_code(file.path)
            and not matches(file.path, config.exclude)
            for file, role in roles.items()
        ),
        touches_code=any(role in (Role.SOURCE, Role.TEST) for role in roles.values()),
    )


def _gravest_first(config: Config) -> Callable[[Finding], tuple[object, ...]]:
    effects = list(Effect)
    return lambda f: (
        effects.index(f.effect),
        not f.path,
        config.rules[f.code].tier,
        f.path,
        f.line,
        f.code,
    )


def _reviews(config: Config, codes: Iterable[str], findings: list[Finding]) -> tuple[Review, ...]:
    """One for each code that asks for a person, and none for those that only justify."""
    violated = {finding.code for finding in findings if finding.effect is Effect.VIOLATED}
    rules = [config.rules[code] for code in codes if not violated or code in violated]
    return tuple(Review(r.code, r.tradeoff, r.questions, r.settled_by) for r in rules)


def _fingerprinted(comparison: Comparison, findings: Iterable[Finding]) -> Iterator[Finding]:
    """Name each finding by the code at its place, which stays the same when lines shift."""
    seen: Counter[bytes] = Counter()
    for finding in findings:
        is_standing = finding.line and finding.effect is not Effect.IMPROVED
        file = comparison.after.readable_file(finding.path) if is_standing else None
        code = "".join(file.excerpt(finding.line, finding.line).split()) if file else ""
        name = ascii((finding.code, finding.path, finding.symbol, code)).encode()
        seen[name] += 1
        yield replace(finding, fingerprint=sha256(b"%s %d" % (name, seen[name])).hexdigest()[:32])
