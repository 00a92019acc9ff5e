# The format is described in ../../table.py.
common:
  src/rates.ts: |
    export function postage(grams: number) { return grams }
  test/rates.test.ts: |
    import { postage } from '../src/rates'
    describe('rates', () => {
      it('goes by weight', () => { expect(postage(5)).toBe(5) })
    })
    describe.skip('later', () => {
      it('is free when empty', () => { expect(postage(0)).toBe(0) })
    })

cases:
  switched-off:
    expect: {R11: violated}
    after:
      test/rates.test.ts: {"describe('rates'": "xdescribe('rates'"}
  skip-lifted:
    expect: {R11: improved}
    after:
      test/rates.test.ts: {"describe.skip": "describe"}
  pending-test-added:
    expect: {R11: quiet}
    after:
      test/rates.test.ts: {"  it('goes": "  it.todo('rounds')\n  it('goes"}
  leaves-with-its-code:
    expect: {R11: quiet}
    after: {src/rates.ts: null, test/rates.test.ts: null}
  moved-out-of-a-shared-suite:
    expect: {R11: quiet}
    before:
      test/shared.test.ts: |
        export function suite(rate) {
          it('is light', () => { expect(rate(1)).toBe(1) })
          it('is heavy', () => { expect(rate(9)).toBe(9) })
        }
    after:
      test/shared.test.ts: {"  it('is heavy', () => { expect(rate(9)).toBe(9) })\n": ""}
      test/heavy.test.ts: "it('is heavy', () => { expect(rate(9)).toBe(9) })\n"
