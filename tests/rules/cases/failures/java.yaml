# The format is described in ../../table.py.
cases:
  error-swallowed:
    expect: {R13: violated}
    after:
      src/main/java/notes/Drafts.java: |
        package notes;
        public class Drafts {
          public void keep(Store store, String draft) {
            try { store.save(draft); } catch (Exception e) {}
          }
          public void close(Store store) { keep(store, store.last()); }
        }
  handler-logs:
    expect: {R13: quiet}
    after:
      src/main/java/notes/Drafts.java: |
        package notes;
        public class Drafts {
          public void keep(Store store, String draft) {
            try { store.save(draft); } catch (Exception e) { store.warn(e); }
          }
          public void close(Store store) { keep(store, store.last()); }
        }
  swallowed-error-reported:
    expect: {R13: improved}
    before:
      src/main/java/notes/Drafts.java: |
        package notes;
        public class Drafts {
          public void keep(Store store, String draft) {
            try { store.save(draft); } catch (Exception e) {}
          }
          public void close(Store store) { keep(store, store.last()); }
        }
    after:
      src/main/java/notes/Drafts.java: |
        package notes;
        public class Drafts {
          public void keep(Store store, String draft) {
            try { store.save(draft); } catch (Exception e) { store.warn(e); }
          }
          public void close(Store store) { keep(store, store.last()); }
        }
  stops-rethrowing:
    expect: {R13: violated}
    before:
      src/main/java/notes/Drafts.java: |
        package notes;
        public class Drafts {
          public void keep(Store store, String draft) {
            try { store.save(draft); } catch (Exception e) { throw e; }
          }
          public void close(Store store) { keep(store, store.last()); }
        }
    after:
      src/main/java/notes/Drafts.java: |
        package notes;
        public class Drafts {
          public void keep(Store store, String draft) {
            try { store.save(draft); } catch (Exception e) {}
          }
          public void close(Store store) { keep(store, store.last()); }
        }
  used-function-unimplemented:
    expect: {R13: violated}
    before:
      src/main/java/notes/Drafts.java: |
        package notes;
        public class Drafts {
          public void keep(Store store, String draft) {
            store.check(draft);
            store.save(draft);
          }
          public void close(Store store) { keep(store, store.last()); }
        }
    after:
      src/main/java/notes/Drafts.java: |
        package notes;
        public class Drafts {
          public void keep(Store store, String draft) {
            throw new UnsupportedOperationException();
          }
          public void close(Store store) { keep(store, store.last()); }
        }
  narrow-handler:
    expect: {R13: quiet}
    after:
      src/main/java/notes/Drafts.java: |
        package notes;
        public class Drafts {
          public void keep(Store store, String draft) {
            try { store.save(draft); } catch (FileNotFoundException e) {}
          }
          public void close(Store store) { keep(store, store.last()); }
        }

  stub-in-a-class-with-an-abstract-base:
    expect: {R13: violated}
    before:
      src/main/java/Tree.java: |
        class Tree extends AbstractMap {
          public void balance(Node root) {
            root.turn();
          }
        }
    after:
      src/main/java/Tree.java: {"root.turn();": "// TODO"}
