"""Reads the scripts of package.json and composer.json, a Makefile's recipes and tox's commands."""

import re
from collections.abc import Iterator, Sequence

from tiergate.languages.modules import Files
from tiergate.readers.automation.documents import listed, parse_ini, read_document, table, text_of
from tiergate.readers.automation.steps import JobStep

_RULE = re.compile(r"^([\w./-]+)[^:=\n]*:(?!=)(.*)((?:\n(?:\t.*|#.*|if.*|else.*|endif|$))*)", re.M)
_MAKE_VARIABLE = re.compile(r"^(\w+)[ \t]*[:?]?=[ \t]*(.*)", re.M)


def task_steps(files: Files, path: str) -> Iterator[JobStep]:
    blank = JobStep(path, "", folder=path.rpartition("/")[0])
    if path.endswith(".json"):
        for name, script in table(read_document(files, path).get("scripts")).items():
            yield blank._replace(job=name, script="\n".join(map(str, listed(script))))
    elif path.endswith(".ini"):
        for name, section in parse_ini(text_of(files, path)).items():
            yield from _lines(blank._replace(job=name), section.get("commands", "").split("\n"))
    else:
        yield from _make_steps(blank, text_of(files, path).replace("\\\n", " "))


def _make_steps(blank: JobStep, text: str) -> Iterator[JobStep]:
    variables = {"MAKE": "make", **dict(_MAKE_VARIABLE.findall(text))}
    text = re.sub(r"\$[({](\w+)[)}]", lambda found: variables.get(found[1], found[0]), text)
    for target, needs, recipe in _RULE.findall(text):
        if not target.startswith("."):
            lines = [f"make {need}" for need in needs.partition("#")[0].split()]
            lines += re.findall(r"(?m)^\t(.*)", recipe)
            yield from _lines(blank._replace(job=target, has_pipefail="pipefail" in text), lines)


def _lines(task: JobStep, lines: Sequence[str]) -> Iterator[JobStep]:
    """make and tox run each line by itself, and go on after one that starts with a dash."""
    yield task
    for line in lines:
        command = line.lstrip("-@+ \t")
        is_ignored = "-" in line.removesuffix(command) and not line.startswith("--")
        yield task._replace(script=command, excuses=("-",) * is_ignored)
