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
