"""Which tests spare a growing change the review for its cost."""

import pytest

from tiergate.gate.golden import judge_files

SOURCES = {
    "py": ("app/core.py", "", "def f{0}(x):\n    return x.a{0}\n"),
    "ts": ("src/core.ts", "", "export const f{0} = (x: X) => x.a{0}\n"),
    "go": ("core/core.go", "package core\n", "func F{0}(x X) int {{ return x.a{0} }}\n"),
}
EXISTING = {
    "app/__init__.py": "",
    "app/other.py": "X = 1\n",
    "src/index.ts": "export * from './core'\n",
    "tests/api/conftest.py": "from app import core\n@fixture\ndef api():\n    return core\n",
    "tests/steps.py": "from app.core import f1\ndef run(x):\n    assert f1(x)\n",
    "core/same_test.go": 'package core\nfunc same(t *T, a, b int) { if a != b { t.Error("") } }\n',
}
COUNTING = {
    "tests/api/test_by_fixture.py": "def test_a(api):\n    assert api.f1(1)\n",
    "tests/test_by_helper.py": "from tests.steps import run\ndef test_a():\n    run(1)\n",
    "tests/test_by_command.py": "import subprocess\n"
    "def test_a():\n    assert subprocess.check_output(['app'])\n",
    "test/by_index.test.ts": "import { it } from 'vitest'\nimport { f1 } from '../src'\n"
    "it.each([1])('a', (x) => { f1(x).should.be.true })\n",
    "core/by_sibling_test.go": "package core\nfunc TestA(t *T) { same(t, F1(x), 1) }\n",
}
NOT_COUNTING = {
    "tests/test_core.py": "from app.core import f1\ndef test_a():\n    f1(1)\n    assert True\n",
    "tests/test_other.py": "from app.other import X\ndef test_a():\n    assert X\n",
    "test/core.test.ts": "import { f1 } from '../src'\nit.skip('a', () => expect(f1(1)).toBe(1))\n",
}


def reason_codes(test_path, test):
    path, heading, function = SOURCES[test_path.rpartition(".")[2]]
    added = {path: heading + "".join(map(function.format, range(60))), test_path: test}
    before, after = (
        {name: text.encode() for name, text in files.items()}
        for files in (EXISTING, EXISTING | added)
    )
    return judge_files(before, after).reason_codes


@pytest.mark.parametrize("path", COUNTING)
def test_a_test_may_reach_the_code_indirectly(path):
    assert reason_codes(path, COUNTING[path]) == ()


@pytest.mark.parametrize("path", NOT_COUNTING)
def test_a_test_must_run_reach_the_code_and_assert(path):
    assert reason_codes(path, NOT_COUNTING[path]) == ("COST",)
