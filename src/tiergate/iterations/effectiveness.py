"""What became of each rule's findings: fixed, waived, or neither."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from tiergate.iterations.model import Session

_Fate = Literal["fixed", "waived", "unresolved"]


@dataclass(frozen=True)
class RuleEffectiveness:
    """A rule fires once for each run of tries that show it, however long the run is."""

    fired: int
    fixed: int
    waived: int
    unresolved: int


def rule_effectiveness(sessions: Iterable[Session]) -> dict[str, RuleEffectiveness]:
    """Count per rule, the one that fired most first."""
    fates: dict[str, Counter[_Fate]] = defaultdict(Counter)
    for session in sessions:
        for code, fate in _fates(session):
            fates[code][fate] += 1
    return {
        code: RuleEffectiveness(count.total(), count["fixed"], count["waived"], count["unresolved"])
        for code, count in sorted(fates.items(), key=lambda item: (-item[1].total(), item[0]))
    }


def _fates(session: Session) -> Iterator[tuple[str, _Fate]]:
    standing: dict[str, _Fate] = {}
    for current in session.tries:
        shown: dict[str, _Fate] = dict.fromkeys(current.waived, "waived")
        for code in current.violated:
            shown[code] = "unresolved"
        for code in standing.keys() - shown.keys():
            yield code, "fixed"
        standing = shown
    yield from standing.items()
