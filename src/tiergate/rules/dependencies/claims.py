"""`Rationale:` comments which claim that code avoids a dependency."""

import re
from collections.abc import Iterator, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.dependencies import changed_dependencies
from tiergate.analysis.findings import at
from tiergate.analysis.side import SourceFile
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding

_RATIONALE = r"(?i)\brationale:"
_AVOIDING = r"(?i)\b(avoid|instead|rather than|without|replac|in place of|no need|saves?\b|not? )"
_A_DEPENDENCY = (
    r"(?i)\b(depend|deps?\b|packages?\b|librar|libs?\b|crates?\b|gems?\b|third.party|transitive|"
    r"npm\b|pull(s|ing)? in)"
)
_CLAIM = "a comment claims that this avoids a dependency; nothing measured shows it"


def claims(comparison: Comparison, rule: Rule, findings: Sequence[Finding]) -> list[Finding]:
    """Comments that claim to avoid a dependency, in the files that hold an oversized function."""
    justified = comparison.config.registry[rule.code].justifies
    is_shown = any(
        found.code == rule.code and found.effect is Effect.IMPROVED for found in findings
    )
    if is_shown or comparison.once(changed_dependencies).added:
        return []
    paths = {f.path for f in findings if f.code in justified and f.effect is Effect.VIOLATED}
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
