# The format is described in ../../table.py.
cases:
  sync-map:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      c/c.go: |
        package c
        var m sync.Map
        func Get(k string) any { if v, ok := m.Load(k); ok { return v }; v := load(k); m.Store(k, v); return v }
  trimmed:
    expect: {R3: quiet}
    before:
      README.md: ""
    after:
      c/c.go: |
        package c
        var h []string
        var g []string
        var fs []func()
        func Note(k string) { h = append(h, k); h = h[max(0, len(h)-Max):]; g = append(g[1:], k) }
        func On(f func()) { fs = append(fs, f) }
