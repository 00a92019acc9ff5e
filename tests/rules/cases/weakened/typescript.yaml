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
