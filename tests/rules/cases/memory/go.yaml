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
  memo-of-one-job:
    expect: {R3: quiet}
    after:
      c/c.go: &walker |
        package c
        type Walker struct { cache map[string]int }
        func NewWalker() *Walker { return &Walker{cache: map[string]int{}} }
        func (w *Walker) Size(p string) int { if n, ok := w.cache[p]; ok { return n }; n := stat(p); w.cache[p] = n; return n }
      c/run.go: |
        package c
        func Total(p string) int { w := NewWalker(); return w.Size(p) }
  memo-of-a-global:
    expect: {R3: violated}
    after:
      c/c.go: *walker
      c/run.go: |
        package c
        var shared = NewWalker()
  evicted-in-another-file-of-the-package:
    expect: {R3: quiet}
    after:
      c/c.go: *walker
      c/forget.go: |
        package c
        func (w *Walker) Forget(p string) { delete(w.cache, p) }
