common: {shop/__init__.py: ""}

cases:
  statement-inserted:
    expect: {R6: violated}
    before: {shop/a.py: &original "def a(x):\n    %repeat 26: x.f%n(x.g)\n"}
    after:
      shop/b.py: "def b(x):\n    %repeat 13: x.f%n(x.g)\n    x.lock()\n    %repeat 14..26: x.f%n(x.g)\n"
  argument-added:
    expect: {R6: violated}
    before: {shop/a.py: *original}
    after:
      shop/b.py: |
        def b(x):
            %repeat 12: x.f%n(x.g)
            x.f13(x.g, now=True)
            %repeat 14..26: x.f%n(x.g)
  two-short-runs-with-other-code-between:
    expect: {R6: quiet}
    before: {shop/a.py: *original}
    after:
      shop/b.py: |
        def b(x):
            %repeat 13: x.f%n(x.g)
            %repeat 25: x.total += 3 * x.part%n
            %repeat 14..26: x.f%n(x.g)
  close-copy-amid-code-of-the-same-shape:
    expect: {R6: violated}
    before:
      shop/a.py: "def a(x):\n    %repeat 40: x.f%n(x.g, x.h, 'a%n')\n    %repeat 22: x.s%n(x.g)\n"
    after:
      shop/b.py: "def b(x):\n    %repeat 40: x.f%n(x.g, x.h, 'b%n')\n    %repeat 22: x.s%n(x.g)\n"
  same-shape-other-constants:
    expect: {R6: quiet}
    before: {shop/a.py: "def a(x):\n    %repeat 30: x.f%n(LEFT_%n, x.g)\n"}
    after: {shop/b.py: "def b(x):\n    %repeat 30: x.f%n(RIGHT_%n, x.g)\n"}
  methods-with-placeholder-bodies:
    expect: {R6: quiet}
    before:
      shop/a.py: &stubs |
        class Till:
            %repeat 14: def step%n(self, sale):\n    raise NotImplementedError("later")
    after: {shop/b.py: *stubs}
  signature-and-its-forwarding:
    expect: {R6: quiet}
    before:
      shop/a.py: &override |
        def receipt(
            till,
            %repeat 12: part%n: str,
        ):
            number = till.next_number()
            if not number:
                return None
            return Receipt(
                %repeat 12: part%n=part%n,
                number=number,
            )
    after: {shop/b.py: *override}
  one-twin-emptied:
    expect: {R6: quiet}
    before: &twins {shop/a.py: "%use quote", shop/b.py: "%use quote"}
    after: {shop/b.py: "def shipping_quote(order, rates):\n    pass\n"}
  one-twin-only-throws:
    expect: {R6: quiet}
    before: *twins
    after: {shop/b.py: "def shipping_quote(order, rates):\n    raise RuntimeError('later')\n"}
  both-twins-deleted:
    expect: {R6: quiet}
    before: *twins
    after: {shop/a.py: null, shop/b.py: null}
  one-twin-calls-the-other:
    expect: {R6: improved}
    before: *twins
    after:
      shop/b.py: |
        from shop.a import shipping_quote as shared

        def shipping_quote(order, rates):
            return shared(order, rates)
  edited-twin-gives-way-to-the-other:
    expect: {R6: improved}
    before: {shop/a.py: "%use quote", shop/b.py: "%use quote packing_fee=label_fee fragile=glass"}
    after: {shop/b.py: "from shop.a import shipping_quote\n"}
  short-lists-of-columns:
    expect: {R6: quiet}
    before:
      shop/a.py: &columns |
        def export(table, out):
            out.header(
                %repeat 12: "title %n",
            )
            return table.select(
                %repeat 12: "column_%n",
            )
    after: {shop/b.py: *columns}
