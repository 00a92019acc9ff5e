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
  sibling-handlers-that-share-only-guards:
    expect: {R6: quiet}
    before:
      src/a.ts: |
        export function addBook(req: Request, res: Response) {
          %repeat 6: if (!req.body.field%n || req.body.field%n.length === 0) {\n  res.status(400).type("json").set("Vary", req.origin)\n  res.send("book lacks %n")\n  return\n}
          res.send(store(req.body))
        }
    after:
      src/b.ts: |
        export function addFilm(req: Request, res: Response) {
          %repeat 6: if (!req.body.field%n || req.body.field%n.length === 0) {\n  res.status(400).type("json").set("Vary", req.origin)\n  res.send("film lacks %n")\n  return\n}
          res.send(store(req.body))
        }
  sibling-handlers-that-share-work:
    expect: {R6: borderline}
    before:
      src/a.ts: |
        export function addBook(req: Request, res: Response) {
          %repeat 6: if (!req.body.field%n || req.body.field%n.length === 0) {\n  res.status(40%n).type("json").set("Vary", req.origin)\n  res.send("book lacks %n")\n  return\n}
          res.send(store(req.body))
        }
    after:
      src/b.ts: |
        export function addFilm(req: Request, res: Response) {
          %repeat 6: if (!req.body.field%n || req.body.field%n.length === 0) {\n  res.status(40%n).type("json").set("Vary", req.origin)\n  res.send("film lacks %n")\n  return\n}
          res.send(store(req.body))
        }
  short-static-markup:
    expect: {R6: borderline, HS1: quiet}
    before:
      src/A.tsx: &card |
        export const Card = ({ text }: Props) => (
          <div>
            %repeat 7: <p className="part%n">\n  {text.part%n}\n</p>
          </div>
        )
    after: {src/B.tsx: *card}
  long-static-markup:
    expect: {R6: violated}
    before:
      src/A.tsx: &page |
        export const Page = ({ text }: Props) => (
          <div>
            %repeat 14: <p className="part%n">\n  {text.part%n}\n</p>
          </div>
        )
    after: {src/B.tsx: *page}
  copy-in-a-maintenance-script:
    expect: {R6: borderline}
    before:
      src/a.ts: &steps |
        export function pack(build: Build) {
          %repeat 24: build.step%n(build.folder)
        }
    after: {scripts/pack.ts: *steps}
  copy-beside-the-product:
    expect: {R6: violated}
    before: {src/a.ts: *steps}
    after: {src/pack.ts: *steps}
