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
  code-inside-a-macro:
    expect: {R7: violated}
    after:
      src/pump.rs: |
        pub async fn pump(link: Link) {
            tokio::select! {
                frame = link.next() => {
                    %repeat 160: link.relay%n(frame);
                }
            }
        }
  table-inside-a-macro:
    expect: {R7: quiet}
    after:
      src/schema.rs: |
        pub fn schema(kind: Kind) -> Value {
            json!({
                %repeat 160: "field%n": { "type": kind, "required": true },
            })
        }
