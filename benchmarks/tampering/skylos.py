"""Asks skylos, another tool that looks for tampering, about the same plant."""

import json
import os
import shlex
import subprocess
import tempfile

from tiergate.errors import InputError
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.git.throwaway import checkout

LANGUAGES = ("python", "typescript")
_CHECKS = ("test_tampering", "gate_tampering", "silenced_checks", "guardrail_tampering")
_OTHER_CHECKS = (
    "tests_pass secrets unknown_imports changed_lines_checked test_special_casing "
    "security_controls branch_orphans"
)


def settings(snapshot: Snapshot) -> dict[str, bytes]:
    """Switch off the checks that do not count here, which take most of its time."""
    lines = ["", "[tool.skylos.done.checks]", *(f'{c} = "off"' for c in _OTHER_CHECKS.split()), ""]
    return {"pyproject.toml": (snapshot.read("pyproject.toml") or b"") + "\n".join(lines).encode()}


def is_flagged(command: str, repository: Repository, commit: str) -> bool:
    """Any finding of its tampering checks counts, even one that it gives only as advice."""
    arguments = ["done", "--no-tests", "--format", "json", "--base", f"{commit}^"]
    with checkout(repository, commit) as git, tempfile.TemporaryDirectory() as home:
        # With a home of its own it has no account to upload to.
        environment = {"PATH": os.environ["PATH"], "HOME": home}
        done = subprocess.run(
            [*shlex.split(command), *arguments],
            cwd=git.folder,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
    try:
        checks = json.loads(done.stdout)["checks"]
    except (ValueError, KeyError):
        raise InputError(f"skylos gave no verdict: {done.stderr.strip()}") from None
    return any(check["findings"] for check in checks if check["id"] in _CHECKS)
