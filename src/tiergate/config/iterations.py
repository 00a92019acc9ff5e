"""The `iterations:` section of the config."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class IterationSettings:
    """How tries are recorded, guarded and kept."""

    record: bool = field(
        default=True, metadata={"help": "Record each check of uncommitted work as a try."}
    )
    circuit_breaker: int = field(
        default=3,
        metadata={"help": "Failures in a row at which a session escalates.", "minimum": 1},
    )
    max_iterations: int = field(
        default=15,
        metadata={"help": "Tries without a pass at which a session escalates.", "minimum": 1},
    )
    idle_minutes: int = field(
        default=120,
        metadata={"help": "A session of checks is abandoned after this long idle.", "minimum": 1},
    )
    retention_days: int = field(
        default=365,
        metadata={"help": "Sessions idle for longer are deleted; 0 keeps all.", "minimum": 0},
    )
