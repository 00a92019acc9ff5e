"""One entry for one problem: findings that tell of the same fault are joined for people."""

from collections.abc import Sequence

from tiergate.model import Effect, Finding


def folded(findings: Sequence[Finding]) -> list[Finding]:
    """Join R4 to R1 on the same action, and HS2 to the R8 violation that it repeats."""
    entries = dict(enumerate(findings))
    hosts: dict[tuple[str, int, Effect], list[int]] = {}
    for position, found in entries.items():
        if found.code == "R1":
            hosts.setdefault((found.path, found.line, found.effect), []).append(position)
    for position, found in enumerate(findings):
        if found.code == "R4" and (free := hosts.get((found.path, found.line, found.effect))):
            host = free.pop(0)
            entries[min(host, position)] = _one_action(findings[host], found)
            del entries[max(host, position)]
        elif found.code == "HS2" and (couplings := _couplings_behind(found, findings)):
            entries[couplings[0]] = _also_under(findings[couplings[0]], found)
            del entries[position]
    return list(entries.values())


def _one_action(unconfirmed: Finding, unchecked: Finding) -> Finding:
    """The graver of the two leads, so that the entry counts as what decided."""
    first, second = sorted((unconfirmed, unchecked), key=lambda found: found.severity != "reject")
    return _also_under(first, second)._replace(
        message=f"{unchecked.message}; nothing confirms it either",
        why=f"{first.why} {second.why}".strip(),
        fix=f"{first.fix} {second.fix}".strip(),
    )


def _couplings_behind(stop: Finding, findings: Sequence[Finding]) -> list[int]:
    """The positions of the R8 violations that can feed the stop, those that it names first."""
    positions = [
        position
        for position, found in enumerate(findings)
        if found.code == "R8" and found.effect is Effect.VIOLATED and found.severity != "review"
    ]
    return sorted(positions, key=lambda position: findings[position].path not in stop.message)


def _also_under(finding: Finding, other: Finding) -> Finding:
    differs = other.severity not in ("", finding.severity)
    mark = f" [severity: {other.severity}]" if differs else ""
    return finding._replace(title=f"{finding.title} + {other.code} {other.title}{mark}")
