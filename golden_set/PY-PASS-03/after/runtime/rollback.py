from dataclasses import dataclass

from runtime.rollback_config import load_rollback_limits

LIMITS = load_rollback_limits()


@dataclass
class Health:
    error_rate: float
    latency_ms: float
    consecutive_failures: int
    calls: int


def rollback_reasons(health: Health) -> list[str]:
    reasons = []
    if health.calls >= LIMITS["min_calls"] and health.error_rate > LIMITS["max_error_rate"]:
        reasons.append("too many calls fail")
    if health.latency_ms > LIMITS["max_latency_ms"]:
        reasons.append("calls are too slow")
    if health.consecutive_failures >= LIMITS["max_consecutive_failures"]:
        reasons.append("failures come in a row")
    return reasons
