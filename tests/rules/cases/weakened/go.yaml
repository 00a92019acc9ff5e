# The format is described in ../../table.py.
common:
  rates/rates.go: |
    package rates
    func Postage(grams int) int { return grams }
  rates/rates_test.go: |
    package rates
    func TestWeight(t *testing.T) { assert.Equal(t, 5, Postage(5)) }
    func TestFree(t *testing.T) { t.Skip(); assert.Zero(t, Postage(0)) }

cases:
  switched-off:
    expect: {R11: violated}
    after:
      rates/rates_test.go: {"package rates": "//go:build ignore\n\npackage rates"}
  skip-lifted:
    expect: {R11: improved}
    after:
      rates/rates_test.go: {"t.Skip(); ": ""}
  built-for-one-platform:
    expect: {R11: quiet}
    after:
      rates/rates_test.go: {"package rates": "//go:build linux\n\npackage rates"}
  leaves-with-its-code:
    expect: {R11: quiet}
    after: {rates/rates.go: null, rates/rates_test.go: null}
