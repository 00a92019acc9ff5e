# The format is described in ../../table.py.
cases:
  filled-on-a-miss-by-another-file:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      src/c.ts: |
        const entries = new Map<string, string>()
        export function read(key: string) { return entries.get(key) }
        export function write(key: string, d: string) { entries.set(key, d) }
      src/g.ts: |
        import { read, write } from './c'
        export function gate(name: string) { const hit = read(name); if (hit) return hit; const d = decide(name); write(name, d); return d }
  class-with-an-injected-clock:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      src/c.ts: |
        export class Decisions<V> {
          private readonly items = new Map<string, { value: V; until: number }>()
          constructor(private ttl: number, private clock: () => number = Date.now) {}
          get(key: string): V | undefined { const e = this.items.get(key); if (!e || e.until < this.clock()) return undefined; return e.value }
          set(key: string, value: V): void { this.items.set(key, { value, until: this.clock() + this.ttl }) }
          get size() { return this.items.size }
        }
  closure:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      src/c.ts: |
        export function remember<T>(fn: (k: string) => T) {
          const seen = new Map<string, T>()
          return (k: string) => { if (!seen.has(k)) seen.set(k, fn(k)); return seen.get(k)! }
        }
  history-by-spread:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      src/c.ts: |
        let past: string[] = []
        export function note(x: string) { past = [...past, x] }
  history-in-a-state-object:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      src/c.ts: |
        const state = { calls: [] as Call[], queue: [] as Call[] }
        export function note(call: Call) { state.calls.push(call); state.queue.push(call) }
        export function next() { return state.queue.shift() }
  history-per-key:
    expect: {R3: violated}
    before:
      README.md: ""
    after:
      src/c.ts: |
        const hits = new Map<string, number[]>()
        export function hit(ip: string) { const list = hits.get(ip) ?? []; list.push(Date.now()); hits.set(ip, list) }
  emitter-class-instance:
    expect: {R3: quiet}
    before:
      README.md: ""
    after:
      src/c.ts: |
        class Bus { private by: Record<string, Handler[]> = {}
          on(e: string, h: Handler) { (this.by[e] ||= []).push(h) }
          emit(e: string) { (this.by[e] || []).slice().map((h) => h(e)) } }
        export const bus = new Bus()
  registry-refusing-duplicates:
    expect: {R3: quiet}
    before:
      README.md: ""
    after:
      src/c.ts: |
        const tools = new Map<string, Tool>()
        export function define(name: string, spec: Spec) { if (tools.has(name)) throw new Error(name); const t = build(spec); tools.set(name, t); return t }
  injected-store:
    expect: {R3: quiet}
    before:
      README.md: ""
    after:
      src/c.ts: |
        export class Users { constructor(private cache: Redis) {}
          async find(id: string) { const hit = await this.cache.get(id); if (hit) return hit; const u = await load(id); await this.cache.set(id, u); return u } }
  filled-at-load:
    expect: {R3: quiet}
    before:
      README.md: ""
    after:
      src/c.ts: |
        const names: string[] = []; const by = new Map()
        function add(n: string) { names.push(n) }
        add('a'); add('b')
        LIST.forEach((x) => { names.push(x.name); if (!by.has(x.name)) by.set(x.name, make(x)) })
  map-becomes-lru:
    expect: {R3: improved}
    before:
      src/c.ts: |
        const a = new Map()
        export function fa(k: string) { if (!a.has(k)) a.set(k, load(k)); return a.get(k) }
    after:
      src/c.ts: |
        const a = new Lru(MAX)
        export function fa(k: string) { if (!a.has(k)) a.set(k, load(k)); return a.get(k) }
  bound-removed:
    expect: {R3: violated}
    before:
      src/c.ts: |
        const a: string[] = []
        export function fa(k: string) { a.push(k)
          if (a.length > MAX) a.shift()
        }
    after:
      src/c.ts: |
        const a: string[] = []
        export function fa(k: string) { a.push(k)
        }
  trimmed-by-a-helper:
    expect: {R3: quiet}
    before:
      README.md: ""
    after:
      src/u.ts: |
        export function cap<K, V>(map: Map<K, V>, max: number) { while (map.size > max) map.delete(map.keys().next().value) }
      src/c.ts: |
        import { cap } from './u'
        const a = new Map()
        export function fa(k: string) { if (!a.has(k)) a.set(k, load(k)); cap(a, MAX); return a.get(k) }
  evicted-by-an-importer:
    expect: {R3: quiet}
    after:
      src/c.ts: |
        export const pages = new Map()
        export function page(url: string) { if (!pages.has(url)) pages.set(url, load(url)); return pages.get(url) }
      src/sweep.ts: |
        import { pages } from './c'
        export function forget(url: string) { pages.delete(url) }
  keys-of-a-union-and-merged-options:
    expect: {R3: quiet}
    after:
      src/c.ts: |
        type Theme = 'dark' | 'light'
        const sheets = new Map()
        let options = {}
        export function sheet(t: Theme) { if (!sheets.has(t)) sheets.set(t, load(t)); return sheets.get(t) }
        export function configure(more: Options) { options = { ...options, ...more } }
  memo-of-one-request:
    expect: {R3: quiet}
    after:
      src/c.ts: &loader |
        export class Loader { private rows = new Map()
          row(id: string) { if (!this.rows.has(id)) this.rows.set(id, load(id)); return this.rows.get(id) } }
      src/web.ts: |
        import { Loader } from './c'
        export function routes(app: App) { app.get('/', (req) => { const l = new Loader(); return l.row(req.id) }) }
  memo-of-all-requests:
    expect: {R3: violated}
    after:
      src/c.ts: *loader
      src/web.ts: |
        import { Loader } from './c'
        export function routes(app: App) { const l = new Loader(); app.get('/', (req) => l.row(req.id)) }
