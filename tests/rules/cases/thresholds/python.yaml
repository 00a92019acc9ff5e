# The format is described in ../../table.py.
cases:
  conventional:
    expect: {R9: quiet}
    before:
      README.md: ""
    after:
      app/a.py: |
        import sys
        def a(s):
            return s == 429 or s >= 500
        def a2(s):
            return s >= 400
        def a3(s):
            return 200 <= s < 300
        def a4(r):
            return r.status_code > 399
        def b(c):
            return 48 <= c <= 57 or 65 <= c <= 90
        def c(seconds):
            if seconds < 60:
                return f"{seconds}s"
            if seconds < 3600:
                return f"{seconds // 60}m"
            return f"{seconds // 3600}h"
        def d(n):
            while n >= 1024:
                n /= 1024
        def e(data, pos):
            if pos + 4 > len(data):
                return None
            return data[pos:pos + 4]
        def g(args):
            if len(args) < 1 or len(args) > 3:
                raise ValueError
            if len(sys.argv) < 3:
                sys.exit(1)
        def h(line):
            parts = line.split()
            n = len(parts)
            if n < 5:
                return
            return parts[4]
        def i(header):
            if len(header) < 20:
                return
            return header[16:20]
        def j(v):
            major = sys.version_info[0]
            return major >= 3 and sys.version_info.minor < 12 and v < 2**31 and v & 7 > 0
        def k(line):
            p = line.split()
            if len(p) < 3:
                return
            x, y, z = p[:3]
        def m(url, timeout=30):
            get(url, timeout=10, retries=5)
            for i in range(10):
                print(i)
  becomes-a-keyword:
    expect: {R9: improved}
    before:
      app/a.py: |
        import asyncio
        async def f(t):
            await asyncio.wait_for(t, 12)
    after:
      app/a.py: |
        import asyncio
        async def f(t):
            await asyncio.wait_for(t, timeout=12)
  reasons:
    expect: {R9: quiet}
    before:
      README.md: ""
    after:
      app/a.py: |
        def f(x):
            # The proxy gives up after this.
            if (x.a
                and x.b > 45):
                return 1
            elif x.c > 7:  # a week
                return 2
            # Measured.
            elif x.d > 9:
                return 3
  deleted-beside-an-unrelated-constant:
    expect: {R9: quiet}
    before:
      app/a.py: |
        def is_heavy(parcel):
            return parcel.kilos > 35
        def send(parcel):
            if parcel.value > 35:
                insure(parcel)
            post(parcel)
    after:
      app/a.py: |
        SEATS = 35
        def send(parcel):
            post(parcel)
        def is_full(bus, riders):
            return len(riders) >= SEATS and bus.has_left()
  scale-of-labels-is-one-threshold:
    expect: {R9: violated, HS1: quiet}
    after:
      app/usage.py: |
        def band(length):
            %repeat 3..14: if length < %n7:\n    return "band%n"
            return "other"
  scale-of-fees-is-many-thresholds:
    expect: {R9: violated, HS1: violated}
    after:
      app/usage.py: |
        def fee(length, fees):
            %repeat 3..14: if length < %n7:\n    return fees.band%n
            return fees.other
  formula-is-one-threshold:
    expect: {R9: violated, HS1: quiet}
    after:
      app/paint.py: |
        def is_light(canvas, r, g, b):
            %repeat 20: canvas.step%n()
            return r * 299 + g * 587 + b * 114 > 148000
