"""Reads the scripts of package.json and composer.json, a Makefile's recipes and tox's commands."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from tiergate.errors import UnreadableError
from tiergate.languages.modules import Files
from tiergate.readers.automation import shell
from tiergate.readers.automation.documents import listed, parse_ini, read_document, table, text_of
from tiergate.readers.automation.steps import JobStep

_RULE = re.compile(r"^([\w./-]+)[^:=\n]*:(?!=)(.*)((?:\n(?:\t.*|#.*|if.*|else.*|endif|$))*)", re.M)
_MAKE_VARIABLE = re.compile(r"^(\w+)[ \t]*[:?]?=[ \t]*(.*)", re.M)
_FILE_OF_RUNNER = {
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), "package.json"),
    "composer": "composer.json",
    "make": "Makefile",
}


class Tasks:
    """Follows a command such as `npm run build` to the scripts that it runs."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._steps: dict[str, list[JobStep]] = {}

    def called_by(self, step: JobStep) -> list[JobStep]:
        """Return the steps of the tasks that a step calls, and of those that they call."""
        found = [step]
        for caller in found:
            folder = caller.folder
            for line in shell.commands(caller.script):
                for words, _ in shell.simple_commands(line):
                    if words[0].lstrip("(") == "cd" and words[1:]:
                        folder = posixpath.join(folder, words[1])
                    found += [task for task in self.named_by(words, folder) if task not in found]
        return found[1:]

    def named_by(self, words: Sequence[str], folder: str) -> list[JobStep]:
        """An option or a further word may send the runner to another folder."""
        runner, *names = [word for word in words if word not in ("run", "-s", "--silent")] or [""]
        if runner not in _FILE_OF_RUNNER or len(names) != 1:
            return []
        path = posixpath.normpath(posixpath.join(folder, _FILE_OF_RUNNER[runner]))
        if path not in self._steps:
            try:
                is_there = self._files.is_file(path)
                self._steps[path] = list(task_steps(self._files, path)) if is_there else []
            except UnreadableError:
                self._steps[path] = []
        return [task for task in self._steps[path] if task.job == names[0]]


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
