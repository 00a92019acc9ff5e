cases:
  another-module-passes-its-own:
    expect: {R1: quiet, R4: quiet}
    before:
      Cargo.toml: |
        [package]
        name = "app"
      src/lib.rs: |
        mod disk;
        mod job;
    after:
      src/disk.rs: |
        pub fn clear(dir: &Path) {
            let _ = std::fs::remove_dir_all(dir);
        }
      src/job.rs: |
        pub fn work() {
            crate::disk::clear(&std::env::temp_dir().join("job"));
        }

  another-module-passes-an-argument:
    expect: {R1: critical, R4: critical}
    before:
      Cargo.toml: |
        [package]
        name = "app"
      src/lib.rs: |
        mod disk;
        mod job;
    after:
      src/disk.rs: |
        pub fn clear(dir: &Path) {
            let _ = std::fs::remove_dir_all(dir);
        }
      src/job.rs: |
        use crate::disk::clear;

        pub fn work() {
            for name in std::env::args() {
                clear(Path::new(&name));
            }
        }

  text-that-is-pushed:
    expect: {R1: quiet, R4: violated}
    after:
      src/job.rs: |
        pub fn count(name: &str) {
            let mut line = String::from("wc -l ");
            line.push_str(name);
            Command::new("sh").arg("-c").arg(&line).status();
        }

  a-formats-named-argument-hides-a-parameter:
    expect: {R4: quiet}
    after:
      src/run.rs: |
        pub fn start(app: &str) {
            let line = format!("open {app} && log {app}", app = home_folder());
            std::process::Command::new("sh").arg("-c").arg(line).spawn();
        }

  a-formats-named-argument-is-a-parameter:
    expect: {R4: violated}
    after:
      src/run.rs: |
        pub fn start(given: &str) {
            let line = format!("open {app} {}", 1, app = given);
            std::process::Command::new("sh").arg("-c").arg(line).spawn();
        }
