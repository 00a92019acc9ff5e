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
  memo-of-one-job:
    expect: {R3: quiet}
    after: &job
      app/words.py: &memo |
        class Stems:
            def __init__(self):
                self._known = {}
            def of(self, word):
                if word not in self._known:
                    self._known[word] = stem(word)
                return self._known[word]
      app/report.py: |
        import functools
        from app.words import Stems
        class Report:
            def __init__(self):
                self.stems = Stems()
        def write(text):
            @functools.cache
            def width(word):
                return measure(word)
            report = Report()
            return [width(report.stems.of(word)) for word in text.split()]
  memo-of-an-object-that-a-global-holds:
    expect: {R3: violated}
    after:
      <<: *job
      app/service.py: |
        from app.report import Report
        _report = None
        def start():
            global _report
            _report = Report()
  memo-of-an-object-that-a-route-holds:
    expect: {R3: violated}
    after:
      app/words.py: *memo
      app/web.py: |
        from app.words import Stems
        def add_routes(app):
            stems = Stems()
            @app.get("/stem")
            def show(word):
                return stems.of(word)
  memo-of-an-object-in-an-endless-loop:
    expect: {R3: violated}
    after:
      app/words.py: *memo
      app/worker.py: |
        from app.words import Stems
        def work(queue):
            stems = Stems()
            while True:
                stems.of(queue.get())
  closed-sets-of-keys:
    expect: {R3: quiet}
    after:
      app/suits.py: |
        from enum import Enum
        from functools import cache
        class Suit(Enum):
            HEARTS = 1
            @cache
            def glyph(self):
                return draw(self)
      app/art.py: |
        from functools import cache
        from app.suits import Suit
        _images = {}
        def image(suit: Suit):
            if suit not in _images:
                _images[suit] = load(suit)
            return _images[suit]
        @cache
        def font(name, bold: bool):
            return load(name, bold)
        def heading(bold):
            return font("serif", bold)
  evicted-by-a-callback:
    expect: {R3: quiet}
    after:
      app/jobs.py: |
        import time
        _running = set()
        def start(pool, job):
            future = pool.submit(job, time.time())
            _running.add(future)
            future.add_done_callback(_running.remove)
  field-of-a-data-class-for-one-walk:
    expect: {R3: quiet}
    after:
      app/walk.py: |
        from dataclasses import dataclass, field
        @dataclass
        class Walk:
            cache: dict = field(default_factory=dict)
            def size(self, path):
                if path not in self.cache:
                    self.cache[path] = stat(path)
                return self.cache[path]
        def total(paths):
            walk = Walk()
            return sum(walk.size(path) for path in paths)
  maintenance-script:
    expect: {R3: quiet, R9: quiet}
    after: &script
      scripts/seed.py: |
        history = []
        def note(row):
            if row.id < 300:
                history.append(row)
  script-that-the-product-imports:
    expect: {R3: violated, R9: violated}
    after:
      <<: *script
      app/main.py: "from scripts.seed import note\n"
