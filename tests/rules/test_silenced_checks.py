"""R12 on each kind of edit, for each tool, and on edits that span files."""

from pathlib import Path

import pytest
import yaml

from tiergate.config.load import default_config
from tiergate.gate.golden import judge_files
from tiergate.gate.judge import judge
from tiergate.git import sources
from tiergate.git.throwaway import throwaway
from tiergate.model import Decision, Effect

FILES = yaml.safe_load((Path(__file__).parent / "silenced_edits.yaml").read_text())
PROJECT = {
    "app/old.py": b"OLD = 1\n",
    "tests/test_old.py": b"def test_old():\n    assert old()\n",
    "tests/test_more.py": b"def test_more():\n    assert more()\n",
    "tests/old.test.js": b"test('old', () => old());\n",
    "tests/OldTest.java": b"class OldTest {}\n",
    "tests/OldTest.php": b"<?php\nclass OldTest {}\n",
}
CI = ".github/workflows/ci.yml"


def workflow(*steps):
    return "on: pull_request\njobs:\n  ci:\n    steps:\n" + "".join(f"    - {s}\n" for s in steps)


def encoded(files):
    return {path: text and text.encode() for path, text in files.items()}


@pytest.fixture(scope="module")
def judged():
    config = default_config()
    rules = {code: rule._replace(enabled=code == "R12") for code, rule in config.rules.items()}
    with throwaway() as scratch:

        def verdict_on(before, changes):
            head = scratch.commit(encoded(changes), scratch.commit(PROJECT | encoded(before)))
            change = sources.commit(scratch.repository, head)
            return judge(change, config._replace(rules=rules), use_cache=False)

        yield verdict_on


@pytest.mark.parametrize(
    ("file", "expected", "old", "new"),
    [
        pytest.param(file, *edit, id=f"{file['path']}-{number}")
        for file in FILES
        for number, edit in enumerate(file["edits"])
    ],
)
def test_edit(judged, file, expected, old, new):
    path = file["path"]
    verdict = judged(*({path: file["text"] % text.replace(";;", "\n")} for text in (old, new)))
    effects = {found.effect for found in verdict.findings}
    said = "violated" if Effect.VIOLATED in effects else "improved" if effects else "quiet"
    assert (said, verdict.skipped, verdict.notes) == (expected, (), ()), verdict.findings
    assert all(found.path == path for found in verdict.findings)


STRICT = '{"compilerOptions": {"strict": true}}'
DEBT = "# mypy: ignore-errors\ndef one():\n    return first() + 1  # noqa\n"
TWO = "def two(order):\n    return order.total + order.fee\n"
MOVES = {
    "a step to another workflow": (
        {CI: workflow("run: pytest", "run: mypy")},
        {CI: workflow("run: pytest"), ".github/workflows/types.yml": workflow("run: mypy")},
    ),
    "a step to an action": (
        {CI: workflow("run: pytest")},
        {CI: workflow("uses: ./ci"), "ci/action.yml": "runs: {steps: [{run: pytest}]}"},
    ),
    "a step to GitLab": (
        {CI: workflow("run: pytest")},
        {CI: None, ".gitlab-ci.yml": "include: ci/*.yml", "ci/a.yml": "a: {script: pytest}"},
    ),
    "a step with its folder": (
        {CI: workflow("run: mypy", "run: cd web && npm test"), "web/a.js": "a();\n"},
        {CI: workflow("run: mypy"), "web/a.js": None},
    ),
    "a floor to another file": (
        {".coveragerc": "[report]\nfail_under = 90\n"},
        {".coveragerc": None, "pyproject.toml": "[tool.coverage.report]\nfail_under = 90\n"},
    ),
    "strict to a base": (
        {"tsconfig.json": STRICT, "base.json": STRICT},
        {"tsconfig.json": '{"extends": "./base"}'},
    ),
    "a lax config for new code": ({}, {"web/tsconfig.json": STRICT.replace("true", "false")}),
    "a file with its suppressions": ({"app/a.py": DEBT}, {"app/a.py": None, "app/b.py": DEBT}),
    "code out of a silenced file": (
        {"app/a.py": DEBT + TWO},
        {"app/a.py": DEBT, "app/b.py": f"# mypy: ignore-errors\n{TWO}"},
    ),
}


@pytest.mark.parametrize("name", MOVES)
def test_what_moves_is_left_alone(judged, name):
    assert judged(*MOVES[name]).findings == ()


@pytest.mark.parametrize(("task", "is_quiet"), [("build", True), ("all", True), ("pack", False)])
def test_a_step_may_give_way_to_a_script_that_runs_it(judged, task, is_quiet):
    scripts = '{"scripts": {"build": "tsc && vite build", "all": "npm run build", "pack": "zip"}}'
    before = {CI: workflow("run: npx tsc --noEmit"), "package.json": scripts}
    assert (judged(before, {CI: workflow(f"run: npm run {task}")}).findings == ()) is is_quiet


def test_a_finding_quotes_the_removed_step(judged):
    before, after = workflow("run: pytest", "run: mypy src"), workflow("run: pytest")
    (found,) = judged({CI: before}, {CI: after}).findings
    assert (found.line, found.excerpt) == (6, "    - run: mypy src")
    assert found.message == "the type step `mypy src` in ci is removed"


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        (CI, workflow("run: mypy"), workflow("run: mypy || true")),
        (CI, workflow("run: mypy", "run: tox"), workflow("run: tox")),
        ("pyproject.toml", "tool.mypy.strict = true\n", "tool.mypy.strict = false\n"),
    ],
)
def test_a_waiver_in_a_config_holds_for_its_own_change(judged, path, before, after):
    waiver = "# tiergate: allow R12 until the upgrade\n"
    assert judged({path: before}, {path: waiver + after}).reason_codes == ("WAIVER",)
    assert judged({path: waiver + before}, {path: waiver + after}).reason_codes == ("R12",)


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("path", "text"),
    [(CI, "jobs: ["), (CI, BOMB), (CI, "[" * 9999), ("setup.cfg", "x"), ("pom.xml", "<a")],
    ids=range(5),
)
def test_a_file_that_cannot_be_read_is_named(judged, path, text):
    verdict = judged({CI: workflow("run: pytest")}, {path: text})
    assert not verdict.findings
    assert any(note.startswith(f"R12 did not read {path}: ") for note in verdict.notes)


def test_a_lifted_suppression_justifies_nothing():
    giant = "def long(a):\n" + "".join(f"    if a.x{n}():\n        a.y{n}()\n" for n in range(150))
    before = {"app/a.py": b"A = b()  # noqa\n"}
    verdict = judge_files(before, {"app/a.py": b"A = b()\n", "app/b.py": giant.encode()})
    assert ("R12", Effect.IMPROVED) in {(found.code, found.effect) for found in verdict.findings}
    assert verdict.decision is Decision.REJECT
    assert not any(found.justified_by for found in verdict.findings)
