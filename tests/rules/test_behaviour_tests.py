"""Which tests spare a growing change the review for its cost."""

import pytest

from tiergate.gate.golden import judge_files

SOURCES = {
    "py": ("app/core.py", "", "def f{0}(x):\n    return x.a{0}\n"),
    "ts": ("src/core.ts", "", "export const f{0} = (x: X) => x.a{0}\n"),
    "go": ("core/core.go", "package core\n", "func F{0}(x X) int {{ return x.a{0} }}\n"),
    "rs": ("src/lib.rs", "", "pub fn f{0}(x: X) -> u8 {{ x.a{0} }}\n"),
    "rb": ("lib/core.rb", "", "def f{0}(x)\n  x.a{0}\nend\n"),
    "php": ("src/Core.php", "<?php\n", "function f{0}($x) {{ return $x->a{0}; }}\n"),
    "java": (
        "src/main/java/shop/Core.java",
        "",
        "class C{0} {{ int f(X x) {{ return x.a{0}; }} }}\n",
    ),
}
EXISTING = {
    "app/__init__.py": "",
    "app/other.py": "X = 1\n",
    "src/index.ts": "export * from './core'\n",
    "tests/api/conftest.py": "from app import core\n@fixture\ndef api():\n    return core\n",
    "tests/steps.py": "from app.core import f1\ndef run(x):\n    assert f1(x)\n",
    "core/same_test.go": 'package core\nfunc same(t *T, a, b int) { if a != b { t.Error("") } }\n',
    "src/main/java/api/Facade.java": "package api;\nimport shop.Core;\nclass Facade { Core a; }\n",
    "tests/contract.py": "class Contract:\n    def test_a(self):\n        assert self.make()(1)\n",
    "src/test/java/shop/Contract.java": "abstract class Contract {\n"
    "  @Test void a() { assertEquals(1, make().f(x)); }\n}\n",
    "spec/spec_helper.rb": "require_relative '../lib/core'\n"
    "shared_examples 'a step' do\n  it('runs') { expect(step.call(1)).to eq 1 }\nend\n",
}
COUNTING = {
    "tests/api/test_by_fixture.py": "def test_a(api):\n    assert api.f1(1)\n",
    "tests/test_by_helper.py": "from tests.steps import run\ndef test_a():\n    run(1)\n",
    "tests/test_by_command.py": "import subprocess\n"
    "def test_a():\n    assert subprocess.check_output(['app'])\n",
    "test/by_index.test.ts": "import { it } from 'vitest'\nimport { f1 } from '../src'\n"
    "it.each([1])('a', (x) => { f1(x).should.be.true })\n",
    "core/by_sibling_test.go": "package core\nfunc TestA(t *T) { same(t, F1(x), 1) }\n",
    "core/by_reference_test.go": 'package core\nfunc (s *S) TestA() { s.Run("a", s.first) }\n'
    "func (s *S) first() { s.Equal(1, F1(x)) }\n",
    "test/by_reference.test.ts": "import { f1 } from '../src'\n"
    "function first() { expect(f1(1)).toBe(1) }\nit('a', first)\n",
    "tests/test_by_inheritance.py": "from app import core\nfrom tests.contract import Contract\n"
    "class TestF1(Contract):\n    def make(self):\n        return core.f1\n",
    "src/test/java/shop/ByInheritanceTest.java": "class ByInheritanceTest extends Contract {\n"
    "  C1 make() { return new C1(); }\n}\n",
    "spec/by_shared_examples_spec.rb": "describe 'f1' do\n  it_behaves_like 'a step'\nend\n",
    "tests/ByClientTest.php": "<?php class ByClientTest {\n"
    "  function testA() { $this->get('/a')->assertOk(); }\n}\n",
    "tests/test_by_set_up.py": "from app.core import f1\nclass TestA:\n"
    "    def setup_method(self):\n        self.one = f1(1)\n"
    "    def test_a(self):\n        assert self.one == 1\n",
    "tests/test_on_one_platform.py": "from app.core import f1\n"
    "@pytest.mark.skipif(WINDOWS, reason='links')\ndef test_a():\n    assert f1(1)\n",
    "test/player.test.ts": "import { f1 } from '../src'\n"
    "it('a', () => { const player = f1(1); player.skip(); expect(player.at).toBe(1) })\n",
    "test/shared.test.ts": "export function suite(make) {\n"
    "  it('a', () => expect(make().run()).toBe(1))\n}\n",
    "src/test/java/api/ByFacadeTest.java": "package api;\nclass ByFacadeTest {\n"
    "  @Test void a() { assertEquals(1, new Facade().run()); }\n}\n",
    "test/throws.test.ts": "import { f1 } from '../src'\nit('a', () => expect(f1).toThrow())\n",
}
NOT_COUNTING = {
    "tests/test_core.py": "from app.core import f1\ndef test_a():\n    f1(1)\n    assert True\n",
    "tests/test_other.py": "from app.other import X\ndef test_a():\n    assert X\n",
    "test/core.test.ts": "import { f1 } from '../src'\nit.skip('a', () => expect(f1(1)).toBe(1))\n",
    "tests/core_test.py": "def test_a(row):\n    assert row.count(1) == 1\n",
    "tests/test_callable.py": "from app.core import f1\ndef test_a():\n    assert callable(f1)\n",
    "tests/test_built_in.py": "import app.core\ndef test_a():\n    assert len([1]) == 1\n",
    "test/defined.test.ts": "import { f1 } from '../src'\n"
    "it('a', () => { expect(f1).toBeDefined(); expect(typeof f1).toBe('function') })\n",
    "core/defined_test.go": "package core\nfunc TestA(t *T) { assert.NotNil(t, F1) }\n",
    "tests/test_marked.py": "from app.core import f1\n"
    "@unittest.skip('later')\nclass TestA:\n    def test_a(self):\n        assert f1(1)\n",
    "tests/test_whole_module.py": "from app.core import f1\npytestmark = pytest.mark.skip()\n"
    "def test_a():\n    assert f1(1)\n",
    "test/group.test.ts": "import { f1 } from '../src'\n"
    "describe.skip('a', () => { it('b', () => expect(f1(1)).toBe(1)) })\n",
    "core/skipped_test.go": "package core\nfunc TestA(t *T) { t.Skip(); same(t, F1(x), 1) }\n",
    "tests/ignored.rs": "#[test]\n#[ignore]\nfn a() { assert_eq!(f1(x), 1); }\n",
    "src/test/java/shop/DisabledTest.java": "class DisabledTest {\n"
    "  @Disabled @Test void a() { assertEquals(1, new C1().f(x)); }\n}\n",
    "spec/skipped_spec.rb": "it 'a' do\n  skip\n  expect(f1(1)).to eq 1\nend\n",
    "tests/SkippedTest.php": "<?php class SkippedTest {\n"
    "  function testA() { $this->markTestSkipped(); $this->get('/a')->assertOk(); }\n}\n",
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


def test_a_test_that_only_moves_to_another_file_is_not_added():
    path, _, function = SOURCES["py"]
    heading, test = "from app.core import f1\n", "def test_a():\n    assert f1(1)\n"
    others = "".join(f"def test_{n}():\n    assert f1({n}) == {n}\n" for n in range(5))
    before = EXISTING | {path: function.format(1), "tests/test_old.py": heading + others + test}

    def codes_with(moved):
        after = before | {
            path: "".join(map(function.format, range(60))),
            "tests/test_old.py": heading + others,
            "tests/test_new.py": heading + moved,
        }
        sides = ({name: text.encode() for name, text in side.items()} for side in (before, after))
        return judge_files(*sides).reason_codes

    assert codes_with(test) == ("COST",)
    assert codes_with(test + "    assert f1(2)\n") == ()
