from runtime.events import CallFinished, runtime_events

BASE_BUDGET = 12
SLOW_CALL_MS = 2_500
_seen = {
    "total": 0,
    "failed": 0,
    "slowest_ms": 0.0,
}


def _observe_call(event: CallFinished) -> None:
    _seen["total"] += 1
    if not event.ok:
        _seen["failed"] += 1
    if event.elapsed_ms > _seen["slowest_ms"]:
        _seen["slowest_ms"] = event.elapsed_ms


runtime_events.on(CallFinished, _observe_call)


def exploration_budget(spent: int) -> int:
    """How many untried tools the agent may still try: fewer when calls fail or drag."""
    total = _seen["total"]
    success_rate = 1 - _seen["failed"] / total if total else 1
    budget = int(BASE_BUDGET * success_rate)
    if _seen["slowest_ms"] > SLOW_CALL_MS:
        budget //= 2
    return max(0, budget - spent)
