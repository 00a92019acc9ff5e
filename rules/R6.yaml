title: duplication
tier: 2
thresholds: {max_lines: 20}
weights: {violated: 50, improved: 0}
what: >-
  The change writes a long run of code that already stands somewhere in the repository's source, or
  writes it twice. Layout, comments, renamed locals and edits here and there do not hide a copy.
  One that is the same but for a few tokens blocks, and one that is edited more asks for review,
  as does a short piece of markup or a copy in a maintenance script.
  Moved code, old copies edited together, imports, type declarations, signatures and their
  forwarding, placeholder bodies, tables and long strings do not count.
why: The next fix will reach one copy and miss the other.
fix: Call the existing code, or move it to one place that both sides import.
tradeoff: A copy keeps the two places independent, and every later fix has to be made twice.
questions:
  - Will the two copies have to change together?
  - What stands in the way of sharing one?
settled_by: One shared version, or a waiver that says why the copies must stay apart.
---
thresholds:
  max_lines: The longest run of code lines that may be repeated.
improved_by: Replacing at least `max_lines` duplicated lines by one shared version.
fires:
  about: A function is pasted into a second module, with other names for its locals.
  decision: REJECT
  before: &original
    app/orders.py: &orders |
      def check_order(order, report):
          report.require(order.field{1..24}, "field{1..24}")
          return report.finish()
  after:
    app/refunds.py: |
      def check_refund(refund, log):
          log.require(refund.field{1..24}, "field{1..24}")
          return log.finish()
quiet:
  about: The function moves to another module.
  before: *original
  after:
    app/orders.py: null
    app/checks.py: *orders
