title: new waiver
tier: 0
what: >-
  The change sets a violation aside with a new `tiergate: allow` comment or a `Gate-Waive` trailer.
  A waiver that was already there asks for no further review.
why: An exception to a rule should be seen once by someone other than its author.
fix: Have a person read the reason, or mend the violation and drop the waiver.
tradeoff: The rule yields to a stated reason, here and in later changes to the same function.
questions:
  - Is the reason true, and will it stay true?
  - Would mending the violation cost less than living with it?
settled_by: A person's agreement with the reason.
---
fires:
  about: A bare number is waived.
  decision: REVIEW
  after: &waived
    app/shipping.py: |
      def ships_free(order):
          # tiergate: allow R9 the amount is printed in the catalogue
          return order.total > 75
quiet:
  about: A later change near the old waiver.
  before: *waived
  after:
    app/shipping.py: |
      def ships_free(order):
          # tiergate: allow R9 the amount is printed in the catalogue
          return order.total > 75 and order.is_domestic
