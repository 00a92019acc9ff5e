cases:
  match-gains-many-short-arms:
    expect: {R7: borderline, HS1: quiet}
    before:
      src/lib.rs: |
        pub fn status(error: Error) -> Status {
            match error {
                %repeat 50: Error::Old%n(cause) => {\n    Status::old%n(cause)\n}
                _ => Status::Unknown,
            }
        }
    after:
      src/lib.rs: {"_ =>": "%repeat 20: Error::New%n(cause) => {\\n    Status::new%n(cause)\\n}\n        _ =>"}
  builder-of-builders:
    expect: {R7: quiet}
    after:
      src/cli.rs: |
        pub fn cli() -> Command {
            Command::new("demo")
                %repeat 40: .arg(\n    Arg::new("flag%n")\n        .required(false),\n)
        }
