common: {shop/__init__.py: ""}

cases:
  local-renamed-in-two-old-copies:
    expect: {R6: quiet}
    before: &twins {shop/a.py: "%use quote", shop/b.py: "%use quote"}
    after: {shop/a.py: {price: cost}, shop/b.py: {price: cost}}
  one-of-two-old-copies-moves:
    expect: {R6: quiet}
    before: *twins
    after: {shop/b.py: "VERSION = 1\n", shop/c.py: "%use quote price=cost"}
  old-copies-drift-apart:
    expect: {R6: quiet}
    before: *twins
    after: {shop/b.py: {"notes = []": "notes = order.notes", "rates.default_carrier": "None"}}
  file-renamed-and-copied:
    expect: {R6: violated}
    before: {shop/a.py: "%use quote"}
    after: {shop/a.py: null, shop/b.py: "%use quote", shop/c.py: "%use quote"}
  copy-takes-the-place-of-a-stub:
    expect: {R6: violated}
    before:
      shop/a.py: "%use quote"
      shop/b.py: "def shipping_quote(order, rates):\n    raise NotImplementedError\n"
    after: {shop/b.py: "%use quote"}
  copy-while-the-original-is-edited:
    expect: {R6: violated}
    before: {shop/a.py: "%use quote"}
    after: {shop/a.py: "import math\n%before", shop/b.py: "%use quote"}
  copy-that-calls-other-helpers:
    expect: {R6: quiet}
    before: {shop/a.py: "def a(row):\n    %repeat 25: row = clean(row, 'k%n')\n"}
    after: {shop/b.py: "def b(row):\n    %repeat 25: row = escape(row, 'k%n')\n"}
  copy-that-passes-another-local:
    expect: {R6: violated}
    before: {shop/a.py: "def a(x, y):\n    %repeat 25: x.f%n(x, y)\n"}
    after: {shop/b.py: "def b(x, y):\n    %repeat 25: x.f%n(y, y)\n"}
  renamed-local-after-a-dot-in-a-string:
    expect: {R6: violated}
    before: {shop/a.py: "def a(name, most):\n    %repeat 22: name.p%n('.', most)\n"}
    after: {shop/b.py: "def b(text, limit):\n    %repeat 22: text.p%n('.', limit)\n"}
  copy-on-a-few-long-lines:
    expect: {R6: violated}
    before: {shop/a.py: "def a(x):\n    %repeat 8: x.f%n(\\n    x.g%n,\\n    x.h%n,\\n)\n"}
    after: {shop/b.py: "def b(x):\n    %repeat 8: x.f%n(x.g%n, x.h%n)\n"}
  short-old-twins-laid-out-longer:
    expect: {R6: quiet}
    before:
      shop/a.py: &short "def a(x):\n    %repeat 8: x.f%n(x.g%n, x.h%n)\n"
      shop/b.py: *short
    after:
      shop/a.py: &tall "def a(x):\n    %repeat 8: x.f%n(\\n    x.g%n,\\n    x.h%n,\\n)\n"
      shop/b.py: *tall
  shared-block-of-two-functions-grows-in-step:
    expect: {R6: quiet}
    before:
      shop/a.py: "def a(x):\n    %repeat 40: x.a%n(x)\n    %repeat 12: x.s%n(x)\n"
      shop/b.py: "def b(x):\n    %repeat 40: x.b%n(x)\n    %repeat 12: x.s%n(x)\n"
    after:
      shop/a.py: "def a(x):\n    %repeat 40: x.a%n(x)\n    %repeat 40: x.s%n(x)\n"
      shop/b.py: "def b(x):\n    %repeat 40: x.b%n(x)\n    %repeat 40: x.s%n(x)\n"
  one-statement-many-times:
    expect: {R6: quiet}
    after: {shop/a.py: "def a(pen):\n    %repeat 60: pen.forward(pen.step)\n"}
  embedded-script-repeated:
    expect: {R6: quiet}
    before: {shop/a.py: &script "def a(run):\n    run('''\n    %repeat 45: step %n\n    ''')\n"}
    after: {shop/b.py: *script}
  oversized-inlined-into-its-caller:
    expect: {R7: quiet}
    before: {shop/a.py: "%use long\ndef run(account, rate):\n    return settle(account, rate)\n"}
    after: {shop/a.py: "%use long settle=run"}
  oversized-renamed-and-grown-a-little:
    expect: {R7: note}
    before: {shop/a.py: "%use long"}
    after: {shop/a.py: {"def settle": "def close", "    return total": "    audit(total)\n    return total"}}
  oversized-cut-in-two-and-one-part-still-over:
    expect: {R7: quiet}
    before: {shop/a.py: "def a(x):\n    %repeat 260: x.f%n(x.g)\n"}
    after:
      shop/a.py: "def a(x):\n    %repeat 80: x.f%n(x.g)\n    b(x)\ndef b(x):\n    %repeat 81..260: x.f%n(x.g)\n"
  oversized-copied:
    expect: {R7: violated, R6: violated}
    before: {shop/a.py: "%use long"}
    after: {shop/b.py: "%use long settle=close"}
  module-of-a-cycle-renamed:
    expect: {R8: quiet}
    before: &cycle
      shop/a.py: "from shop import b\n\ndef one():\n    return b.two()\n"
      shop/b.py: "from shop import a\n\ndef two():\n    return a.one()\n"
    after:
      shop/b.py: null
      shop/c.py: "from shop import a\n\ndef two():\n    return a.one()\n"
      shop/a.py: "from shop import c\n\ndef one():\n    return c.two()\n"
  module-put-inside-an-old-cycle:
    expect: {R8: quiet}
    before: *cycle
    after:
      shop/a.py: "from shop import c\n\ndef one():\n    return c.three()\n"
      shop/c.py: "from shop import b\n\ndef three():\n    return b.two()\n"
  deferred-import-of-a-cycle-moves-to-the-top:
    expect: {R8: violated}
    before:
      shop/a.py: "def one():\n    from shop import b\n    return b.two()\n"
      shop/b.py: "from shop import a\n\ndef two():\n    return a.one()\n"
    after: {shop/a.py: "from shop import b\n\ndef one():\n    return b.two()\n"}
  old-delete-defined-once-for-each-version:
    expect: {R1: quiet, R4: quiet}
    before: {shop/a.py: "import shutil\n\ndef wipe(path):\n    shutil.rmtree(path, onerror=print)\n"}
    after:
      shop/a.py: |
        import shutil
        import sys

        if sys.version_info < (3, 12):
            def wipe(path):
                shutil.rmtree(path, onerror=print)
        else:
            def wipe(path):
                shutil.rmtree(path, onexc=print)
  copy-of-bare-calls:
    expect: {R6: violated}
    before: {shop/a.py: "def a():\n    %repeat 21: step_%n()\n"}
    after: {shop/b.py: "def b():\n    %repeat 21: step_%n()\n"}
  part-of-a-long-async-function-copied:
    expect: {R6: violated}
    before: {shop/a.py: "async def a(x):\n    %repeat 80: x.f%n(x.g)\n"}
    after: {shop/b.py: "def b(x):\n    %repeat 30..55: x.f%n(x.g)\n"}
