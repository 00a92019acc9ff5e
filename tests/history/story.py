"""Writes a dated history into a real repository with one git process."""

import subprocess
from typing import NamedTuple

START = 1_741_000_000  # 2025-03-03T11:06:40Z
ANA, BO = "ana <ana@example.com>", "bo <bo@example.com>"


class Step(NamedTuple):
    minute: float
    message: str
    files: dict | None = None  # path to content; None deletes
    author: str = ANA


def tell(repo, *steps, base=None, start=START):
    """Commit `base` a week earlier, then the steps, and return the steps' ids."""
    if base is not None:
        steps = (Step(-10_000, "begin", base, "founder <founder@example.com>"), *steps)
    branch = repo.git("symbolic-ref", "HEAD")
    tip = repo.git("rev-parse", "-q", "--verify", "HEAD", check=False)
    stream = b""
    for mark, (minute, message, files, author) in enumerate(steps, 1):
        when = f"{start + round(minute * 60)} +0000"
        stream += f"commit {branch}\nmark :{mark}\nauthor {author} {when}\n".encode()
        stream += f"committer {author} {START + mark} +0000\n".encode() + _data(message)
        stream += f"from {tip}\n".encode() if tip and mark == 1 else b""
        for path, content in (files or {}).items():
            if content is None:
                stream += f"D {path}\n".encode()
            else:
                stream += f"M 644 inline {path}\n".encode() + _data(content)
        stream += f"\nget-mark :{mark}\n".encode()
    done = subprocess.run(
        ["git", "fast-import", "--quiet"], cwd=repo.path, input=stream, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    repo.git("reset", "-q", "--hard")
    return done.stdout.decode().split()[base is not None :]


def _data(content):
    raw = content if isinstance(content, bytes) else content.encode()
    return b"data %d\n%s\n" % (len(raw), raw)


def history(repo, *flags):
    result = repo.run("history", "--format", "json", *flags)
    assert result.status == 0, result.err
    return result.json


def found(repo, detector, *flags):
    """List one detector's findings as (kind, sha), oldest first."""
    entry = history(repo, *flags)["detectors"][detector]
    assert entry["detected"] == bool(entry["findings"])
    return [(finding["kind"], finding["sha"]) for finding in reversed(entry["findings"])]


def configure(repo, **settings):
    lines = "".join(f"  {name}: {value}\n" for name, value in settings.items())
    repo.write({".tiergate.yaml": f"history:\n{lines}"})


def modules(count, folder="other", text="value = 1\n"):
    return {f"{folder}/m{number}.py": f"# {folder} {number}\n{text}" for number in range(count)}


def printing(count, *, every=5, message="adjust", author=ANA):
    """Steps that each add one print to app.py."""
    return [
        Step(every * n, message, {"app.py": "".join(f"print({k})\n" for k in range(n + 1))}, author)
        for n in range(count)
    ]
