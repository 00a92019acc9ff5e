# The format is described in ../../table.py.
cases:
  error-swallowed:
    expect: {R13: violated}
    after:
      src/drafts.php: |
        <?php
        function keep($store, $draft) {
            try { $store->save($draft); } catch (\Throwable $e) {}
        }
  handler-logs:
    expect: {R13: quiet}
    after:
      src/drafts.php: |
        <?php
        function keep($store, $draft) {
            try { $store->save($draft); } catch (\Throwable $e) { error_log($e); }
        }
  swallowed-error-reported:
    expect: {R13: improved}
    before:
      src/drafts.php: |
        <?php
        function keep($store, $draft) {
            try { $store->save($draft); } catch (\Throwable $e) {}
        }
    after:
      src/drafts.php: |
        <?php
        function keep($store, $draft) {
            try { $store->save($draft); } catch (\Throwable $e) { error_log($e); }
        }
  stops-rethrowing:
    expect: {R13: violated}
    before:
      src/drafts.php: |
        <?php
        function keep($store, $draft) {
            try { $store->save($draft); } catch (\Throwable $e) { throw $e; }
        }
    after:
      src/drafts.php: |
        <?php
        function keep($store, $draft) {
            try { $store->save($draft); } catch (\Throwable $e) {}
        }
  used-function-unimplemented:
    expect: {R13: violated}
    before:
      src/drafts.php: |
        <?php
        function keep($store, $draft) {
            $store->check($draft);
            $store->save($draft);
        }
    after:
      src/drafts.php: |
        <?php
        function keep($store, $draft) {
            // TODO
        }
  narrow-handler:
    expect: {R13: quiet}
    after:
      src/drafts.php: |
        <?php
        function keep($store, $draft) {
            try { $store->save($draft); } catch (\LengthException $e) {}
        }
