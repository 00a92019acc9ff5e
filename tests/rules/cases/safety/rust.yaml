cases:
  guard-of-self-in-another-block:
    expect: {R4: quiet}
    after:
      app/work.rs: |
        impl Store {
            fn gate(p: &Path) -> Result<()> {
                if !p.starts_with("/srv") { return Err(E::Out); }
                Ok(())
            }
        }
        impl Purge for Store {
            pub fn purge(p: &Path) -> Result<()> {
                Self::gate(p)?;
                std::fs::remove_dir_all(p)
            }
        }

  delete-among-a-macros-arguments:
    expect: {R1: critical}
    after:
      app/work.rs: |
        pub async fn wipe(first: String, second: String) {
            tokio::try_join!(tokio::fs::remove_dir_all(first), archive(second));
        }
  guard-whose-last-value-refuses:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.rs: |
        use std::{
            env, fs, io,
            path::{Path, PathBuf},
            process::Command,
        };
        fn zz(p: &Path) -> Result<()> {
            if p.starts_with("/srv") {
                Ok(())
            } else {
                Err(E::Out)
            }
        }
        pub fn wipe(p: &Path) -> Result<()> {
            zz(p)?;
            fs::remove_dir_all(p)?;
            Ok(())
        }

  builder-kept-in-a-variable:
    expect: {R1: critical, R4: critical}
    after:
      app/work.rs: |
        use std::{
            env, fs, io,
            path::{Path, PathBuf},
            process::Command,
        };
        pub fn go(a: &str) {
            let mut c = Command::new("git");
            c.args(["reset", "--hard"]).arg(a);
            c.status().unwrap();
        }

  arguments-parsed-into-a-type:
    expect: {R1: critical, R4: critical}
    after:
      app/work.rs: |
        use std::{
            env, fs, io,
            path::{Path, PathBuf},
            process::Command,
        };
        fn main() {
            let cli = Cli::parse();
            fs::remove_dir_all(&cli.dir).unwrap();
        }
