"""What speaks for a structural violation, and so puts it before a person."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tiergate.checks.dependencies import changed_dependencies
from tiergate.checks.findings import at
from tiergate.facts.comparison import Comparison
from tiergate.model import Effect, Evidence, Finding

_JUSTIFYING_EVIDENCE = ("E1", "E2", "E4", "E5")
_AVOIDING = r"(?i)\b(avoid|instead|rather than|without|replac|in place of|no need|saves?\b|not? )"
_A_DEPENDENCY = (
    r"(?i)\b(depend|deps?\b|packages?\b|librar|libs?\b|crates?\b|gems?\b|third.party|transitive|"
    r"npm\b|pull(s|ing)? in)"
)


def justify(
    comparison: Comparison, findings: list[Finding], evidence: Mapping[str, Evidence]
) -> list[Finding]:
    """Return the findings with their justifications, and then any rationale that served as one."""
    rules = comparison.config.rules
    strong = {code for code in _JUSTIFYING_EVIDENCE if evidence[code].strength == "strong"}
    improved = [f for f in findings if f.effect is Effect.IMPROVED and rules[f.code].tier > 2]
    judged, claims = [], {}
    for found in findings:
        if found.effect is Effect.VIOLATED and rules[found.code].tier == 2:
            codes = strong | {other.code for other in improved if _speaks_for(other, found)}
            if found.code == "R7" and "R5" not in codes:
                for claim in _rationale(comparison, found.path):
                    claims[found.path] = claim
                    codes.add("R5")
            found = replace(found, justified_by=tuple(sorted(codes)))
        judged.append(found)
    return [*judged, *claims.values()]


def _speaks_for(improvement: Finding, violation: Finding) -> bool:
    if improvement.code == "R5":
        return violation.code == "R7"
    return improvement.path == violation.path and improvement.symbol == violation.symbol != ""


def _rationale(comparison: Comparison, path: str) -> Iterator[Finding]:
    """A comment that claims to avoid a dependency, where the change adds none."""
    file, rule = comparison.after.file(path), comparison.config.rules["R5"]
    if file is None or not rule.enabled or comparison.once(changed_dependencies).added:
        return
    comments = file.comments
    for position, comment in enumerate(comments):
        if not re.search(r"(?i)\brationale:", comment.text):
            continue
        text, end = comment.text, comment.end_line
        for following in comments[position + 1 :]:
            if following.line == end + 1:
                text, end = f"{text} {following.text}", following.end_line
        if re.search(_A_DEPENDENCY, text) and re.search(_AVOIDING, text):
            message = "a comment claims that this avoids a dependency; nothing measured shows it"
            yield at(rule, Effect.IMPROVED, file, comment.line, message)
            return
