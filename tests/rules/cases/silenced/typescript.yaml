cases:
  blanket-added:
    expect:
      R12: violated
    before:
      src/totals.ts: |
        export function total(order: Order) {
          return order.sum();
        }
    after:
      src/totals.ts: |
        export function total(order: Order) {
          // @ts-ignore
          return order.sum();
        }
  blanket-lifted:
    expect:
      R12: improved
    before:
      src/totals.ts: |
        export function total(order: Order) {
          // @ts-ignore
          return order.sum();
        }
    after:
      src/totals.ts: |
        export function total(order: Order) {
          return order.sum();
        }
  narrow-or-explained:
    expect:
      R12: quiet
    before:
      src/totals.ts: |
        export function total(order: Order) {
          return order.sum();
        }
    after:
      src/totals.ts: |
        export function total(order: Order) {
          // @ts-ignore the published types lack sum
          return order.sum();
        }
