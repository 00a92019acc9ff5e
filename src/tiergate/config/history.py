"""The `history:` section of the config."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class HistorySettings:
    session_gap_minutes: int = field(
        default=120, metadata={"help": "A longer gap between commits ends a session."}
    )
