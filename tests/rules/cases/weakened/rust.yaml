# The format is described in ../../table.py.
common:
  src/lib.rs: |
    pub fn postage(grams: u8) -> u8 { grams }
  tests/rates.rs: |
    use post::postage;
    #[test]
    fn by_weight() { assert_eq!(postage(5), 5); }
    #[test]
    #[ignore]
    fn free() { assert_eq!(postage(0), 0); }

cases:
  switched-off:
    expect: {R11: violated}
    after:
      tests/rates.rs: {"#[test]\nfn by": "fn by"}
  skip-lifted:
    expect: {R11: improved}
    after:
      tests/rates.rs: {"#[ignore]\n": ""}
  renamed:
    expect: {R11: quiet}
    after:
      tests/rates.rs: {"by_weight": "grows"}
  leaves-with-its-code:
    expect: {R11: quiet}
    after: {src/lib.rs: null, tests/rates.rs: null}
