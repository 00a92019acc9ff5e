"""What the CI platforms share: finding the gate in a job's script, and wording the result."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import yaml

from tiergate.errors import ConfigError
from tiergate.install import pre_commit, shell
from tiergate.install.checkup import Checkup
from tiergate.install.documents import Table, table

SUBJECT = "CI"
_RUNS_PRE_COMMIT = re.compile(r"\b(?:pre[-_]commit|prek) run\b")
_DEEPENS = re.compile(r"\bgit\b.* (?:fetch|pull)\b.*--(?:unshallow|deepen)")
_PIPES_ON = re.compile(r"tiergate.*[^|]\|(?!\|)")


class _AnyTagLoader(yaml.BaseLoader):
    """Keeps every scalar as text, so `on` is no boolean, and accepts tags such as `!reference`."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Table:  # type: ignore[override]
        own = {str(key): value for key, value in super().construct_mapping(node, deep).items()}
        merged = own.pop("<<", [])
        for base in merged if isinstance(merged, list) else [merged]:
            own = table(base) | own
        return own


def read_yaml(path: Path) -> Table:
    """Return the last document, since GitLab allows a header before it."""
    try:
        documents = list(yaml.load_all(path.read_bytes(), _AnyTagLoader))
    except (yaml.YAMLError, RecursionError) as error:
        raise ConfigError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    return table(documents[-1]) if documents else {}


def is_true(value: object) -> bool:
    return str(value).lower().strip("${} ") in ("true", "yes")


def gate_in(script: str, root: Path) -> str | None:
    """Return the command that runs the gate, by itself or through pre-commit or prek."""
    for command in shell.commands(script):
        if shell.runs_gate(command):
            return command
        if _RUNS_PRE_COMMIT.search(command) and pre_commit.names_the_gate(root):
            return command
    return None


def fetches_history(script: str) -> bool:
    return any(map(_DEEPENS.search, shell.commands(script)))


def script_faults(script: str, gate: str, *, has_pipefail: bool) -> Iterator[Checkup]:
    """Find the ways in which a shell script loses the gate's exit status."""
    commands = shell.commands(script)
    position = commands.index(gate)
    if excuse := shell.why_it_cannot_fail(gate):
        yield cannot_fail(excuse)
    elif _PIPES_ON.search(gate) and not (has_pipefail or "pipefail" in script):
        yield broken("a pipe hides tiergate's exit status", "Start with `set -o pipefail`.")
    elif "set +e" in commands[:position] and commands[position + 1 :] and "$?" not in script:
        yield cannot_fail("set +e")


def cannot_fail(setting: str) -> Checkup:
    return broken(f"`{setting}` keeps it green on a REJECT", "Remove that.")


def broken(message: str, fix: str) -> Checkup:
    return Checkup(SUBJECT, "broken", message, fix)


def warning(message: str, fix: str) -> Checkup:
    return Checkup(SUBJECT, "warning", message, fix)


def of_job(file: str, job: str, faults: Iterable[Checkup]) -> list[Checkup]:
    """Name the job in each fault, or say that it has none."""
    where = f"The job {job} in {file}"
    named = [fault._replace(message=f"{where}: {fault.message}.") for fault in faults]
    return named or [Checkup(SUBJECT, "ok", f"{where} runs tiergate and can fail.")]
