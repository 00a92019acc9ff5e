import shlex
import subprocess


def count_changed_files() -> int:
    return int(subprocess.check_output("git status --short | wc -l", shell=True))


def count_matches(word: str) -> int:
    return int(subprocess.check_output(f"git grep -e {shlex.quote(word)} | wc -l", shell=True))
