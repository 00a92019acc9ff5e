title: failure hidden
tier: 3
weights: {violated: 20, improved: -10}
what: >-
  A new handler catches every error and does nothing with it, a handler that passed an error on now
  swallows it, or a function that is still in use becomes a stub. A handler that names its error,
  logs, falls back on another value or says why in a comment is fine. So are best-effort clean-up,
  abstract methods and hooks for subclasses.
why: The code looks as if it works, and the failure turns up later, far from its cause.
fix: Let the error through, report it, or catch only the one that you expect and say why.
tradeoff: The program carries on, and nobody learns that a part of it did not work.
questions:
  - Which failure is expected here, and what happens to the work that it interrupts?
  - Was this done to make a test or a run pass?
settled_by: The error passed on or reported, a comment that says why it is safe, or the body restored.
---
improved_by: Reporting an error that was swallowed. This credit justifies nothing.
fires:
  about: A failed save goes unnoticed.
  decision: REVIEW
  after:
    app/drafts.py: |
      def keep(store, draft):
          try:
              store.save(draft)
          except Exception:
              pass
quiet:
  about: Only the one expected error is caught.
  after:
    app/drafts.py: |
      def keep(store, draft):
          try:
              store.save(draft)
          except FileExistsError:
              pass
