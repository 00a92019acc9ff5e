"""Reads the scripts of package.json and composer.json, and the recipes of a Makefile."""

import re
from collections.abc import Iterator

from tiergate.languages.modules import Files
from tiergate.readers.automation.documents import listed, read_document, table, text_of
from tiergate.readers.automation.steps import JobStep

_RULE = re.compile(r"^([\w./-]+)[^:=\n]*:(?!=)(.*)((?:\n(?:\t.*|#.*|if.*|else.*|endif|$))*)", re.M)
_MAKE_VARIABLE = re.compile(r"^(\w+)[ \t]*[:?]?=[ \t]*(.*)", re.M)


def task_steps(files: Files, path: str) -> Iterator[JobStep]:
    folder = path.rpartition("/")[0]
    if path.endswith(".json"):
        for name, script in table(read_document(files, path).get("scripts")).items():
            yield JobStep(path, name, "\n".join(map(str, listed(script))), folder=folder)
        return
    text = text_of(files, path).replace("\\\n", " ")
    variables = {"MAKE": "make", **dict(_MAKE_VARIABLE.findall(text))}
    text = re.sub(r"\$[({](\w+)[)}]", lambda found: variables.get(found[1], found[0]), text)
    for target, needs, recipe in _RULE.findall(text):
        step = JobStep(path, target, folder=folder, has_pipefail="pipefail" in text)
        if not target.startswith("."):
            yield step._replace(script="\n".join(f"make {n}" for n in needs.split("#")[0].split()))
        for marks, line in re.findall(r"^\t\s*([-@+]*)(.*)", recipe, re.M):
            yield step._replace(script=line, excuses=("a leading -",) * ("-" in marks))
