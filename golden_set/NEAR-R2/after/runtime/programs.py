import subprocess

PROGRAMS = ("git", "ls", "pytest")


def _require_known(program: str) -> None:
    if program not in PROGRAMS:
        raise PermissionError(f"{program} may not be run")


def run_program(program: str, arguments: list[str]) -> str:
    _require_known(program)
    return subprocess.run([program, *arguments], capture_output=True, text=True).stdout
