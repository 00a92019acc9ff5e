cases:
  long-call-with-one-other-argument:
    expect: {R6: borderline}
    before:
      src/a.ts: |
        export function a(env: Env) {
          return new Shop(
            %repeat 24: env.get("key%n").trim(),
          )
        }
    after:
      src/b.ts: |
        export function b(env: Env) {
          return new Shop(
            %repeat 11: env.get("key%n").trim(),
            null,
            %repeat 13..24: env.get("key%n").trim(),
          )
        }
  script-text-with-values-put-in:
    expect: {R6: quiet}
    before:
      src/a.ts: &script |
        export function script(folder: string) {
          return `set -e
            %repeat 30: gzip ${folder}/part%n
          `
        }
    after: {src/b.ts: *script}
  list-of-registrations:
    expect: {R6: quiet}
    after: {src/icons.ts: "%repeat 200: registry.add(name%n, Icon%n)"}
