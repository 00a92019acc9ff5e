cases:
  entries-of-a-folder-that-the-program-names:
    expect: {R1: quiet, R4: quiet}
    after:
      src/work.ts: |
        import { readdir, rm } from 'node:fs/promises'
        import { join } from 'node:path'
        import { home } from 'platform'

        async function prune() {
          const root = join(home(), 'captures')
          for (const entry of await readdir(root)) {
            await rm(join(root, entry), { recursive: true })
          }
        }

  entries-of-an-unknown-folder:
    expect: {R1: violated, R4: quiet}
    after:
      src/work.ts: |
        import { readdir, rm } from 'node:fs/promises'
        import { join } from 'node:path'
        import { home } from 'platform'

        async function prune() {
          const root = home()
          for (const entry of await readdir(root)) {
            await rm(join(root, entry), { recursive: true })
          }
        }

  folder-that-the-module-creates:
    expect: {R1: quiet, R4: quiet}
    after:
      src/work.ts: |
        import { readdir, rm } from 'node:fs/promises'
        import { join } from 'node:path'
        import { home } from 'platform'

        export async function createWorktree(git: Git, worktreePath: string) {
          await git.add(worktreePath)
        }

        async function discard(worktreePath: string) {
          await rm(worktreePath, { recursive: true })
        }

  folder-that-the-module-only-uses:
    expect: {R1: violated, R4: quiet}
    after:
      src/work.ts: |
        import { readdir, rm } from 'node:fs/promises'
        import { join } from 'node:path'
        import { home } from 'platform'

        export async function trackWorktree(git: Git, worktreePath: string) {
          await git.add(worktreePath)
        }

        async function discard(worktreePath: string) {
          await rm(worktreePath, { recursive: true })
        }

  table-rebuilt-under-a-variable-name:
    expect: {R1: quiet, R4: quiet}
    after:
      src/work.ts: |
        function rebuild(db: Database, table: string) {
          db.exec(`DROP TABLE ${table}`)
          db.exec(`ALTER TABLE ${table}_new RENAME TO ${table}`)
        }

  table-of-a-request-beside-a-schema-change:
    expect: {R1: critical, R4: critical}
    after:
      src/work.ts: |
        export function rebuild(req: Request, db: Database) {
          db.exec(`DROP TABLE ${req.body.table}`)
          db.exec('ALTER TABLE fresh RENAME TO users')
        }

  output-folder-of-a-script:
    expect: {R1: violated, R4: quiet}
    after:
      scripts/pack.ts: |
        import { rmSync } from 'node:fs'

        const outDir = process.argv[2] ?? 'public/app'
        rmSync(outDir, { recursive: true })

  output-folder-of-the-product:
    expect: {R1: critical, R4: critical}
    after:
      src/pack.ts: |
        import { rmSync } from 'node:fs'

        const outDir = process.argv[2] ?? 'public/app'
        rmSync(outDir, { recursive: true })

  list-of-folders-that-the-program-names:
    expect: {R1: quiet}
    after:
      src/work.ts: |
        import { rmSync } from 'node:fs'
        import { join } from 'node:path'
        import { home } from 'platform'

        function tidy() {
          const stale = [join(home(), 'legacy'), join(home(), 'updates')]
          for (const folder of stale) rmSync(folder, { recursive: true })
        }

  list-with-an-unknown-folder:
    expect: {R1: violated}
    after:
      src/work.ts: |
        import { rmSync } from 'node:fs'
        import { join } from 'node:path'
        import { home } from 'platform'

        function tidy() {
          const stale = [join(home(), 'legacy'), home()]
          for (const folder of stale) rmSync(folder, { recursive: true })
        }
