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
