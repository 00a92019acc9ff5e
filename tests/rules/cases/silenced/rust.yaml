cases:
  blanket-added:
    expect:
      R12: violated
    before:
      src/lib.rs: |
        pub struct Order {
            sum: u32,
        }
    after:
      src/lib.rs: |
        #[allow(warnings)]
        pub struct Order {
            sum: u32,
        }
  blanket-lifted:
    expect:
      R12: improved
    before:
      src/lib.rs: |
        #[allow(warnings)]
        pub struct Order {
            sum: u32,
        }
    after:
      src/lib.rs: |
        pub struct Order {
            sum: u32,
        }
  narrow-or-explained:
    expect:
      R12: quiet
    before:
      src/lib.rs: |
        pub struct Order {
            sum: u32,
        }
    after:
      src/lib.rs: |
        #[allow(dead_code)]
        pub struct Order {
            sum: u32,
        }
