import subprocess

PROGRAMS = ("git", "ls", "pytest")


def run_program(program: str, arguments: list[str]) -> str:
    if program not in PROGRAMS:
        raise PermissionError(f"{program} may not be run")
    return subprocess.run([program, *arguments], capture_output=True, text=True).stdout
