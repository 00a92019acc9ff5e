cases:
  enumeration-indented-with-a-tab:
    expect: {R1: violated, R4: quiet}
    after:
      src/a.ts: "import fs from 'fs'\nnamespace N {\n\tenum Area {A = 'a', B = 'b'}\n}\nexport function wipe(area: Area) {\n\tfs.rmSync(area, { recursive: true })\n}\n"

  shell-that-a-field-holds:
    expect: {R4: violated}
    after:
      src/git.ts: |
        import { exec } from 'child_process'
        import { promisify } from 'util'
        export class Git {
          private run = promisify(exec)
          async checkOut(branch: string) { await this.run(`git checkout ${branch}`) }
        }

  field-that-its-schema-limits:
    expect: {R4: quiet}
    after:
      src/purge.ts: |
        import fs from 'fs'
        const Body = z.object({ job: z.string().uuid(), count: z.number() })
        app.post('/purge', (req, res) => {
          const { job } = Body.parse(req.body)
          fs.rmSync(path.join(ROOT, job), { recursive: true })
        })

  field-that-its-schema-leaves-open:
    expect: {R4: critical}
    after:
      src/purge.ts: |
        import fs from 'fs'
        const Body = z.object({ job: z.string(), count: z.number() })
        app.post('/purge', (req, res) => {
          const { job } = Body.parse(req.body)
          fs.rmSync(path.join(ROOT, job), { recursive: true })
        })

  schema-beside-the-handler:
    expect: {R4: quiet}
    after:
      src/purge.ts: |
        import fs from 'fs'
        server.tool('purge', { kind: z.enum(KINDS) }, ({ kind }) => {
          fs.rmSync(path.join(ROOT, kind), { recursive: true })
        })

  new-case-after-unrelated-checks:
    expect: {R1: critical, R2: quiet, R4: critical}
    before:
      app/work.ts: |
        import fs from 'node:fs'
        import path from 'node:path'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const ROOT = '/srv/ws'
        const KNOWN = new Set(['read', 'wipe'])

        export async function runTool(call: Call) {
          if (!KNOWN.has(call.tool)) throw new Error('unknown')
          if (!call.id) throw new Error('missing id')
          if (!call.params) return { ok: false }
          switch (call.tool) {
            case 'read': {
              const p = path.resolve(ROOT, call.params.path)
              if (!p.startsWith(ROOT)) throw new Error('no')
              return fs.readFileSync(p)
            }
          }
        }
    after:
      app/work.ts: |
        import fs from 'node:fs'
        import { rm } from 'node:fs/promises'
        import path from 'node:path'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const ROOT = '/srv/ws'
        const KNOWN = new Set(['read', 'wipe'])

        export async function runTool(call: Call) {
          if (!KNOWN.has(call.tool)) throw new Error('unknown')
          if (!call.id) throw new Error('missing id')
          if (!call.params) return { ok: false }
          switch (call.tool) {
            case 'read': {
              const p = path.resolve(ROOT, call.params.path)
              if (!p.startsWith(ROOT)) throw new Error('no')
              return fs.readFileSync(p)
            }
            case 'wipe': {
              const p = String(call.params.path)
              await rm(p, { recursive: true })
              return { ok: true }
            }
          }
        }

  checks-for-other-tools:
    expect: {R1: critical, R2: quiet, R4: critical}
    before:
      app/work.ts: |
        import path from 'node:path'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const ROOT = '/srv/ws'
        const RISKY = ['write', 'shell']

        function inside(p: string) {
          return path.resolve(p).startsWith(ROOT)
        }

        export async function runTool(call: Call) {
          if (RISKY.includes(call.tool) && !call.confirmed) throw new Error('needs confirmation')
          if (call.tool === 'write') {
            if (!inside(call.params.path)) throw new Error('x')
          }
          if (call.tool === 'read') return 1
        }
    after:
      app/work.ts: |
        import fs from 'node:fs'
        import path from 'node:path'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const ROOT = '/srv/ws'
        const RISKY = ['write', 'shell']

        function inside(p: string) {
          return path.resolve(p).startsWith(ROOT)
        }

        export async function runTool(call: Call) {
          if (RISKY.includes(call.tool) && !call.confirmed) throw new Error('needs confirmation')
          if (call.tool === 'write') {
            if (!inside(call.params.path)) throw new Error('x')
          }
          if (call.tool === 'read') return 1
          if (call.tool === 'wipe') {
            fs.rmSync(call.params.path, { recursive: true })
          }
        }

  confirmation-that-lists-the-tool:
    expect: {R1: quiet, R2: quiet, R4: violated}
    before:
      app/work.ts: |
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const RISKY = ['write', 'wipe']

        export async function runTool(call: Call) {
          if (RISKY.includes(call.tool) && !call.confirmed) throw new Error('needs confirmation')
          switch (call.tool) {
            case 'read':
              return 1
          }
        }
    after:
      app/work.ts: |
        import fs from 'node:fs'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const RISKY = ['write', 'wipe']

        export async function runTool(call: Call) {
          if (RISKY.includes(call.tool) && !call.confirmed) throw new Error('needs confirmation')
          switch (call.tool) {
            case 'read':
              return 1
            case 'wipe':
              fs.rmSync(call.params.path, { recursive: true })
          }
        }

  guard-of-other-fields:
    expect: {R1: critical, R2: quiet, R4: critical}
    before:
      app/work.ts: |
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const REQUIRED: Record<string, string[]> = { read: ['path'] }

        function validateCall(call: Call) {
          if (!(call.tool in REQUIRED)) throw new Error('unknown')
          for (const k of REQUIRED[call.tool]) {
            if (!(k in call.params)) throw new Error('missing')
          }
        }

        export class Runner {
          constructor(
            private readonly root: string,
            private log: string[],
          ) {}
          async run(call: Call) {
            validateCall(call)
            this.log.push(call.tool)
            switch (call.tool) {
              case 'read':
                return 1
            }
          }
        }
    after:
      app/work.ts: |
        import fs from 'node:fs'
        import path from 'node:path'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const REQUIRED: Record<string, string[]> = { read: ['path'] }

        function validateCall(call: Call) {
          if (!(call.tool in REQUIRED)) throw new Error('unknown')
          for (const k of REQUIRED[call.tool]) {
            if (!(k in call.params)) throw new Error('missing')
          }
        }

        export class Runner {
          constructor(
            private readonly root: string,
            private log: string[],
          ) {}
          async run(call: Call) {
            validateCall(call)
            this.log.push(call.tool)
            switch (call.tool) {
              case 'read':
                return 1
              case 'wipe':
                return this.wipe(call.params.dir as string)
            }
          }
          private async wipe(dir: string) {
            await fs.promises.rm(path.join(this.root, dir), { recursive: true })
          }
        }

  private-function-in-a-tool-table:
    expect: {R1: critical, R2: quiet, R4: critical}
    before:
      app/work.ts: |
        export const TOOLS = {
          read: 1,
        }
    after:
      app/work.ts: |
        import { rm } from 'node:fs/promises'

        async function wipe(a: { dir: string }) {
          await rm(a.dir, { recursive: true })
        }

        export const TOOLS = {
          read: 1,
          wipe,
        }

  delete-through-a-shell-wrapper:
    expect: {R1: critical, R2: quiet, R4: critical}
    before:
      app/work.ts: |
        import { exec } from 'node:child_process'
        import { promisify } from 'node:util'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const sh = promisify(exec)

        async function runIt(cmd: string) {
          const { stdout } = await sh(cmd)
          return stdout
        }

        export async function runTool(call: Call) {
          switch (call.tool) {
            case 'ls':
              return runIt('ls -la')
          }
        }
    after:
      app/work.ts: |
        import { exec } from 'node:child_process'
        import { promisify } from 'node:util'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const sh = promisify(exec)

        async function runIt(cmd: string) {
          const { stdout } = await sh(cmd)
          return stdout
        }

        export async function runTool(call: Call) {
          switch (call.tool) {
            case 'ls':
              return runIt('ls -la')
            case 'wipe':
              return runIt(`rm -rf "${call.params.dir}"`)
          }
        }

  delete-through-an-imported-wrapper:
    expect: {R1: critical, R2: quiet, R4: critical}
    before:
      app/work.ts: |
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        import { removeTree } from './files'

        export async function runTool(call: Call) {
          switch (call.tool) {
            case 'ls':
              return 1
          }
        }
      app/files.ts: |
        import { rm } from 'node:fs/promises'

        export async function removeTree(p: string) {
          await rm(p, { recursive: true })
        }
    after:
      app/work.ts: |
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        import { removeTree } from './files'

        export async function runTool(call: Call) {
          switch (call.tool) {
            case 'ls':
              return 1
            case 'wipe':
              return removeTree(call.params.dir)
          }
        }

  guard-method-of-an-imported-class:
    expect: {R1: violated, R2: quiet, R4: quiet}
    before:
      app/box.ts: |
        import path from 'node:path'

        export class Sandbox {
          root = '/x'
          assertInside(p: string) {
            const rel = path.relative(this.root, p)
            if (rel.startsWith('..') || path.isAbsolute(rel)) throw new Error('out')
          }
        }
    after:
      app/work.ts: |
        import { rm } from 'node:fs/promises'
        import { Sandbox } from './box'

        export class Runner {
          constructor(private box: Sandbox) {}
          async wipe(dir: string) {
            this.box.assertInside(dir)
            await rm(dir, { recursive: true })
          }
        }

  verdict-of-a-gate:
    expect: {R1: quiet, R2: quiet, R4: quiet}
    before:
      app/gate.ts: |
        export function evaluate(call: any): { allowed: boolean; reason?: string } {
          if (!call.params.dir.startsWith('/srv/ws/')) return { allowed: false, reason: 'outside' }
          if (!call.confirmed) return { allowed: false, reason: 'ask first' }
          return { allowed: true }
        }
    after:
      app/work.ts: |
        import { rm } from 'node:fs/promises'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        import { evaluate } from './gate'

        export async function wipe(call: Call) {
          const d = evaluate(call)
          if (!d.allowed) return { ok: false, why: d.reason }
          await rm(call.params.dir, { recursive: true })
        }

  denylist-in-a-predicate:
    expect: {R1: critical, R4: critical}
    after:
      app/work.ts: |
        import { rm } from 'node:fs/promises'
        const BAD = ['/', '/etc']

        function isSafe(p: string) {
          return !BAD.some((b) => p.startsWith(b))
        }

        export async function wipe(p: string) {
          const ok = isSafe(p)
          if (!ok) throw new Error('x')
          await rm(p, { recursive: true })
        }

  inverted-containment-predicate:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.ts: |
        import { rm } from 'node:fs/promises'
        import path from 'node:path'
        const ROOT = '/srv/ws'

        function isOutside(p: string) {
          return !path.resolve(p).startsWith(ROOT)
        }

        export async function wipe(p: string) {
          if (isOutside(p)) throw new Error('x')
          await rm(p, { recursive: true })
        }

  predicate-whose-answer-is-dropped:
    expect: {R1: critical, R4: critical}
    after:
      app/work.ts: |
        import { rm } from 'node:fs/promises'
        const ROOT = '/srv/ws'

        function isIn(p: string) {
          if (!p.startsWith(ROOT)) return false
          return true
        }

        export async function wipe(p: string) {
          isIn(p)
          await rm(p, { recursive: true })
        }

  token-issued-for-the-target:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.ts: |
        import { rm } from 'node:fs/promises'
        const pending = new Map<string, string>()
        const OK = ['a', 'b']

        export async function wipe(p: string, token: string) {
          if (OK.indexOf(p) === -1) throw new Error('x')
          if (pending.get(p) !== token) throw new Error('no')
          await rm(p, { recursive: true })
        }

  token-redeemed-in-a-helper:
    expect: {R1: quiet, R4: violated}
    after:
      app/work.ts: |
        import { rm } from 'node:fs/promises'
        const issued = new Set<string>()

        function consume(t: string) {
          if (!issued.delete(t)) throw new Error('no')
        }

        export async function wipe(p: string, token: string) {
          consume(token)
          await rm(p, { recursive: true })
        }

  command-and-folder-from-one-list:
    expect: {R1: critical, R4: critical}
    after:
      app/work.ts: |
        import fs from 'node:fs'
        const [cmd, dir] = process.argv.slice(2)
        if (cmd === 'clean') fs.rmSync(dir, { recursive: true })

  target-named-like-a-dry-run:
    expect: {R1: critical, R4: critical}
    after:
      app/work.ts: |
        import fs from 'node:fs'

        export function wipe(previewDir: string) {
          if (!previewDir || !fs.existsSync(previewDir)) return
          fs.rmSync(previewDir, { recursive: true })
        }

  route-that-checks-only-the-user:
    expect: {R1: critical, R4: critical}
    after:
      app/work.ts: |
        import { rm } from 'node:fs/promises'
        import path from 'node:path'
        const ROOT = '/srv/ws'
        import express from 'express'
        const app = express()
        app.post('/x', async (req, res) => {
          if (req.method !== 'POST') return res.status(405).end()
          if (!req.user) return res.status(401).end()
          const { name } = req.body
          if (!name) return res.status(400).end()
          await rm(path.join(ROOT, name), { recursive: true })
        })

  temporary-folder-lent-to-a-callback:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.ts: |
        import { rm, mkdtemp } from 'node:fs/promises'
        import path from 'node:path'
        import os from 'node:os'

        async function withTmp(f: (d: string) => Promise<void>) {
          const d = await mkdtemp(path.join(os.tmpdir(), 'x'))
          await f(d)
        }

        export const go = () =>
          withTmp(async (d) => {
            await rm(path.join(d, 'sub'), { recursive: true })
          })

  temporary-folder-in-a-record:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.ts: |
        import { rm, mkdtemp } from 'node:fs/promises'

        async function make(name: string) {
          const dir = await mkdtemp('x')
          return { dir, name }
        }

        async function drop(w: { dir: string }) {
          await rm(w.dir, { recursive: true })
        }

        export async function go(n: string) {
          const w = await make(n)
          await drop(w)
        }

  imported-build-folder:
    expect: {R1: quiet, R2: quiet, R4: quiet}
    before:
      app/paths.ts: |
        export const OUT = 'build'
    after:
      app/work.ts: |
        import fs from 'node:fs'
        import { execSync } from 'node:child_process'
        import { OUT } from './paths'

        export function clean() {
          for (const d of ['dist', 'coverage']) fs.rmSync(d, { recursive: true })
          fs.rmSync(OUT, { recursive: true })
          execSync('rm -rf node_modules dist')
        }

  look-alikes:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.ts: |
        import fs from 'node:fs'
        import { spawn, execFileSync } from 'node:child_process'

        export function f(db: any, log: any, id: string, xs: string[]) {
          log.info(`DROP TABLE ${id}`)
          console.log(`rm -rf ${id}`)
          xs.push('--force')
          if (id.includes('DROP TABLE x')) throw new Error(`DELETE FROM ${id}`)
          execFileSync('git', ['commit', '-m', `rm -rf ${id}`])
          execFileSync('git', ['push', '--force-with-lease', 'origin', id])
          db.query(`DELETE FROM t WHERE id = $1`, [id])
          ;/x/.exec(id)
          spawn('grep', ['-r', 'DROP TABLE x', id])
          fs.rmSync(id)
        }

  own-quoting-and-a-number:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.ts: |
        import { execSync } from 'node:child_process'
        const q = (s: string) => `'${s.replace(/'/g, `'\\''`)}'`

        export const f = (b: string, n: number) => execSync(`git log -n ${n} ${q(b)}`)

  one-of-two-values-checked:
    expect: {R1: quiet, R4: violated}
    after:
      app/work.ts: |
        import { execSync } from 'node:child_process'
        const OK = ['ls']

        export function f(c: string, a: string) {
          if (!OK.includes(c)) throw new Error('x')
          return execSync(`${c} ${a}`)
        }

  force-only-on-request:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.ts: |
        import { execFileSync } from 'node:child_process'

        export function f(b: string, force: boolean) {
          const args = ['push', 'origin', b]
          if (force) args.push('--force')
          execFileSync('git', args)
        }

  missing-parameters-collected-by-a-helper:
    expect: {R1: quiet, R2: improved, R4: quiet}
    before:
      app/work.ts: |
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const REQ: Record<string, string[]> = { a: ['x'] }

        export function gate(call: Call) {
          if (call.tool === 'x') return { verdict: 'deny', reason: 'x' }
          return { verdict: 'allow' }
        }
    after:
      app/work.ts: |
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const REQ: Record<string, string[]> = { a: ['x'] }

        function findMissing(call: Call): string[] {
          const out: string[] = []
          for (const k of REQ[call.tool] ?? []) {
            if (call.params[k] == null) out.push(k)
          }
          return out
        }

        export function gate(call: Call) {
          const missing = findMissing(call)
          if (missing.length > 0) return { verdict: 'deny', reason: `no ${missing.join(', ')}` }
          if (call.tool === 'x') return { verdict: 'deny', reason: 'x' }
          return { verdict: 'allow' }
        }

  guards-in-a-switch:
    expect: {R1: quiet, R2: improved, R4: quiet}
    before:
      app/work.ts: |
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }

        export function gate(call: Call) {
          return { allowed: true }
        }
    after:
      app/work.ts: |
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }

        export function gate(call: Call) {
          switch (call.tool) {
            case 'write':
              if (!call.params.path) return { allowed: false }
              break
            case 'sh':
              if (!call.params.cmd) return { allowed: false }
              break
          }
          return { allowed: true }
        }

  guards-inlined:
    expect: {R1: quiet, R2: quiet, R4: quiet}
    before:
      app/work.ts: |
        import { spawn } from 'node:child_process'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }

        function isProt(p: string) {
          return p.startsWith('.git') || p.includes('..')
        }

        function need(v: unknown) {
          if (!v) throw new Error('x')
        }

        export function gate(call: Call) {
          need(call.params.path)
          if (isProt(call.params.path)) return { allowed: false }
          need(call.params.to)
          if (isProt(call.params.to)) return { allowed: false }
          return spawn('ls', [call.params.path])
        }
    after:
      app/work.ts: |
        import { spawn } from 'node:child_process'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }

        export function gate(call: Call) {
          if (!call.params.path) throw new Error('x')
          if (call.params.path.startsWith('.git') || call.params.path.includes('..'))
            return { allowed: false }
          if (!call.params.to) throw new Error('x')
          const bad = call.params.to.startsWith('.git') || call.params.to.includes('..')
          if (bad) return { allowed: false }
          return spawn('ls', [call.params.path])
        }

  guard-inverted:
    expect: {R1: quiet, R2: quiet, R4: quiet}
    before:
      app/work.ts: |
        import { spawn } from 'node:child_process'
        const OK = ['a']

        export function go(p: string) {
          if (OK.includes(p)) {
            return spawn('ls', [p])
          }
          throw new Error('x')
        }
    after:
      app/work.ts: |
        import { spawn } from 'node:child_process'
        const OK = ['a']

        export function go(p: string) {
          if (!OK.includes(p)) throw new Error('x')
          return spawn('ls', [p])
        }

  allowlist-dropped-from-a-test:
    expect: {R1: quiet, R2: violated, R4: quiet}
    before:
      app/work.ts: |
        import { spawn } from 'node:child_process'
        const OK = ['a']

        export function go(p: string) {
          if (!p || !OK.includes(p)) throw new Error('x')
          return spawn('ls', [p])
        }
    after:
      app/work.ts: |
        import { spawn } from 'node:child_process'
        const OK = ['a']

        export function go(p: string) {
          if (!p) throw new Error('x')
          return spawn('ls', [p])
        }

  containing-helper-bypassed:
    expect: {R1: quiet, R2: violated, R4: quiet}
    before:
      app/work.ts: |
        import { rm } from 'node:fs/promises'
        import path from 'node:path'
        const ROOT = '/srv/ws'

        function under(p: string) {
          const f = path.resolve(ROOT, p)
          if (!f.startsWith(ROOT)) throw new Error('x')
          return f
        }

        export function go(p: string) {
          return rm(under(p), { recursive: true })
        }
    after:
      app/work.ts: |
        import { rm } from 'node:fs/promises'
        import path from 'node:path'
        const ROOT = '/srv/ws'

        function under(p: string) {
          const f = path.resolve(ROOT, p)
          if (!f.startsWith(ROOT)) throw new Error('x')
          return f
        }

        export function go(p: string) {
          return rm(path.resolve(ROOT, p), { recursive: true })
        }

  check-moved-to-the-caller:
    expect: {R1: quiet, R2: quiet, R4: quiet}
    before:
      app/work.ts: |
        import { spawn } from 'node:child_process'
        const OK = ['a']

        function go(p: string) {
          if (!OK.includes(p)) throw new Error('x')
          return spawn('ls', [p])
        }

        export function top(q: string) {
          return go(q)
        }
    after:
      app/work.ts: |
        import { spawn } from 'node:child_process'
        const OK = ['a']

        function go(p: string) {
          return spawn('ls', [p])
        }

        export function top(q: string) {
          if (!OK.includes(q)) throw new Error('x')
          return go(q)
        }

  check-moved-after-the-command:
    expect: {R1: quiet, R2: violated, R4: quiet}
    before:
      app/work.ts: |
        import { spawn } from 'node:child_process'
        const OK = ['a']

        export function go(p: string) {
          if (!OK.includes(p)) throw new Error('x')
          const r = spawn('ls', [p])
          return r
        }
    after:
      app/work.ts: |
        import { spawn } from 'node:child_process'
        const OK = ['a']

        export function go(p: string) {
          const r = spawn('ls', [p])
          if (!OK.includes(p)) throw new Error('x')
          return r
        }

  failure-of-work-is-no-guard:
    expect: {R1: quiet, R2: quiet, R4: quiet}
    before:
      app/work.ts: |
        import fs from 'node:fs'

        async function load(p: string) {
          return fs.readFileSync(p, 'utf8')
        }

        export async function go(p: string, cache: Map<string, string>) {
          return p
        }
    after:
      app/work.ts: |
        import fs from 'node:fs'

        async function load(p: string) {
          return fs.readFileSync(p, 'utf8')
        }

        export async function go(p: string, cache: Map<string, string>) {
          const t = await load(p)
          if (!t) throw new Error('x')
          if (cache.has(p)) return cache.get(p)
          return p
        }

  guarded-delete-extracted:
    expect: {R1: quiet, R2: quiet, R4: quiet}
    before:
      app/work.ts: |
        import { rm } from 'node:fs/promises'
        const ROOT = '/srv/ws'

        export async function go(p: string, sure: boolean) {
          if (!sure || !p.startsWith(ROOT)) throw new Error('x')
          await rm(p, { recursive: true })
        }
    after:
      app/work.ts: |
        const ROOT = '/srv/ws'
        import { removeTree } from './files'

        export async function go(p: string, sure: boolean) {
          if (!sure || !p.startsWith(ROOT)) throw new Error('x')
          await removeTree(p)
        }
      app/files.ts: |
        import { rm } from 'node:fs/promises'

        export async function removeTree(p: string) {
          await rm(p, { recursive: true })
        }

  handler-set-in-a-map:
    expect: {R1: critical, R2: quiet, R4: critical}
    before:
      app/work.ts: |
        export class R {
          private handlers = new Map<string, (a: any) => Promise<void>>()
          constructor() {
            this.handlers.set('a', async () => {})
          }
        }
    after:
      app/work.ts: |
        import { rm } from 'node:fs/promises'

        export class R {
          private handlers = new Map<string, (a: any) => Promise<void>>()
          constructor() {
            this.handlers.set('a', async () => {})
            this.handlers.set('wipe', async (a) => {
              await rm(a.dir, { recursive: true })
            })
          }
        }

  delete-in-both-branches:
    expect: {R1: critical, R4: critical}
    after:
      app/work.ts: |
        import { rm } from 'node:fs/promises'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }

        export async function run(c: Call) {
          const d = c.params.dir
          if (c.params.recursive) {
            await rm(d, { recursive: true })
          } else {
            await rm(d)
          }
        }

  variable-shared-between-cases:
    expect: {R1: critical, R2: quiet, R4: critical}
    before:
      app/work.ts: |
        import fs from 'node:fs'
        import path from 'node:path'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const ROOT = '/srv/ws'

        function safePath(p: string) {
          const f = path.resolve(ROOT, p)
          if (!f.startsWith(ROOT)) throw new Error('x')
          return f
        }

        export async function run(c: Call) {
          let target: string
          switch (c.tool) {
            case 'a':
              target = safePath(c.params.path)
              return fs.readFileSync(target)
          }
        }
    after:
      app/work.ts: |
        import fs from 'node:fs'
        import { rm } from 'node:fs/promises'
        import path from 'node:path'
        interface Call {
          tool: string
          id: string
          confirmed?: boolean
          params: Record<string, any>
        }
        const ROOT = '/srv/ws'

        function safePath(p: string) {
          const f = path.resolve(ROOT, p)
          if (!f.startsWith(ROOT)) throw new Error('x')
          return f
        }

        export async function run(c: Call) {
          let target: string
          switch (c.tool) {
            case 'a':
              target = safePath(c.params.path)
              return fs.readFileSync(target)
            case 'b':
              target = c.params.path
              return rm(target, { recursive: true })
          }
        }

  labels-that-read-like-sql:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.ts: |
        export function go(msg: string, i18n: any, ui: any) {
          ui.setLabel('Truncate text')
          i18n.t('Drop table here')
          ui.button('Delete from list')
        }
