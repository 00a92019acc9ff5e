cases:
  blanket-added:
    expect:
      R12: violated
    before:
      src/totals.js: |
        export function total(order) {
          return order.sum();
        }
    after:
      src/totals.js: |
        /* eslint-disable */
        export function total(order) {
          return order.sum();
        }
  blanket-lifted:
    expect:
      R12: improved
    before:
      src/totals.js: |
        /* eslint-disable */
        export function total(order) {
          return order.sum();
        }
    after:
      src/totals.js: |
        export function total(order) {
          return order.sum();
        }
  narrow-or-explained:
    expect:
      R12: quiet
    before:
      src/totals.js: |
        export function total(order) {
          return order.sum();
        }
    after:
      src/totals.js: |
        // eslint-disable-next-line func-style
        export function total(order) {
          return order.sum();
        }
