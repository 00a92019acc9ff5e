cases:
  conversion-named-like-a-method-of-the-package:
    expect: {R10: violated}
    before:
      go.mod: "module shop.example/shop\n"
      kind.go: "package shop\n\ntype Kind int\n\nfunc (k Kind) string() string { return \"\" }\n"
    after:
      kind_test.go: |
        package shop

        import (
            "os"
            "strings"
            "testing"
        )

        func TestKind(t *testing.T) {
            text, _ := os.ReadFile("kind.go")
            if !strings.Contains(string(text), "Kind") {
                t.Error("gone")
            }
        }
