# The format is described in ../../table.py.
common:
  app/__init__.py: ""
  app/metrics.py: |
    import copy
    from dataclasses import dataclass, field
    _S = {"tools": {}}
    LIMITS = {"a": {"b": 1}}
    def record(t):
        row = _S["tools"].setdefault(t, {"n": 0})
        row["n"] += 1
    def current():
        return _S
    def snapshot():
        return copy.deepcopy(_S)
    @dataclass
    class M:
        tools: dict = field(default_factory=dict)
        def note(self, t):
            self.tools[t] = 1
    METRICS = M()
    _one = None
    def one():
        global _one
        if _one is None:
            _one = M()
        return _one

cases:
  instance:
    expect: {R8: violated}
    before:
      app/r.py: |
        def check(x):
            return 0
    after:
      app/r.py: |
        from .metrics import METRICS
        def check(x):
            return METRICS.tools[x]
  loop:
    expect: {R8: violated}
    before:
      app/r.py: |
        def check(x):
            return 0
    after:
      app/r.py: |
        from .metrics import current
        def check(x):
            return sum(r["n"] for r in current()["tools"].values())
  method:
    expect: {R8: quiet}
    before:
      app/r.py: |
        def check(x):
            return 0
    after:
      app/r.py: |
        from .metrics import METRICS
        def check(x):
            return METRICS.note(x), len(METRICS.tools)
