# The format is described in ../../table.py.
cases:
  error-swallowed:
    expect: {R13: violated}
    before:
      notes/drafts.py: |
        def keep(store, draft):
            store.save(draft)
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except Exception:
                pass
  bare-except:
    expect: {R13: violated}
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except:
                ...
  suppress-everything:
    expect: {R13: violated}
    after:
      notes/drafts.py: |
        from contextlib import suppress
        def keep(store, draft):
            with suppress(Exception):
                store.save(draft)
  suppress-one-error:
    expect: {R13: quiet}
    after:
      notes/drafts.py: |
        from contextlib import suppress
        def keep(store, draft):
            with suppress(KeyError):
                store.save(draft)
  narrow-handler:
    expect: {R13: quiet}
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except FileExistsError:
                pass
  narrow-handler-widened:
    expect: {R13: violated}
    before:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except FileExistsError:
                pass
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except Exception:
                pass
  handler-says-why:
    expect: {R13: quiet}
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except Exception:
                pass  # The next autosave tries again.
  comment-above-says-why:
    expect: {R13: quiet}
    after:
      notes/drafts.py: |
        def keep(store, draft):
            # Best effort: the next autosave tries again.
            try:
                store.save(draft)
            except Exception:
                pass
  comment-above-says-what:
    expect: {R13: violated}
    after:
      notes/drafts.py: |
        def keep(store, draft):
            # Save the draft.
            try:
                store.save(draft)
            except Exception:
                pass
  directive-is-no-reason:
    expect: {R13: violated}
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except Exception:  # noqa: S110
                pass
  handler-logs:
    expect: {R13: quiet}
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except Exception:
                store.log.exception('lost')
  handler-gives-a-value:
    expect: {R13: quiet}
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                return store.save(draft)
            except Exception:
                return None
  another-attempt-follows:
    expect: {R13: quiet}
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                return store.save(draft)
            except Exception:
                pass
            return store.spool(draft)
  earlier-value-stands:
    expect: {R13: quiet}
    after:
      notes/drafts.py: |
        def keep(store, draft):
            title = 'untitled'
            try:
                title = store.title(draft)
            except Exception:
                pass
            return title
  clean-up-may-fail:
    expect: {R13: quiet}
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.close()
            except Exception:
                pass
  deleting-a-record-is-no-clean-up:
    expect: {R13: violated}
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.delete_draft(draft)
            except Exception:
                pass
  stops-rethrowing:
    expect: {R13: violated}
    before:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except OSError:
                store.mark(draft)
                raise
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except OSError:
                pass
  swallowing-moves:
    expect: {R13: quiet}
    before:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except Exception:
                pass
    after:
      notes/drafts.py: |
        def keep(store, draft):
            store.touch()
      notes/autosave.py: |
        def autosave(store, note):
            try:
                store.save(note)
            except Exception:
                pass
  guarded-code-edited:
    expect: {R13: quiet}
    before:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except Exception:
                pass
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.write(draft.text)
            except Exception:
                pass
  swallowed-error-reported:
    expect: {R13: improved}
    before:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except Exception:
                pass
    after:
      notes/drafts.py: |
        def keep(store, draft):
            try:
                store.save(draft)
            except Exception as error:
                store.warn(error)
  used-function-emptied:
    expect: {R13: violated}
    before:
      notes/drafts.py: |
        def keep(store, draft):
            store.check(draft)
            store.save(draft)
      notes/editor.py: |
        from notes.drafts import keep


        def close(store, draft):
            keep(store, draft)
    after:
      notes/drafts.py: |
        def keep(store, draft):
            pass
  used-function-unimplemented:
    expect: {R13: violated}
    before:
      notes/drafts.py: |
        def keep(store, draft):
            store.check(draft)
            store.save(draft)
      notes/editor.py: |
        from notes.drafts import keep


        def close(store, draft):
            keep(store, draft)
    after:
      notes/drafts.py: |
        def keep(store, draft):
            raise NotImplementedError
  public-function-left-to-do:
    expect: {R13: violated}
    before:
      notes/drafts.py: |
        def keep(store, draft):
            store.check(draft)
            store.save(draft)
    after:
      notes/drafts.py: |
        def keep(store, draft):
            return True  # TODO
  unused-function-emptied:
    expect: {R13: quiet}
    before:
      notes/drafts.py: |
        def keep(store, draft):
            store.check(draft)
            store.save(draft)
    after:
      notes/drafts.py: |
        def keep(store, draft):
            pass
  emptied-with-a-reason:
    expect: {R13: quiet}
    before:
      notes/drafts.py: |
        def keep(store, draft):
            store.check(draft)
            store.save(draft)
      notes/editor.py: |
        from notes.drafts import keep


        def close(store, draft):
            keep(store, draft)
    after:
      notes/drafts.py: |
        def keep(store, draft):
            pass  # The store saves by itself since version 3.
  new-stub-had-no-body:
    expect: {R13: quiet}
    before:
      notes/editor.py: |
        from notes.drafts import keep


        def close(store, draft):
            keep(store, draft)
    after:
      notes/drafts.py: |
        def keep(store, draft):
            raise NotImplementedError
  method-left-to-subclasses:
    expect: {R13: quiet}
    before:
      notes/drafts.py: |
        class Store:
            def save(self, draft):
                self.rows.append(draft)

            def keep(self, draft):
                self.save(draft)
    after:
      notes/drafts.py: |
        class Store:
            def save(self, draft):
                raise NotImplementedError

            def keep(self, draft):
                self.save(draft)


        class Disk(Store):
            def save(self, draft):
                draft.write()
  suppressed-attempt-has-a-sequel:
    expect: {R13: quiet}
    after:
      notes/dates.py: |
        from contextlib import suppress
        def shown(when):
            with suppress(Exception):
                return when.isoformat()
            return str(when)
  unreadable-item-is-passed-over:
    expect: {R13: quiet}
    after:
      notes/search.py: |
        def texts(paths):
            for path in paths:
                try:
                    text = path.read_text()
                except Exception:
                    continue
                yield text
  failed-work-is-passed-over:
    expect: {R13: violated}
    after:
      notes/sync.py: |
        def send(store, drafts):
            for draft in drafts:
                try:
                    store.save(draft)
                except Exception:
                    continue
  destructor-may-fail:
    expect: {R13: quiet}
    after:
      notes/lock.py: |
        class Lock:
            def __del__(self):
                try:
                    self.owner.forget(self)
                except Exception:
                    pass
