"""How a verdict lists what was found: in order, under stable names, with questions for a person."""

from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256

from tiergate.analysis.comparison import Comparison
from tiergate.config.model import Config
from tiergate.model import Effect, Finding, Review

_FINGERPRINT_LENGTH = 32


def listed(comparison: Comparison, findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Put the gravest first, and give each a fingerprint."""
    effects, rules = list(Effect), comparison.config.rules
    ordered = sorted(
        findings,
        key=lambda f: (effects.index(f.effect), not f.path, rules[f.code].tier, f.path, f.line),
    )
    seen: Counter[str] = Counter()
    named = []
    for finding in ordered:
        name = ascii((finding.code, finding.path, finding.symbol, _code_at(comparison, finding)))
        seen[name] += 1
        digest = sha256(f"{name} {seen[name]}".encode()).hexdigest()
        named.append(finding._replace(fingerprint=digest[:_FINGERPRINT_LENGTH]))
    return tuple(named)


def _code_at(comparison: Comparison, finding: Finding) -> str:
    """The code at a finding's place, which stays the same when lines shift."""
    if not finding.line or finding.effect is Effect.IMPROVED:  # Its place may be gone.
        return ""
    file = comparison.after.readable_file(finding.path)
    return "".join(file.excerpt(finding.line, finding.line).split()) if file else ""


def reviews(
    config: Config, findings: Sequence[Finding], codes: Iterable[str]
) -> tuple[Review, ...]:
    """One for each code that asks for a person, and none for those that only justify."""
    violated = {finding.code for finding in findings if finding.effect is Effect.VIOLATED}
    asking = [config.rules[code] for code in codes if code in violated or not violated]
    return tuple(Review(r.code, r.tradeoff, r.questions, r.settled_by) for r in asking)
