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
    expect: {R1: quiet, R4: quiet}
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

  delete-route-for-a-known-id:
    expect: {R1: quiet, R4: quiet}
    after:
      src/work.ts: |
        import { rm } from 'node:fs/promises'
        import { app, store } from 'platform'

        app.delete('/jobs/:id', async (req, res) => {
          if (!store.findJob(req.params.id)) return res.status(404).end()
          await rm(`/srv/jobs/${req.params.id}`, { recursive: true })
        })

  other-route-that-deletes-for-a-known-id:
    expect: {R1: violated, R4: quiet}
    after:
      src/work.ts: |
        import { rm } from 'node:fs/promises'
        import { app, store } from 'platform'

        app.post('/jobs/:id/retry', async (req, res) => {
          if (!store.findJob(req.params.id)) return res.status(404).end()
          await rm(`/srv/jobs/${req.params.id}`, { recursive: true })
        })

  delete-route-for-a-name-beside-a-known-id:
    expect: {R1: critical, R4: critical}
    after:
      src/work.ts: |
        import { rm } from 'node:fs/promises'
        import { app, store } from 'platform'

        app.delete('/jobs/:id/:name', async (req, res) => {
          if (!store.findJob(req.params.id)) return res.status(404).end()
          await rm(`/srv/jobs/${req.params.id}/${req.params.name}`, { recursive: true })
        })

  shell-that-another-module-exports:
    expect: {R4: violated}
    before:
      src/run.ts: |
        import { exec } from 'node:child_process'
        import { promisify } from 'node:util'

        export const launch = promisify(exec)
    after:
      src/work.ts: |
        import { launch } from './run'

        export async function commit(req: Request) {
          await launch(`git commit -m "${req.body.message}"`)
        }

  runner-with-no-shell-that-another-module-exports:
    expect: {R4: quiet}
    before:
      src/run.ts: |
        import { execFile } from 'node:child_process'
        import { promisify } from 'node:util'

        export const launch = promisify(execFile)
    after:
      src/work.ts: |
        import { launch } from './run'

        export async function commit(req: Request) {
          await launch('git', ['commit', '-m', req.body.message])
        }

  test-of-an-awaited-helpers-result:
    expect: {R2: quiet}
    before:
      src/work.ts: |
        import { transport } from 'platform'

        async function send(page: string) {
          return await transport(page)
        }

        export async function save(page: string) {
          const reply = await send(page)
          return reply
        }
    after:
      src/work.ts:
        "  return reply": "  if (!reply.ok) throw new Error('not saved')\n  return reply"

  test-for-a-file-turned-into-a-try:
    expect: {R2: quiet}
    before:
      src/work.ts: &installer |
        import { execFileSync } from 'node:child_process'
        import * as fs from 'node:fs'

        export function install(manifest: string) {
          if (!fs.existsSync(manifest)) throw new Error('no manifest')
          execFileSync('installer', [manifest])
        }
    after:
      src/work.ts:
        "if (!fs.existsSync(manifest)) throw new Error('no manifest')":
          "try { fs.accessSync(manifest) } catch { throw new Error('no manifest') }"

  test-for-a-file-dropped:
    expect: {R2: violated}
    before:
      src/work.ts: *installer
    after:
      src/work.ts:
        "if (!fs.existsSync(manifest)) throw new Error('no manifest')": "console.log(manifest)"
