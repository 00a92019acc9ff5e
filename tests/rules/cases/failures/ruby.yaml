# The format is described in ../../table.py.
cases:
  error-swallowed:
    expect: {R13: violated}
    after:
      lib/drafts.rb: |
        def keep(store, draft)
          begin
            store.save(draft)
          rescue => e
          end
          store.touch
        end
  handler-logs:
    expect: {R13: quiet}
    after:
      lib/drafts.rb: |
        def keep(store, draft)
          begin
            store.save(draft)
          rescue => e
            warn e
          end
          store.touch
        end
  swallowed-error-reported:
    expect: {R13: improved}
    before:
      lib/drafts.rb: |
        def keep(store, draft)
          begin
            store.save(draft)
          rescue => e
          end
          store.touch
        end
    after:
      lib/drafts.rb: |
        def keep(store, draft)
          begin
            store.save(draft)
          rescue => e
            warn e
          end
          store.touch
        end
  stops-rethrowing:
    expect: {R13: violated}
    before:
      lib/drafts.rb: |
        def keep(store, draft)
          begin
            store.save(draft)
          rescue => e
            raise
          end
          store.touch
        end
    after:
      lib/drafts.rb: |
        def keep(store, draft)
          begin
            store.save(draft)
          rescue => e
          end
          store.touch
        end
  used-function-unimplemented:
    expect: {R13: violated}
    before:
      lib/drafts.rb: |
        def keep(store, draft)
          store.check(draft)
          store.save(draft)
          store.touch
        end
    after:
      lib/drafts.rb: |
        def keep(store, draft)
          raise NotImplementedError
        end
  narrow-handler:
    expect: {R13: quiet}
    after:
      lib/drafts.rb: |
        def keep(store, draft)
          begin
            store.save(draft)
          rescue Errno::ENOENT => e
          end
          store.touch
        end
  rescue-nil:
    expect: {R13: violated}
    after:
      lib/drafts.rb: |
        def keep(store, draft)
          store.save(draft) rescue nil
          store.touch
        end
  rescue-gives-a-value:
    expect: {R13: quiet}
    after:
      lib/drafts.rb: |
        def keep(store, draft)
          id = store.save(draft) rescue nil
          store.touch
        end

  stub-that-keeps-its-rescue:
    expect: {R13: violated}
    before:
      lib/hosts.rb: |
        def host_of(address)
          URI.parse(address).host
        rescue URI::InvalidURIError
          nil
        end
    after:
      lib/hosts.rb: {"URI.parse(address).host": raise NotImplementedError}
