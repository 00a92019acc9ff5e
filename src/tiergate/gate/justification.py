"""What speaks for a structural violation, and so puts it before a person."""

import re
from collections.abc import Iterator, Mapping, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.side import SourceFile
from tiergate.config.model import Config
from tiergate.gate.precedence import STRUCTURE
from tiergate.model import Effect, Evidence, Finding
from tiergate.rules.dependencies.check import changed_dependencies
from tiergate.rules.findings import at

_JUSTIFYING_EVIDENCE = ("E1", "E2", "E4", "E5")
_RATIONALE = r"(?i)\brationale:"
_AVOIDING = r"(?i)\b(avoid|instead|rather than|without|replac|in place of|no need|saves?\b|not? )"
_A_DEPENDENCY = (
    r"(?i)\b(depend|deps?\b|packages?\b|librar|libs?\b|crates?\b|gems?\b|third.party|transitive|"
    r"npm\b|pull(s|ing)? in)"
)
_CLAIM = "a comment claims that this avoids a dependency; nothing measured shows it"


def justify(
    config: Config,
    findings: Sequence[Finding],
    evidence: Mapping[str, Evidence],
    claims: Sequence[Finding],
) -> list[Finding]:
    """Return the findings, each violation of structure with the codes that justify it."""
    strong = {code for code in _JUSTIFYING_EVIDENCE if evidence[code].strength == "strong"}
    claimed = {claim.path for claim in claims}
    improvements = [
        found
        for found in findings
        if found.effect is Effect.IMPROVED and config.rules[found.code].tier > STRUCTURE
    ]

    def justified(violation: Finding) -> Finding:
        codes = strong | {other.code for other in improvements if _speaks_for(other, violation)}
        if violation.code == "R7" and violation.path in claimed:
            codes.add("R5")
        return violation._replace(justified_by=tuple(sorted(codes)))

    return [
        justified(found)
        if found.effect is Effect.VIOLATED and config.rules[found.code].tier == STRUCTURE
        else found
        for found in findings
    ]


def _speaks_for(improvement: Finding, violation: Finding) -> bool:
    if improvement.code == "R5":
        return violation.code == "R7"
    is_same_function = (improvement.path, improvement.symbol) == (violation.path, violation.symbol)
    return is_same_function and bool(violation.symbol)


def rationales(comparison: Comparison, findings: Sequence[Finding]) -> list[Finding]:
    """Comments that claim to avoid a dependency, in the files that hold an oversized function."""
    rule = comparison.config.rules["R5"]
    is_shown = any(found.code == "R5" and found.effect is Effect.IMPROVED for found in findings)
    if not rule.enabled or is_shown or comparison.once(changed_dependencies).added:
        return []
    paths = {f.path for f in findings if f.code == "R7" and f.effect is Effect.VIOLATED}
    return [
        at(rule, Effect.IMPROVED, file, line, _CLAIM)
        for file in map(comparison.after.file, sorted(paths))
        if file and (line := _line_of_claim(file))
    ]


def _line_of_claim(file: SourceFile) -> int | None:
    for line, text in _rationales_in(file):
        if re.search(_A_DEPENDENCY, text) and re.search(_AVOIDING, text):
            return line
    return None


def _rationales_in(file: SourceFile) -> Iterator[tuple[int, str]]:
    """Yield the line and text of each, which runs on through the comments right below it."""
    start, end, texts = 0, 0, list[str]()
    for comment in file.comments:
        if texts and comment.line > end + 1:
            yield start, " ".join(texts)
            texts = []
        if texts or re.search(_RATIONALE, comment.text):
            start, end = start if texts else comment.line, comment.end_line
            texts.append(comment.text)
    if texts:
        yield start, " ".join(texts)
