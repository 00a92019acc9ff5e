common: {README.md: ""}

cases:
  arguments-of-a-macro-are-no-table:
    expect: {R7: violated}
    after:
      src/report.rs: |
        pub fn report(out: &mut Out) {
            %repeat 141: out.a%n();
            println!(
                %repeat 8: "line %n",
            );
        }
