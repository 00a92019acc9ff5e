"""The `iterations:` section of the config."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class IterationSettings:
    circuit_breaker: int = field(
        default=3, metadata={"help": "Failures in a row at which a session escalates."}
    )
