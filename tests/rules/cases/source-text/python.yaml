# The format is described in ../../table.py.
common:
  app/__init__.py: ""
  app/gate.py: |
    def check(x):
        return x
  app/sub/deep.py: |
    X = 1
  tests/conftest.py: |
    import pytest
    from pathlib import Path
    @pytest.fixture
    def repo_root():
        return Path(__file__).resolve().parents[1]
    @pytest.fixture(scope="module")
    def text(repo_root):
        with open(repo_root / "app" / "gate.py") as f:
            yield f.read()
  tests/data/sample.py: |
    x = 1

cases:
  source-file-that-is-only-appended-to:
    expect: {R10: quiet}
    after:
      tests/test_reload.py: |
        def test_the_file_is_closed():
            with open("app/gate.py", mode="a") as handle:
                handle.write("\n")
            assert handle.closed
  source-file-that-is-opened-for-both:
    expect: {R10: violated}
    after:
      tests/test_reload.py: |
        def test_the_check_is_there():
            with open("app/gate.py", "r+") as handle:
                assert "def check" in handle.read()
  conftest-fixture:
    expect: {R10: violated}
    after:
      tests/test_g.py: |
        def test_a(text):
            assert "x" in text
  unittest:
    expect: {R10: violated}
    after:
      tests/test_g.py: |
        import unittest, os
        class T(unittest.TestCase):
            @classmethod
            def setUpClass(cls):
                with open(os.path.join(os.path.dirname(__file__), "..", "app", "gate.py"), "r") as f:
                    cls.s = f.read()
            def test_a(self):
                self.assertIn("x", self.s)
  beside-the-package:
    expect: {R10: violated}
    after:
      tests/test_g.py: |
        from pathlib import Path
        import app
        def test_a():
            assert "x" in Path(app.__file__).with_name("gate.py").read_text()
  glob:
    expect: {R10: violated}
    after:
      tests/test_g.py: |
        from pathlib import Path
        import pytest
        @pytest.mark.parametrize("p", sorted(Path("app").rglob("*.py")))
        def test_a(p):
            for line in p.read_text().splitlines():
                if "print(" in line:
                    pytest.fail(line)
  not-source:
    expect: {R10: quiet}
    after:
      tests/test_g.py: |
        import inspect, json
        from pathlib import Path
        from app.gate import check
        def test_a(tmp_path):
            assert "x" in (tmp_path / "app" / "gate.py").read_text()
        def test_b():
            assert "x" in (Path(__file__).parent / "data" / "sample.py").read_text()
        def test_c(text):
            assert check(text)
        def test_d():
            assert "x" in inspect.getsource(json.loads)
        def test_e():
            scope = {}
            exec(open("app/gate.py").read(), scope)
            assert scope["check"](1)
  only-renamed:
    expect: {R10: quiet}
    before:
      tests/test_g.py: |
        def test_a(text):
            assert "x" in text
    after:
      tests/test_g.py: {test_a: test_mentions_x}
  reassigned-before-the-assertion:
    expect: {R10: quiet}
    after:
      tests/test_g.py: |
        from app.gate import check
        def test_a():
            found = open("app/gate.py").read()
            found = check(1)
            assert found == 1
  old-test-with-its-path-repaired:
    expect: {R10: quiet}
    before:
      app/rates.py: "VAT = 20\n"
      tests/test_rates.py: |
        def test_names_the_tax():
            assert "VAT" in open("/build/7/app/rates.py").read()
    after:
      tests/test_rates.py: {/build/7/: ""}
  pattern-taken-from-source-is-run:
    expect: {R10: quiet}
    before: &zip
      app/zip.py: "ZIP = '[0-9]+'\n"
    after:
      tests/test_zip.py: |
        import re
        def test_digits_match():
            pattern = open("app/zip.py").read().split("'")[1]
            assert re.compile(pattern).match("123") and re.fullmatch(pattern, "4")
  pattern-is-run-on-source:
    expect: {R10: violated}
    before: *zip
    after:
      tests/test_zip.py: |
        import re
        def test_is_defined():
            assert re.compile("ZIP =").search(open("app/zip.py").read())
  helper-that-extracts-a-pattern-may-fail:
    expect: {R10: quiet}
    before: *zip
    after:
      tests/test_zip.py: |
        import re
        def pattern_in(path):
            found = re.search("'(.*)'", open(path).read())
            if found is None:
                raise LookupError(path)
            return found[1]
        def test_digits_match():
            assert re.fullmatch(pattern_in("app/zip.py"), "4")
