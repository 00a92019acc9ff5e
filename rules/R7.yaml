title: function size
tier: 2
thresholds:
  max_lines: 150
  max_mixed_lines: 50
  max_concerns: 3
  max_growth: 20
  borderline_growth: 10
weights: {violated: 60, improved: -15}
what: >-
  A function is written oversized, becomes oversized, or already was and grows a good deal more.
  Oversized means very long, or fairly long while mixing many kinds of effect: network, files,
  database, child processes, user interaction, serialisation. A table of data counts as one line,
  and a function that only wraps others counts only its own lines.
why: Nobody can hold it in mind at once, and no part of it can be tested alone.
fix: Split it into steps with names, one concern each.
tradeoff: The logic stays in one place, in a function too long to read or test in parts.
questions:
  - Which parts could be named and tested on their own?
  - Is this function likely to keep growing?
settled_by: A split into functions within the limit, or a waiver that says why it must stay whole.
---
thresholds:
  max_lines: The most code lines that a function may have.
  max_mixed_lines: The most code lines for a function that mixes over `max_concerns` concerns.
  max_concerns: The most kinds of effect that a function may mix and still get `max_lines`.
  max_growth: The most code lines by which an oversized function may grow in one change.
  borderline_growth: Crossing the limit by growing no more than this is a REVIEW, not a REJECT.
improved_by: Splitting an oversized function so that it and all its parts are within the limit.
fires:
  about: One function does 160 things.
  decision: REJECT
  after: &long
    app/release.py: |
      def release(build):
          build.step{1..160}()
quiet:
  about: That function is split into two named stages.
  before: *long
  after:
    app/release.py: |
      def prepare(build):
          build.step{1..80}()


      def publish(build):
          build.step{81..160}()


      def release(build):
          prepare(build)
          publish(build)
