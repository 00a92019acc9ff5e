title: hard-coded thresholds
tier: 3
weights: {violated: 10, improved: -5}
what: >-
  A new number steers behaviour, in a comparison or as a delay or retry count, and nothing says what
  it is for. A name, a keyword or a comment explains a number. So does a call such as
  `connect_timeout(8)`, a variable such as `is_popular`, or a message that states it. These never
  count: -1, 0, 1, 2, HTTP statuses, character codes, bit masks, byte limits, units, calendar facts,
  version checks, length checks before indexing, a polling loop's short sleep, and numbers that only
  choose how something is shown. Maintenance scripts are exempt.
why: The next reader cannot tell where the number came from or whether it is safe to change.
fix: Make it a named constant or a setting, or give the reason in a comment on or above its line.
tradeoff: The number is right where it is used, and its meaning is recorded nowhere.
questions:
  - Where does this value come from?
  - Would anyone need to tune it?
settled_by: A name for the number, or a comment with its reason.
---
improved_by: Giving a name or a setting to a bare number, in code that stays.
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
