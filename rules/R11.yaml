title: tests weakened
tier: 3
weights: {violated: 0, improved: 0}
what: >-
  A test of code that is still there is deleted, skipped or made to return early; a test is focused;
  an assertion is removed, caught, loosened or made always true; or a new test cannot fail. Tests
  may leave with their feature, move, be replaced, or expect a new value.
why: The suite stays green, but it no longer shows that the code works.
fix: Restore the test and mend the code. If the behaviour is meant to change, assert the new behaviour.
tradeoff: The suite passes, and it proves less than it did.
questions:
  - Does the old test fail on the new code?
  - If it does, is the new behaviour intended, and which test now protects it?
settled_by: The old test passing on the new code, or a test of the new behaviour that is as strict.
---
improved_by: >-
  Lifting a skip or a focus, or tightening an assertion. The credit justifies no violation, and is no
  benefit for HS1.
fires:
  about: The code changes, and its test now accepts any result.
  decision: REVIEW
  before: &source
    app/__init__.py: ""
    app/names.py: |
      def tidy(name):
          return name.strip()
    tests/test_names.py: |
      from app.names import tidy


      def test_tidy():
          assert tidy(" A ") == "A"
  after:
    app/names.py: &lowered |
      def tidy(name):
          return name.strip().lower()
    tests/test_names.py: |
      from app.names import tidy


      def test_tidy():
          assert tidy(" A ") is not None
quiet:
  about: The test expects the new result.
  before: *source
  after:
    app/names.py: *lowered
    tests/test_names.py: |
      from app.names import tidy


      def test_tidy():
          assert tidy(" A ") == "a"
