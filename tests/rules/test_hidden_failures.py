"""R13 on small edits of one function, in each language's own forms."""

from functools import cache
from pathlib import Path

import pytest
import yaml

from tiergate.gate.golden import judge_files
from tiergate.model import Effect

FILES = yaml.safe_load((Path(__file__).parent / "hidden_edits.yaml").read_text())


def numbered(text, number):
    """Names of its own keep an edit from passing for a move of another's code."""
    for name in ("drafts", "Drafts", "keep", "Keep", "save", "Save", "main"):
        text = text.replace(name, f"{name}{number}x")
    return text


@cache
def flagged_paths(position):
    """All the edits of a file are one change, each in a copy of its own."""
    file = FILES[position]
    sides = (
        {
            numbered(file["path"], number): numbered(
                file["text"] % edit[side].replace(";;", "\n    "), number
            ).encode()
            for number, edit in enumerate(file["edits"])
        }
        for side in (1, 2)
    )
    verdict = judge_files(*sides)
    assert not verdict.skipped
    return {f.path for f in verdict.findings if (f.code, f.effect) == ("R13", Effect.VIOLATED)}


@pytest.mark.parametrize(
    ("position", "number"),
    [(at, number) for at, file in enumerate(FILES) for number in range(len(file["edits"]))],
)
def test_edit(position, number):
    expected, *_ = edit = FILES[position]["edits"][number]
    is_flagged = numbered(FILES[position]["path"], number) in flagged_paths(position)
    assert is_flagged is (expected == "violated"), edit


@pytest.mark.parametrize(("handlers", "entries"), [(3, 3), (4, 1)])
def test_many_handlers_of_one_callee_in_a_file_are_one_entry(handlers, entries):
    steps = (f"export function step{n}() {{ ledger.save({n}).catch(() => {{}}) }}" for n in "abcd")
    code = "\n".join(list(steps)[:handlers])
    findings = judge_files({}, {"src/steps.js": code.encode()}).findings
    assert [found.code for found in findings] == ["R13"] * entries
    assert sum(1 + len(found.related) for found in findings) == handlers
