"""The `iterations:` section of the config."""

from typing import Annotated, NamedTuple

from tiergate.config.about import about


class IterationSettings(NamedTuple):
    """How tries are recorded, guarded and kept."""

    record: Annotated[bool, about("Record each check of uncommitted work as a try.")] = True
    circuit_breaker: Annotated[
        int, about("Failures in a row at which a session escalates.", minimum=1)
    ] = 3
    max_iterations: Annotated[
        int, about("Tries without a pass at which a session escalates.", minimum=1)
    ] = 15
    idle_minutes: Annotated[
        int, about("A session of checks is abandoned after this long idle.", minimum=1)
    ] = 120
    retention_days: Annotated[
        int, about("Sessions idle for longer are deleted; 0 keeps all.", minimum=0)
    ] = 365
