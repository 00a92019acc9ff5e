title: growth without tests
tier: 0
thresholds: {max_growth: 50, max_uncovered: 40}
what: >-
  The product's logic grows a good deal, with no behaviour tests and no strong evidence. Prose,
  prompts, tables, types, static markup and maintenance scripts are not logic, and lines spent on
  mending R6, R7 or R9 are not counted. A test that is skipped, or that only checks that a name
  exists, is no behaviour test. A report given with `--coverage` decides in place of the tests.
why: Nothing shows that the new code works, or will notice when it stops working.
fix: Add a test that calls the new code and asserts on the result.
tradeoff: New capability arrives sooner, with nothing to show that it works.
questions:
  - How was the new code checked?
  - Is all of it needed now?
settled_by: Behaviour tests that reach the new code, or strong evidence such as E1 or E4.
---
thresholds:
  max_growth: The most lines of logic that a change may add with neither tests nor evidence.
  max_uncovered: With `--coverage`, the most percent of the changed lines that tests may leave out.
fires:
  about: Sixty new lines and no test.
  decision: REVIEW
  before: &package
    app/__init__.py: ""
  after:
    app/export.py: &export |
      def export(record, row):
          row.append(record.get("column{1..60}"))
          return row
quiet:
  about: The same code with a test.
  before: *package
  after:
    app/export.py: *export
    tests/test_export.py: |
      from app.export import export


      def test_the_first_column_comes_first():
          assert export({"column1": "a"}, [])[0] == "a"
