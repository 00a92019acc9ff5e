"""Has git run a hook, to see that it reaches tiergate and that a REJECT would stop git.

While TIERGATE_PROBE names a file, `tiergate check` judges nothing. It adds a line to that file,
with the number of pushed refs that it was told of, and exits as it would on a REJECT.
"""

import tempfile
from pathlib import Path
from typing import NamedTuple

from tiergate.git.hooks import run_hook
from tiergate.git.repository import Repository
from tiergate.install.manager import GateEntry

REFS_OFFERED = 2


class ProbeResult(NamedTuple):
    reached_gate: bool
    stopped_git: bool
    refs_seen: int
    output: str


def probe(repository: Repository, stage: str, entry: GateEntry) -> ProbeResult:
    with tempfile.TemporaryDirectory(prefix="tiergate-") as folder:
        (answers := Path(folder, "answers")).touch()
        variables = {"TIERGATE_PROBE": str(answers), "NO_COLOR": "1", **entry.variables}
        variables["TIERGATE_HOME"] = folder  # An older tiergate would judge, and record a try.
        if entry.runs_alone:  # With an empty index, a manager finds no unstaged work to stash.
            variables["GIT_INDEX_FILE"] = str(Path(folder, "index"))
        is_push = stage == "pre-push"
        remote = ["tiergate-probe", folder] if is_push else []
        stdin = _pushed_refs(repository) if is_push else b""
        status, output = run_hook(repository, stage, [*remote, *entry.arguments], stdin, variables)
        counts = [int(count) for count in answers.read_bytes().split()]
    return ProbeResult(bool(counts), status != 0, max(counts, default=0), output)


def _pushed_refs(repository: Repository) -> bytes:
    head = repository.resolve_commit("HEAD")
    lines = (f"HEAD {head} refs/heads/tiergate-probe-{n} {head}\n" for n in range(REFS_OFFERED))
    return "".join(lines).encode()
