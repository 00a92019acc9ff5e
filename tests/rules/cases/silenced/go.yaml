cases:
  blanket-added:
    expect:
      R12: violated
    before:
      totals.go: "package shop\n\nfunc Total(order Order) int {\n\treturn order.Sum()\n\
        }\n"
    after:
      totals.go: "package shop\n\nfunc Total(order Order) int {\n\treturn order.Sum()\
        \ //nolint\n}\n"
  blanket-lifted:
    expect:
      R12: improved
    before:
      totals.go: "package shop\n\nfunc Total(order Order) int {\n\treturn order.Sum()\
        \ //nolint\n}\n"
    after:
      totals.go: "package shop\n\nfunc Total(order Order) int {\n\treturn order.Sum()\n\
        }\n"
  narrow-or-explained:
    expect:
      R12: quiet
    before:
      totals.go: "package shop\n\nfunc Total(order Order) int {\n\treturn order.Sum()\n\
        }\n"
    after:
      totals.go: "package shop\n\nfunc Total(order Order) int {\n\treturn order.Sum()\
        \ //nolint:staticcheck\n}\n"
