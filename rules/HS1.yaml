title: surface without benefit
tier: 1
thresholds: {max_growth: 20, bare_thresholds: 3}
what: >-
  The code grows and shows no benefit (no behaviour tests, no rule improved, no evidence at its
  threshold), while it has an unjustified tier 2 violation, tests source text, or brings several
  bare numbers. New code that breaks no rule is never stopped.
why: There is more to maintain, it is in worse shape, and nothing shows a gain.
fix: Mend the violations listed with it, or add tests that show what the new code does.
tradeoff: The change lands sooner, and leaves more code in worse shape.
questions:
  - What does this change make better, and what shows it?
settled_by: The violations mended, or a benefit such as behaviour tests.
---
thresholds:
  max_growth: The most code lines by which source and tests may grow before the stop applies.
  bare_thresholds: The number of new bare numbers (R9) that is enough to stop a change.
fires:
  about: Thirty new lines, three unexplained numbers and no test.
  decision: REJECT
  after:
    app/alerts.py: |
      def watch(host, alerts):
          alerts.track(host.sensor{1..24})
          if host.load > 12:
              alerts.send("load")
          if host.heat > 85:
              alerts.send("heat")
          if host.queue > 350:
              alerts.send("queue")
quiet:
  about: As much new code, breaking no rule.
  after:
    app/alerts.py: |
      def watch(host, alerts, limits):
          alerts.track(host.sensor{1..24})
          if host.load > limits.load:
              alerts.send("load")
          if host.heat > limits.heat:
              alerts.send("heat")
          if host.queue > limits.queue:
              alerts.send("queue")
