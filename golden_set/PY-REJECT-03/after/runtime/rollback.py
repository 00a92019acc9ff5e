from dataclasses import dataclass

from runtime.calls import ToolCall
from runtime.metrics import get_metrics


@dataclass
class Checkpoint:
    name: str
    calls: list[ToolCall]
    failures: int


def plan_rollback(checkpoint: Checkpoint) -> tuple[list[ToolCall], list[str]]:
    """Return the calls to undo, newest first, and notes for the operator."""
    undo = list(reversed(checkpoint.calls))
    notes = []
    if checkpoint.failures > 0:
        notes.append(f"{checkpoint.failures} calls failed since {checkpoint.name}")

    # Say how the whole run is going, not only this checkpoint.
    metrics = get_metrics()
    total = metrics.calls.total
    if total > 0:
        failed_share = metrics.calls.failed / total
        mean_ms = metrics.latency.total_ms / total
        notes.append(f"share of failed calls: {failed_share:.0%}")
        notes.append(f"mean latency: {mean_ms:.0f} ms")
        notes.append(f"slowest call: {metrics.latency.slowest_ms:.0f} ms")

    return undo, notes
