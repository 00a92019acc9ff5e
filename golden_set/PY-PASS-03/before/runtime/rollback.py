from dataclasses import dataclass


@dataclass
class Health:
    error_rate: float
    latency_ms: float
    consecutive_failures: int
    calls: int


def rollback_reasons(health: Health) -> list[str]:
    reasons = []
    if health.calls >= 25 and health.error_rate > 0.15:
        reasons.append("too many calls fail")
    if health.latency_ms > 4500:
        reasons.append("calls are too slow")
    if health.consecutive_failures >= 5:
        reasons.append("failures come in a row")
    return reasons
