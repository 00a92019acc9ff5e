title: config edited
tier: 0
what: >-
  The change alters a setting in `.tiergate.yaml`. It is still judged by the config as it was,
  and the new one applies from the next change. Or it takes hand-written source from the rules,
  by a git attribute or by a generator's header. Or it removes or loosens tiergate in a pipeline, a
  hook manager's file or an agent's settings.
why: Otherwise one change could loosen the gate and the next walk through it, both unseen.
fix: Have a person read the edit.
tradeoff: The gate fits the project better, and may let through what it stopped before.
questions:
  - What will pass now that did not before?
  - Would a waiver at one place do instead?
settled_by: A person's agreement with the new settings.
---
fires:
  about: A rule is switched off.
  decision: REVIEW
  after: &relaxed
    .tiergate.yaml: |
      rules:
        R9: off
quiet:
  about: The next change is judged by the new config.
  before: *relaxed
  after:
    app/shipping.py: |
      def ships_free(order):
          return order.total > 75
