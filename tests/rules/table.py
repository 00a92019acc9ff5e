"""Reads the cases in `cases/<language>.yaml`: small changes, and what each rule must say of them.

More on one topic stand in `cases/<topic>/<language>.yaml`, which may use the language's `blocks`.
A file has `common` (files of every case), `blocks` (texts to reuse) and `cases`. A case has:

    expect: {R1: critical, R4: quiet}   violated, critical, borderline, improved, note or quiet
    profile: strict                     optional
    before: {path: text}                optional
    after: {path: text}                 what changes: null deletes, {old: new} edits the old text

These stand on a line of their own in a text, and pass their indentation on:

    %repeat 30: a += b.fee%n            30 lines, `%n` counting from 1; or from 5, with `5..30`
    %use name old=new                   a block, with whole words replaced; `~` is a space
    %before                             the file as it was
"""

import re
import textwrap
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

FOLDER = Path(__file__).parent / "cases"
LANGUAGE_NAMES = sorted(file.stem for file in FOLDER.glob("*.yaml"))


class Case(NamedTuple):
    language: str
    name: str
    expect: dict
    profile: str | None
    before: dict
    after: dict


@cache
def cases_of(language):
    shared = _read(FOLDER / f"{language}.yaml")
    defaults = {"common": {"README.md": "A project."}, "blocks": shared["blocks"]}
    tables = {"": shared} | {
        f"{file.parent.name}-": defaults | _read(file)
        for file in sorted(FOLDER.glob(f"*/{language}.yaml"))
    }
    return {
        topic + name: _case(language, name, table)._replace(name=topic + name)
        for topic, table in tables.items()
        for name in table["cases"]
    }


def _read(file):
    text = file.read_text(encoding="utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def all_cases():
    return [case for language in LANGUAGE_NAMES for case in cases_of(language).values()]


def _case(language, name, table):
    written, blocks = table["cases"][name], table["blocks"]
    assert written.keys() <= {"expect", "profile", "before", "after"}, name
    files = table["common"] | written.get("before", {})
    before = {path: _expand(text, blocks) for path, text in files.items()}
    after = {
        path: _changed(before.get(path), change, blocks)
        for path, change in written["after"].items()
    }
    return Case(language, name, written["expect"], written.get("profile"), before, after)


def _changed(text, change, blocks):
    if change is None:
        return None
    if isinstance(change, str):
        return _expand(change, blocks | {"": text})
    for old, new in change.items():
        assert old in text, f"nothing to edit: {old}"
        text = text.replace(old, new)
    return _expand(text, blocks)


def _expand(text, blocks):
    def lines(match):
        indent, directive, argument = match.groups()
        body = _repeat(argument) if directive == "repeat" else _use(argument, blocks)
        return textwrap.indent(_expand(body, blocks), indent).rstrip("\n")

    return re.sub(r"(?m)^([ \t]*)%(repeat|use|before)\b ?(.*)$", lines, text)


def _repeat(argument):
    count, _, line = argument.partition(": ")
    first, _, last = count.rpartition("..")
    numbers = range(int(first or 1), int(last) + 1)
    return "\n".join(line.replace("%n", str(n)).replace("\\n", "\n") for n in numbers)


def _use(argument, blocks):
    name, *renames = argument.split(" ")
    words = dict(rename.replace("~", " ").split("=", 1) for rename in renames)
    return re.sub(r"\w+", lambda word: words.get(word[0], word[0]), blocks[name])
