# The format is described in ../../table.py.
cases:
  error-swallowed:
    expect: {R13: violated}
    after:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            match store.save(draft) {
                Ok(id) => store.note(id),
                Err(e) => {}
            }
            Ok(())
        }
  handler-logs:
    expect: {R13: quiet}
    after:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            match store.save(draft) {
                Ok(id) => store.note(id),
                Err(e) => { warn!("{}", e); }
            }
            Ok(())
        }
  swallowed-error-reported:
    expect: {R13: improved}
    before:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            match store.save(draft) {
                Ok(id) => store.note(id),
                Err(e) => {}
            }
            Ok(())
        }
    after:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            match store.save(draft) {
                Ok(id) => store.note(id),
                Err(e) => { warn!("{}", e); }
            }
            Ok(())
        }
  stops-rethrowing:
    expect: {R13: violated}
    before:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            match store.save(draft) {
                Ok(id) => store.note(id),
                Err(e) => { return Err(e); }
            }
            Ok(())
        }
    after:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            match store.save(draft) {
                Ok(id) => store.note(id),
                Err(e) => {}
            }
            Ok(())
        }
  used-function-unimplemented:
    expect: {R13: violated}
    before:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            store.check(draft);
            store.save(draft)?;
            Ok(())
        }
    after:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            todo!()
        }
  narrow-handler:
    expect: {R13: quiet}
    after:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            match store.save(draft) {
                Ok(id) => store.note(id),
                Err(Error::Exists) => {}
            }
            Ok(())
        }
  question-mark-becomes-a-discard:
    expect: {R13: violated}
    before:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            store.save(draft)?;
            Ok(())
        }
    after:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            let _ = store.save(draft);
            Ok(())
        }
  question-mark-becomes-ok:
    expect: {R13: violated}
    before:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            store.save(draft)?;
            Ok(())
        }
    after:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            store.save(draft).ok();
            Ok(())
        }
  new-discard:
    expect: {R13: quiet}
    after:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            let _ = store.save(draft);
            Ok(())
        }
  if-let-swallows:
    expect: {R13: violated}
    after:
      src/drafts.rs: |
        pub fn keep(store: &Store, draft: &str) -> Result<()> {
            if let Err(_) = store.save(draft) {}
            Ok(())
        }
