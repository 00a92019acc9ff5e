cases:
  blanket-added:
    expect:
      R12: violated
    before:
      app/totals.py: |
        def total(order):
            return order.sum()
    after:
      app/totals.py: |
        def total(order):
            return order.sum()  # type: ignore
  blanket-lifted:
    expect:
      R12: improved
    before:
      app/totals.py: |
        def total(order):
            return order.sum()  # type: ignore
    after:
      app/totals.py: |
        def total(order):
            return order.sum()
  narrow-or-explained:
    expect:
      R12: quiet
    before:
      app/totals.py: |
        def total(order):
            return order.sum()
    after:
      app/totals.py: |
        def total(order):
            return order.sum()  # type: ignore[attr-defined]
  suppressed-line-joined-with-the-next:
    expect: {R12: quiet}
    before:
      shop/reply.py: |
        def reply(make, body):
            return make(  # type: ignore
                body,
            )
    after:
      shop/reply.py: |
        def reply(make, body):
            return make(body)  # type: ignore
