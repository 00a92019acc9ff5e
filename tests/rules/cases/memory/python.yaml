# The format is described in ../../table.py.
cases:
  try-except:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      app/c.py: |
        _seen = {}
        def find(k):
            try:
                return _seen[k]
            except KeyError:
                v = _seen[k] = load(k)
                return v
  decorator:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      app/c.py: |
        import functools
        def remember(fn):
            known = {}
            @functools.wraps(fn)
            def inner(*args):
                if args not in known:
                    known[args] = fn(*args)
                return known[args]
            return inner
  dataclass:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      app/c.py: |
        from dataclasses import dataclass, field
        import time
        @dataclass
        class Store:
            ttl: float
            rows: dict[str, tuple] = field(default_factory=dict)
            def put(self, k, v):
                self.rows[k] = Entry(v, time.time() + self.ttl)
            def __len__(self):
                return len(self.rows)
            def clear(self):
                self.rows.clear()
  setdefault-history:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      app/c.py: |
        _by: dict = {}
        def note(user, event):
            _by.setdefault(user, []).append(event)
  tail-read:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      app/c.py: |
        class Agent:
            def __init__(self):
                self.past = []
            def note(self, step):
                self.past.append(step)
            def recent(self, n):
                return self.past[-n:]
  tallies:
    expect: {R3: quiet}
    before:
      README.md: ""
    after:
      app/c.py: |
        from collections import Counter
        _n = Counter(); _t = {}; _s = {}
        def note(tool, ms):
            _n[tool] += 1
            _t[tool] = _t.get(tool, 0) + ms
            row = _s.setdefault(tool, {"calls": 0})
            row["calls"] += 1
            return row
  bounded:
    expect: {R3: quiet}
    before:
      README.md: ""
    after:
      app/c.py: |
        from collections import OrderedDict
        _a = OrderedDict(); _b = []; _c = []; _d = []
        def fa(k):
            if k not in _a:
                _a[k] = load(k)
            while len(_a) > MAX:
                _a.popitem(last=False)
            return _a[k]
        def fb(k):
            _b.append(k)
            del _b[:-MAX]
        def fc(k):
            global _c
            _c.append(k)
            _c = _c[-MAX:]
        def fd(k):
            _d.append(k)
            _d[:] = _d[-MAX:]
  registries:
    expect: {R3: quiet}
    before:
      README.md: ""
    after:
      app/c.py: |
        _kinds = []; _by = {}; _after = {}
        def kind(cls):
            _kinds.append(cls)
            return cls
        def provide(name, factory):
            _by[name] = factory
        def on(event, fn):
            _after.setdefault(event, []).append(fn)
        def fire(event):
            for fn in list(_after.get(event, ())):
                fn(event)
