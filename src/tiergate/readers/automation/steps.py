"""One shape for a step of a pipeline, a task and a hook."""

from collections.abc import Mapping
from typing import NamedTuple

PULL_REQUESTS, PUSHES = "pull requests", "pushes"


class JobStep(NamedTuple):
    path: str
    job: str  # or the name of the task or hook
    script: str = ""
    action: str = ""  # what it uses in place of a script, less the version
    inputs: Mapping[str, str] = {}  # of the action
    variables: Mapping[str, str] = {}
    folder: str = ""  # where it runs
    events: frozenset[str] = frozenset()  # PULL_REQUESTS and PUSHES, or the names of hooks
    excuses: tuple[str, ...] = ()  # the settings by which it never runs or never fails
    conditions: tuple[str, ...] = ()  # those by which it sometimes does not
    has_pipefail: bool = False
