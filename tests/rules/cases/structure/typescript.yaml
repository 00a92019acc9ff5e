common: {README.md: ""}

cases:
  entities-that-refer-to-each-other:
    expect: {R8: quiet}
    before: &user-with-posts
      src/post.ts: export class Post {}
      src/user.ts: |
        import { Post } from './post'
        export class User extends Base<Post> { first = new Post() }
    after:
      src/post.ts: |
        import { User } from './user'
        export class Post { @ManyToOne(() => User) author: User }
  entity-that-also-makes-the-other:
    expect: {R8: violated}
    before: *user-with-posts
    after:
      src/post.ts: |
        import { User } from './user'
        export class Post { @ManyToOne(() => User) author = new User() }
  copy-beside-an-old-copy:
    expect: {R6: violated}
    before:
      src/a.ts: "export function a(x) {\n  %repeat 20: x.a%n(x)\n}\n"
      src/b.ts: &old "function b(x) {\n  if (x) {\n    x.go()\n  }\n}\nfunction c(x) {\n  %repeat 25: x.c%n(x)\n}\n"
      src/c.ts: *old
    after:
      src/c.ts: {"function c(x) {": "function d(y) {\n  %repeat 20: y.a%n(y)\n}\nfunction c(x) {"}
  shorthand-spelt-out-by-a-rename:
    expect: {R6: violated}
    before: {src/a.ts: "export function a(x, id) {\n  %repeat 22: x.a%n({ id })\n}\n"}
    after: {src/b.js: "export function b(y, key) {\n  %repeat 22: y.a%n({ id: key });\n}\n"}
  routes-of-one-line-each:
    expect: {R7: quiet}
    after: {src/a.ts: "export function routes(app) {\n  %repeat 170: app.get('/p%n', (c) => c.p%n())\n}\n"}
  long-function-with-a-few-callbacks:
    expect: {R7: violated}
    after:
      src/a.ts: |
        export function a(x) {
          %repeat 120: x.a%n(x)
          %repeat 12: x.on('e%n', () => {\n  x.b%n()\n})
        }
  cycle-that-widens-an-old-one:
    expect: {R8: borderline, HS2: quiet}
    before:
      src/main.ts: "import { tabs } from './tabs'\nimport { git } from './git'\nexport const main = () => [tabs, git]\n"
      src/tabs.ts: &tabs "import { main } from './main'\nexport const tabs = () => main\n"
      src/git.ts: &git "export const git = () => 1\n"
    after: &git-imports-tabs
      src/git.ts: "import { tabs } from './tabs'\nexport const git = () => tabs\n"
  cycle-of-three-where-there-was-none:
    expect: {R8: violated, HS2: violated}
    before:
      src/main.ts: "import { git } from './git'\nexport const main = () => git\n"
      src/tabs.ts: *tabs
      src/git.ts: *git
    after: *git-imports-tabs
