# The format is described in ../../table.py.
cases:
  error-swallowed:
    expect: {R13: violated}
    after:
      src/drafts.js: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } catch (error) {}
        }
  handler-logs:
    expect: {R13: quiet}
    after:
      src/drafts.js: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } catch (error) { console.error(error); }
        }
  swallowed-error-reported:
    expect: {R13: improved}
    before:
      src/drafts.js: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } catch (error) {}
        }
    after:
      src/drafts.js: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } catch (error) { console.error(error); }
        }
  stops-rethrowing:
    expect: {R13: violated}
    before:
      src/drafts.js: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } catch (error) { throw error; }
        }
    after:
      src/drafts.js: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } catch (error) {}
        }
  used-function-unimplemented:
    expect: {R13: violated}
    before:
      src/drafts.js: |
        export async function keep(store, draft) {
          store.check(draft);
          await store.save(draft);
        }
      src/editor.js: |
        import { keep } from "./drafts";
        export const close = (store, draft) => keep(store, draft);
    after:
      src/drafts.js: |
        export async function keep(store, draft) {
          throw new Error("Not implemented");
        }
