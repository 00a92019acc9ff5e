title: tests of source text
tier: 3
weights: {violated: 0, improved: 0}
what: >-
  A new test reads the repository's own source and asserts on its text. Reading fixtures, snapshots
  or generated output is fine, and so is running what was read, as code or as a pattern.
why: Such a test passes when the code is broken and fails when it is merely reworded.
fix: Call the code and assert on what it does.
tradeoff: The test was quick to write, and it pins the wording, not the behaviour.
questions:
  - What behaviour is this test meant to protect?
  - Would a lint rule say it better?
settled_by: A test that runs the code.
---
improved_by: Replacing such tests with tests of behaviour. Deleting them is not enough.
fires:
  about: The test looks for a word in the function's source.
  decision: REVIEW
  before: &source
    app/__init__.py: ""
    app/names.py: |
      def tidy(name):
          return name.strip()
  after:
    tests/test_names.py: |
      import inspect

      from app.names import tidy


      def test_tidy_strips():
          assert "strip" in inspect.getsource(tidy)
quiet:
  about: The test calls the function.
  before: *source
  after:
    tests/test_names.py: |
      from app.names import tidy


      def test_tidy_strips():
          assert tidy(" a ") == "a"
