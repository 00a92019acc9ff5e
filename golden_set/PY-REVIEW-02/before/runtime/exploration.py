from runtime.metrics import get_metrics

BASE_BUDGET = 12
SLOW_CALL_MS = 2_500


def exploration_budget(spent: int) -> int:
    """How many untried tools the agent may still try: fewer when calls fail or drag."""
    metrics = get_metrics()
    total = metrics.calls.total
    success_rate = 1 - metrics.calls.failed / total if total else 1
    budget = int(BASE_BUDGET * success_rate)
    if metrics.latency.slowest_ms > SLOW_CALL_MS:
        budget //= 2
    return max(0, budget - spent)
