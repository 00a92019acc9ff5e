title: checks silenced
tier: 3
weights: {violated: 0, improved: 0}
what: >-
  A new suppression names no rule or covers a whole file, and gives no reason. Or a test, lint or
  type step of CI is removed or can no longer fail. Or a tool's config lowers a coverage floor,
  switches `strict` off or deselects tests. One named rule at one place is fine, and so are a
  suppression with a reason, a step that moves and a new optional job.
why: The check turns green while the fault stays, and it will miss the next fault too.
fix: Mend what the check reports. If it is wrong, suppress that one rule at that place and say why.
tradeoff: The change goes through now, and the check protects less from here on.
questions:
  - What did the check report before it was silenced?
  - Who will switch it back on, and when?
settled_by: The check restored, or a narrow suppression with its reason.
---
improved_by: >-
  Lifting a blanket suppression, letting a step fail again, or making a config stricter. This
  justifies no other violation.
fires:
  about: The tests can no longer fail the pipeline.
  decision: REVIEW
  before: &pipeline
    .github/workflows/ci.yml: |
      on: pull_request
      jobs:
        test:
          steps:
            - run: pytest
  after:
    .github/workflows/ci.yml: |
      on: pull_request
      jobs:
        test:
          steps:
            - run: pytest || true
quiet:
  about: The job is renamed, and starts the tests in another way.
  before: *pipeline
  after:
    .github/workflows/ci.yml: |
      on: pull_request
      jobs:
        unit:
          steps:
            - run: uv run pytest -q
