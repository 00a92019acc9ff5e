title: hard-coded thresholds
tier: 3
weights: {violated: 10, improved: -5}
what: >-
  A new number steers behaviour, in a comparison or as a timeout, retry count or delay, and has
  neither a name nor a comment that gives its reason. Numbers that explain themselves do not count:
  -1, 0, 1, 2, HTTP statuses, character codes, bit masks, byte limits, unit conversions, version
  checks and length checks before indexing.
why: The next reader cannot tell where the number came from or whether it is safe to change.
fix: Make it a named constant or a setting, or give the reason in a comment on or above its line.
tradeoff: The number is right where it is used, and its meaning is recorded nowhere.
questions:
  - Where does this value come from?
  - Would anyone need to tune it?
settled_by: A name for the number, or a comment with its reason.
---
improved_by: Turning bare numbers into named constants or settings.
fires:
  about: Nothing says what 75 is.
  decision: REVIEW
  after:
    app/shipping.py: |
      def ships_free(order):
          return order.total > 75
quiet:
  about: The number has a name.
  after:
    app/shipping.py: |
      FREE_SHIPPING_ABOVE = 75


      def ships_free(order):
          return order.total > FREE_SHIPPING_ABOVE
