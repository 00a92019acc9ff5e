"""What speaks for a structural violation, and so puts it before a person."""

from collections.abc import Mapping, Sequence

from tiergate.config.model import STRUCTURE, Config
from tiergate.model import Effect, Evidence, Finding

_JUSTIFYING_EVIDENCE = ("E1", "E2", "E4", "E5")


def justify(
    config: Config,
    findings: Sequence[Finding],
    evidence: Mapping[str, Evidence],
    claims: Sequence[Finding],
) -> list[Finding]:
    """Return the findings, each violation of structure with the codes that justify it."""
    strong = {code for code in _JUSTIFYING_EVIDENCE if evidence[code].strength == "strong"}
    improvements = [
        found
        for found in findings
        if found.effect is Effect.IMPROVED and config.rules[found.code].tier > STRUCTURE
    ]

    def justified(violation: Finding) -> Finding:
        offered = [*improvements, *(claim for claim in claims if claim.path == violation.path)]
        codes = strong | {other.code for other in offered if _speaks_for(config, other, violation)}
        return violation._replace(justified_by=tuple(sorted(codes)))

    return [
        justified(found)
        if found.effect is Effect.VIOLATED and config.rules[found.code].tier == STRUCTURE
        else found
        for found in findings
    ]


def _speaks_for(config: Config, improvement: Finding, violation: Finding) -> bool:
    if codes := config.registry[improvement.code].justifies:
        return violation.code in codes
    is_same_function = (improvement.path, improvement.symbol) == (violation.path, violation.symbol)
    return is_same_function and bool(violation.symbol)
