# The format is described in ../../table.py.
cases:
  error-swallowed:
    expect: {R13: violated}
    after:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          if err := store.Save(draft); err != nil {
          }
          return nil
        }
  handler-logs:
    expect: {R13: quiet}
    after:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          if err := store.Save(draft); err != nil {
            log.Print(err)
          }
          return nil
        }
  swallowed-error-reported:
    expect: {R13: improved}
    before:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          if err := store.Save(draft); err != nil {
          }
          return nil
        }
    after:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          if err := store.Save(draft); err != nil {
            log.Print(err)
          }
          return nil
        }
  stops-rethrowing:
    expect: {R13: violated}
    before:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          if err := store.Save(draft); err != nil {
            return err
          }
          return nil
        }
    after:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          if err := store.Save(draft); err != nil {
          }
          return nil
        }
  used-function-unimplemented:
    expect: {R13: violated}
    before:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          store.Check(draft)
          store.Save(draft)
          return nil
        }
    after:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          panic("not implemented")
        }
  error-becomes-success:
    expect: {R13: violated}
    before:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          if err := store.Save(draft); err != nil {
            return fmt.Errorf("save: %w", err)
          }
          return nil
        }
    after:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          if err := store.Save(draft); err != nil {
            return nil
          }
          return nil
        }
  check-becomes-a-discard:
    expect: {R13: violated}
    before:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          if err := store.Save(draft); err != nil {
            return err
          }
          return nil
        }
    after:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          _ = store.Save(draft)
          return nil
        }
  new-discard:
    expect: {R13: quiet}
    after:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          _ = store.Save(draft)
          return nil
        }
  panic-swallowed:
    expect: {R13: violated}
    after:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          defer func() { _ = recover() }()
          store.Save(draft)
          return nil
        }
  panic-reported:
    expect: {R13: quiet}
    after:
      notes/drafts.go: |
        package notes
        func Keep(store *Store, draft string) error {
          defer func() {
            if r := recover(); r != nil {
              log.Print(r)
            }
          }()
          return nil
        }
