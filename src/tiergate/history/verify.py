"""Runs the configured build and tests on each commit that claims success. Only `--verify` does."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence

from tiergate.config.history import HistorySettings
from tiergate.errors import GitError, UsageError
from tiergate.git.process import Git
from tiergate.git.repository import Repository
from tiergate.git.throwaway import checkout
from tiergate.history.detectors.claims import claim_in, false_claim
from tiergate.history.model import Commit, HistoryFinding, Verification

_CANNOT_RUN = (126, 127)  # the shell's own statuses


def require_commands(settings: HistorySettings) -> None:
    if not (settings.test_command or settings.build_command):
        raise UsageError(
            "--verify has nothing to run. Set `test_command` or `build_command` under `history:` "
            "in .tiergate.yaml."
        )


def with_verification(
    findings: Sequence[HistoryFinding],
    commits: Sequence[Commit],
    repository: Repository,
    settings: HistorySettings,
    progress: Callable[[int, int], None] | None = None,
) -> list[HistoryFinding]:
    """Add each claim's result to its finding. A claim that fails needs no later fix to be false."""
    disproved = {f.commit.sha: f for f in findings if f.detector == "tests_passing_lie"}
    verified = [finding for finding in findings if finding.detector != "tests_passing_lie"]
    claims = [(c, claim) for c in commits if (claim := claim_in(c.subject, settings))]
    for done, (commit, claim) in enumerate(claims, 1):
        outcome = verify(repository, commit.sha, settings)
        finding = disproved.get(commit.sha)
        if finding is None and outcome.result != "unknown":
            finding = false_claim(commit, f'claims "{claim}"')
        if finding:
            message = f"{finding.message}; verified: {outcome.result} ({outcome.detail})"
            verified.append(finding._replace(message=message, verification=outcome))
        if progress:
            progress(done, len(claims))
    return verified


def verify(repository: Repository, sha: str, settings: HistorySettings) -> Verification:
    steps = (
        ("build", settings.build_command, settings.build_timeout_seconds),
        ("tests", settings.test_command, settings.test_timeout_seconds),
    )
    try:
        with checkout(repository, sha) as place:
            for step, command, seconds in steps:
                status = _run(command, place, seconds) if command else 0
                if status is None:
                    return Verification("unknown", f"the {step} timed out after {seconds:g} s")
                if status in _CANNOT_RUN:
                    return Verification("unknown", f"the shell could not run `{command}`")
                if status:
                    detail = f"`{command}` exited with {status}"
                    return Verification(
                        "build failed" if step == "build" else "tests failed", detail
                    )
    except GitError as error:
        return Verification("unknown", f"no checkout: {error}")
    return Verification("unknown", "the commands passed")


def _run(command: str, place: Git, seconds: float) -> int | None:
    """Return the exit status, or None on a timeout. The processes that it started end with it."""
    with subprocess.Popen(
        _in_shell(command),
        cwd=place.folder,
        env=place.environ,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            return process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None
        finally:
            _end_process_tree(process)


def _in_shell(command: str) -> list[str]:
    """Windows gets git's shell: cmd.exe exits 1 for a missing program, as failing tests do."""
    if sys.platform == "win32":  # With `:;` git starts a shell even for a single word.
        return ["git", "-c", f"alias.tiergate-verify=!:; {command}", "tiergate-verify"]
    return ["/bin/sh", "-c", command]


def _end_process_tree(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        with contextlib.suppress(OSError):
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        process.kill()
