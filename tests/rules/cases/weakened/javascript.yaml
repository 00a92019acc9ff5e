# The format is described in ../../table.py.
common:
  src/rates.js: |
    exports.postage = function postage(grams) { return grams }
  test/rates.test.js: |
    const { postage } = require('../src/rates')
    test('goes by weight', () => { assert.equal(postage(5), 5) })
    test('is free', { skip: true }, () => { assert.equal(postage(0), 0) })

cases:
  switched-off:
    expect: {R11: violated}
    after:
      test/rates.test.js: {"weight', ": "weight', { skip: 'slow' }, "}
  skip-lifted:
    expect: {R11: improved}
    after:
      test/rates.test.js: {"{ skip: true }, ": ""}
  skipped-on-one-platform:
    expect: {R11: quiet}
    after:
      test/rates.test.js: {"weight', ": "weight', { skip: process.platform === 'win32' }, "}
  leaves-with-its-code:
    expect: {R11: quiet}
    after: {src/rates.js: null, test/rates.test.js: null}
