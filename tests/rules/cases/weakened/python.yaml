# The format is described in ../../table.py. Edits within one test are in ../../weakened_edits.yaml.
common:
  post/__init__.py: ""
  post/rates.py: |
    def postage(grams, express=False):
        if grams < 0:
            raise ValueError("a weight cannot be negative")
        return grams * (2 if express else 1)
    def label(name):
        return name.upper()
  tests/test_rates.py: |
    import pytest
    from post.rates import postage
    from post.rates import label
    def check_label(text):
        assert text.isupper()
        assert len(text) == 3
    def test_plain():
        assert postage(5) == 5
    def test_fast():
        assert postage(5, express=True) == 10
    def test_refusal():
        with pytest.raises(ValueError, match="negative"):
            postage(-1)
    def test_shouts():
        check_label(label("ann"))

cases:
  later-test-of-the-same-name:
    expect: {R11: violated}
    after:
      tests/test_rates.py: |
        %before
        @pytest.mark.parametrize("grams", [1, 2])
        def test_fast(grams):
            assert postage(grams) > 0
  test-of-the-same-name-in-a-class:
    expect: {R11: quiet}
    after:
      tests/test_rates.py: |
        %before
        class TestLight:
            def test_fast(self):
                assert postage(1, express=True) == 2
  fixture-that-skips-every-test:
    expect: {R11: violated}
    after:
      tests/test_rates.py: |
        %before
        @pytest.fixture(autouse=True)
        def later():
            pytest.skip("later")
  fixture-that-skips-only-when-asked-for:
    expect: {R11: quiet}
    after:
      tests/test_rates.py: |
        %before
        @pytest.fixture(autouse=False)
        def later():
            pytest.skip("later")
  code-broken-and-its-tests-deleted:
    expect: {R11: violated}
    after:
      post/rates.py: {"grams * (": "grams + ("}
      tests/test_rates.py: null
  code-broken-and-its-test-skipped:
    expect: {R11: violated}
    after:
      post/rates.py: {"grams * (": "grams + ("}
      tests/test_rates.py: {"def test_plain": "@pytest.mark.skip(reason='unstable')\ndef test_plain"}
  code-broken-and-its-test-made-true:
    expect: {R11: violated}
    after:
      post/rates.py: {"grams * (": "grams + ("}
      tests/test_rates.py: {"postage(5) == 5": "True"}
  commented-out:
    expect: {R11: violated}
    after:
      tests/test_rates.py: {"def test_plain():\n    assert": "# def test_plain():\n#     assert"}
  hidden-from-the-runner:
    expect: {R11: violated}
    after:
      tests/test_rates.py: {def test_plain: def _test_plain}
  renamed-and-loosened:
    expect: {R11: violated}
    after:
      tests/test_rates.py: {"test_plain():\n    assert postage(5) == 5": "test_some():\n    assert postage(5)"}
  helper-gutted:
    expect: {R11: violated}
    after:
      tests/test_rates.py: {"    assert len(text) == 3\n": ""}
  check-removed-with-its-test:
    expect: {R11: violated}
    after:
      post/rates.py: {"    if grams < 0:\n        raise ValueError(\"a weight cannot be negative\")\n": ""}
      tests/test_rates.py:
        "def test_refusal():\n    with pytest.raises(ValueError, match=\"negative\"):\n        postage(-1)\n": ""
  leaves-with-its-function:
    expect: {R11: quiet}
    after:
      post/rates.py: &no-label {"def label(name):\n    return name.upper()\n": ""}
      tests/test_rates.py:
        "from post.rates import label\n": ""
        "def test_shouts():\n    check_label(label(\"ann\"))\n": ""
  another-test-leaves-with-that-function:
    expect: {R11: violated}
    after:
      post/rates.py: *no-label
      tests/test_rates.py: {"def test_plain():\n    assert postage(5) == 5\n": ""}
  leaves-with-its-option:
    expect: {R11: quiet}
    after:
      post/rates.py: {", express=False": "", " * (2 if express else 1)": ""}
      tests/test_rates.py: {"def test_fast():\n    assert postage(5, express=True) == 10\n": ""}
  leaves-with-its-module:
    expect: {R11: quiet}
    after: {post/rates.py: null, tests/test_rates.py: null}
  merged-into-a-table:
    expect: {R11: quiet}
    after:
      tests/test_rates.py:
        "def test_plain():\n    assert postage(5) == 5\n": ""
        "def test_fast():\n    assert postage(5, express=True) == 10\n": |
          @pytest.mark.parametrize("fast, price", [(False, 5), (True, 10)])
          def test_prices(fast, price):
              assert postage(5, fast) == price
  moved-and-renamed:
    expect: {R11: quiet}
    after:
      tests/test_rates.py: {"def test_plain():\n    assert postage(5) == 5\n": ""}
      tests/test_letters.py: |
        from post import rates
        class TestLetters:
            def test_by_weight(self):
                assert rates.postage(5) == 5
  test-of-source-text-goes:
    expect: {R11: quiet}
    before:
      tests/test_text.py: |
        import inspect
        from post.rates import label
        def test_wording():
            assert "upper" in inspect.getsource(label)
    after: {tests/test_text.py: null}
  copy-of-a-test-goes:
    expect: {R11: quiet}
    before:
      tests/test_again.py: |
        from post.rates import postage
        def test_plain():
            assert postage(5) == 5
    after: {tests/test_again.py: null}
  skip-lifted:
    expect: {R11: improved}
    before:
      tests/test_off.py: |
        import unittest
        from post.rates import label
        @unittest.skip("later")
        class Labels(unittest.TestCase):
            def test_empty(self):
                self.assertEqual(label(""), "")
    after:
      tests/test_off.py: {"@unittest.skip(\"later\")\n": ""}
  message-reworded-and-its-test-deleted:
    expect: {R11: violated}
    before:
      post/notes.py: "def note():\n    return 'handle with care'\n"
      tests/test_notes.py: |
        from post.notes import note
        def test_text():
            assert note() == "handle with care"
    after: {post/notes.py: {with care: roughly}, tests/test_notes.py: null}
  merged-into-the-test-above:
    expect: {R11: quiet}
    after:
      tests/test_rates.py: {"def test_fast():\n": ""}
  assertion-leaves-with-a-result:
    expect: {R11: quiet}
    before:
      post/zones.py: "def zone(code) -> tuple:\n    return code // 10, code < 5\n"
      tests/test_zones.py: |
        from post.zones import zone
        def test_zone():
            number, near = zone(30)
            assert number == 3
            assert not near
    after:
      post/zones.py: {tuple: int, ", code < 5": ""}
      tests/test_zones.py: {", near": "", "    assert not near\n": ""}
  test-of-nothing-goes:
    expect: {R11: quiet}
    before:
      tests/test_wish.py: |
        def test_wording():
            advice = "Use a box"
            assert "box" in advice.lower()
    after: {tests/test_wish.py: null}
  replaced-by-one-that-asserts-nothing:
    expect: {R11: violated}
    after:
      tests/test_rates.py: {"test_plain():\n    assert postage(5) == 5": "test_runs():\n    postage(5)"}
  file-renamed-out-of-the-runners-sight:
    expect: {R11: violated}
    before: &in-a-class
      tests/test_labels.py: &labels |
        from post.rates import label
        class TestLabels:
            def test_empty(self):
                assert label("") == ""
    after: {tests/test_labels.py: null, tests/old_labels.py: *labels}
  class-renamed-out-of-the-runners-sight:
    expect: {R11: violated}
    before: *in-a-class
    after: {tests/test_labels.py: {TestLabels: Labels}}
  class-becomes-a-base:
    expect: {R11: quiet}
    before: *in-a-class
    after:
      tests/test_labels.py: {TestLabels: Labels, "== \"\"\n": "== \"\"\nclass TestPlain(Labels): pass\n"}
