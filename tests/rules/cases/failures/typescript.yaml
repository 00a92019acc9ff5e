# The format is described in ../../table.py.
cases:
  error-swallowed:
    expect: {R13: violated}
    after:
      src/drafts.ts: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } catch (error) {}
        }
  handler-logs:
    expect: {R13: quiet}
    after:
      src/drafts.ts: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } catch (error) { console.error(error); }
        }
  swallowed-error-reported:
    expect: {R13: improved}
    before:
      src/drafts.ts: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } catch (error) {}
        }
    after:
      src/drafts.ts: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } catch (error) { console.error(error); }
        }
  stops-rethrowing:
    expect: {R13: violated}
    before:
      src/drafts.ts: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } catch (error) { throw error; }
        }
    after:
      src/drafts.ts: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } catch (error) {}
        }
  used-function-unimplemented:
    expect: {R13: violated}
    before:
      src/drafts.ts: |
        export async function keep(store, draft) {
          store.check(draft);
          await store.save(draft);
        }
      src/editor.ts: |
        import { keep } from "./drafts";
        export const close = (store, draft) => keep(store, draft);
    after:
      src/drafts.ts: |
        export async function keep(store, draft) {
          throw new Error("Not implemented");
        }
  handler-says-why:
    expect: {R13: quiet}
    after:
      src/drafts.ts: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } catch (error) { /* The next autosave tries again. */ }
        }
  rejection-swallowed:
    expect: {R13: violated}
    after:
      src/drafts.ts: |
        export async function keep(store, draft) {
          await store.save(draft).catch(() => {});
        }
  rejection-gives-a-value:
    expect: {R13: quiet}
    after:
      src/drafts.ts: |
        export async function keep(store, draft) {
          const id = await store.save(draft).catch(() => null);
          return id;
        }
  clean-up-may-fail:
    expect: {R13: quiet}
    after:
      src/drafts.ts: |
        export async function keep(store, draft) {
          await store.close().catch(() => {});
        }
  in-a-finally:
    expect: {R13: quiet}
    after:
      src/drafts.ts: |
        export async function keep(store, draft) {
          try {
            await store.save(draft);
          } finally {
            await store.audit(draft).catch(() => {});
          }
        }
