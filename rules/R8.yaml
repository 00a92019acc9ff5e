title: coupling
tier: 2
thresholds: {state_depth: 2}
weights: {violated: 40, improved: -10}
what: >-
  A new run-time import between the repository's modules closes a cycle, takes something private
  from another package, reaches deep into another module's mutable state, or crosses a boundary set
  by `layers` or `forbidden` in the config. Importing a public helper is fine. A reach into state
  counts only between modules that both existed, and not in a new function. Widening a cycle that
  was already there asks for review.
why: The two modules can no longer be understood, tested or changed apart.
fix: Pass in what is needed as an argument, or move the shared part to a module that both import.
tradeoff: A direct import is the least code; keeping modules apart takes more code and indirection.
questions:
  - Which of the two modules should know about the other?
  - Is the code that connects them in proportion to the coupling at stake?
settled_by: A dependency that points one way through a public interface, with a behaviour test.
---
thresholds:
  state_depth: Reading this many fields deep into another module's state is reaching into it.
improved_by: Removing such an import, or breaking a cycle.
fires:
  about: Orders already imports customers, and now customers imports orders.
  decision: REJECT
  before: &one_way
    shop/__init__.py: ""
    shop/orders.py: |
      from shop import customers


      def label(order):
          return customers.name(order.customer)
    shop/customers.py: |
      def name(customer):
          return customer.name
  after:
    shop/customers.py: |
      from shop import orders


      def name(customer):
          return customer.name


      def labels(customer):
          return [orders.label(order) for order in customer.orders]
quiet:
  about: The caller passes in the function that is needed.
  before: *one_way
  after:
    shop/customers.py: |
      def name(customer):
          return customer.name


      def labels(customer, label):
          return [label(order) for order in customer.orders]
