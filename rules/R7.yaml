title: function size
tier: 2
thresholds:
  max_lines: 150
  max_mixed_lines: 50
  max_concerns: 3
  max_growth: 50
  borderline_growth: 50
weights: {violated: 60, improved: -15}
what: >-
  A function is new and oversized, or ends oversized after growing a good deal. Crossing the limit,
  or a further multiple of it, by a small step is borderline, and so is a flat dispatch of short
  cases. Oversized means very long, or fairly long while mixing many kinds of effect: network,
  files, database, child processes, user interaction, serialisation. A table, a long text, a drawing
  and a block of declarations count as one line each, imports count nothing and markup counts half.
  A function that mostly holds other functions counts only its own lines.
why: Nobody can hold it in mind at once, and no part of it can be tested alone.
fix: Move the new part into a function or component of its own, or split it into named steps.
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
  max_growth: An oversized function that grows by more lines than this in one change is a REJECT.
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
