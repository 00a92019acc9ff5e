"""How a verdict lists what was found: in order, under stable names, with questions for a person."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.config.model import Config
from tiergate.errors import UnreadableError
from tiergate.limits import MAX_EXCERPT_COLUMNS
from tiergate.model import Effect, Finding, Review
from tiergate.text import decode

_FINGERPRINT_LENGTH = 32
_EXCERPT_LINES = 12


def listed(comparison: Comparison, findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Put the gravest first, and give each a fingerprint and its lines of code."""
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
        fingerprint = _digest(f"{name} {seen[name]}")
        excerpt = finding.excerpt or _excerpt(comparison, finding)
        named.append(finding._replace(fingerprint=fingerprint, excerpt=excerpt))
    return tuple(named)


def _digest(name: str) -> str:
    from hashlib import sha256  # It loads OpenSSL, and most changes have no finding.

    return sha256(name.encode()).hexdigest()[:_FINGERPRINT_LENGTH]


def _code_at(comparison: Comparison, finding: Finding) -> str:
    """The code at a finding's place, which stays the same when lines shift."""
    if not finding.line or finding.effect is Effect.IMPROVED:  # Its place may be gone.
        return ""
    file = comparison.after.readable_file(finding.path)
    return "".join(file.excerpt(finding.line, finding.line).split()) if file else ""


def _excerpt(comparison: Comparison, finding: Finding) -> str:
    """The first lines at a violation, in a file of any kind."""
    if not finding.line or not (finding.effect is Effect.VIOLATED or finding.severity):
        return ""
    last = min(max(finding.line, finding.end_line), finding.line + _EXCERPT_LINES - 1)
    if file := comparison.after.readable_file(finding.path):
        lines = file.excerpt(finding.line, last).split("\n")
    else:
        try:
            text = decode(comparison.change.after.read(finding.path) or b"")
        except UnreadableError:
            return ""
        lines = text.split("\n", last)[finding.line - 1 : last]
    return "\n".join(line[: MAX_EXCERPT_COLUMNS + 1] for line in lines)  # A report marks the cut.


def reviews(
    config: Config, findings: Sequence[Finding], codes: Iterable[str]
) -> tuple[Review, ...]:
    """One for each code that asks for a person, and none for those that only justify."""
    violated = {finding.code for finding in findings if finding.effect is Effect.VIOLATED}
    asking = [config.rules[code] for code in codes if code in violated or not violated]
    return tuple(Review(r.code, r.tradeoff, r.questions, r.settled_by) for r in asking)
