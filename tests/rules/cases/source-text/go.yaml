# The format is described in ../../table.py.
common:
  go.mod: |
    module m
  g/g.go: |
    package g
    func Lint(s []byte) int { return 0 }

cases:
  source-as-input:
    expect: {R10: quiet}
    after:
      g/g_test.go: |
        package g
        import ("os"; "testing")
        func TestA(t *testing.T) { b, err := os.ReadFile("g.go"); if err != nil { t.Fatal(err) }
         if Lint(b) != 0 { t.Error("bad") } }

  read-two-helpers-away-in-the-package:
    expect: {R10: violated}
    after:
      g/load_test.go: |
        package g
        import "os"
        func load(name string) string { b, _ := os.ReadFile(name); return string(b) }
      g/text_test.go: |
        package g
        func linterText() string { return load("g.go") }
      g/g_test.go: |
        package g
        import ("strings"; "testing")
        func TestA(t *testing.T) { if !strings.Contains(linterText (), "Lint") { t.Error("bad") } }

  read-into-a-variable-by-another-function:
    expect: {R10: violated}
    after:
      g/g_test.go: |
        package g
        import ("os"; "strings"; "testing")
        var text string
        func init() { b, _ := os.ReadFile("g.go"); text = string(b) }
        func TestA(t *testing.T) { if !strings.Contains(text, "Lint") { t.Error("bad") } }

  generic-helpers-read-source:
    expect: {R10: violated}
    after:
      g/load_test.go: |
        package g
        import "os"
        func load[T ~string](name string) T { b, _ := os.ReadFile(name); return T(b) }
        func text[T any](n int, name string) string { return load[string](name) }
      g/g_test.go: |
        package g
        import ("strings"; "testing")
        func TestA(t *testing.T) {
          if !strings.Contains(text[int](1, "g.go"), "Lint") { t.Error("bad") }
        }

  closure-reads-source:
    expect: {R10: violated}
    after:
      g/g_test.go: |
        package g
        import ("strings"; "testing"; "os")
        func TestA(t *testing.T) {
          load := func(name string) string { b, _ := os.ReadFile(name); return string(b) }
          if !strings.Contains(load("g.go"), "Lint") { t.Error("bad") }
        }

  package-of-helpers-reads-source:
    expect: {R10: violated}
    after:
      testutil/load.go: |
        package testutil
        import ("os"; "testing")
        func Load(t *testing.T, name string) string { b, _ := os.ReadFile(name); return string(b) }
      g/g_test.go: |
        package g
        import ("strings"; "testing"; "m/testutil")
        func TestA(t *testing.T) {
          if !strings.Contains(testutil.Load(t, "../g/g.go"), "Lint") { t.Error("bad") }
        }

  generic-helpers-read-output:
    expect: {R10: quiet}
    after:
      g/load_test.go: |
        package g
        import "os"
        func load[T ~string](name string) T { b, _ := os.ReadFile(name); return T(b) }
        func text[T any](n int, name string) string { return load[string](name) }
      g/g_test.go: |
        package g
        import ("strings"; "testing")
        func TestA(t *testing.T) {
          if !strings.Contains(text[int](1, t.TempDir() + "/g.go"), "Lint") { t.Error("bad") }
        }

  closure-reads-output:
    expect: {R10: quiet}
    after:
      g/g_test.go: |
        package g
        import ("strings"; "testing"; "os")
        func TestA(t *testing.T) {
          load := func(name string) string { b, _ := os.ReadFile(name); return string(b) }
          if !strings.Contains(load(t.TempDir() + "/g.go"), "Lint") { t.Error("bad") }
        }

  package-of-helpers-reads-output:
    expect: {R10: quiet}
    after:
      testutil/load.go: |
        package testutil
        import ("os"; "testing")
        func Load(t *testing.T, name string) string { b, _ := os.ReadFile(name); return string(b) }
      g/g_test.go: |
        package g
        import ("strings"; "testing"; "m/testutil")
        func TestA(t *testing.T) {
          if !strings.Contains(testutil.Load(t, t.TempDir() + "/g.go"), "Lint") { t.Error("bad") }
        }
