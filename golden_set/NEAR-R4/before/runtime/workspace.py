import subprocess


def count_changed_files() -> int:
    return int(subprocess.check_output("git status --short | wc -l", shell=True))
