from dataclasses import dataclass

from runtime.calls import ToolCall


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
    return undo, notes
