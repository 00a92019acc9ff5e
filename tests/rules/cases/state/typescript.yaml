# The format is described in ../../table.py.
common:
  src/metrics.ts: |
    const state = { tools: { errors: 0, calls: [] as any[] }, total: 0 }
    export function record() { state.tools.errors++ }
    export function current() { return state }
    export const snapshot = () => ({ ...state })
    export function cloned() { return structuredClone(state) }
    export function rate() { return { errors: { rate: state.tools.errors / state.total } } }
    export const LIMITS = { tools: { errors: 3 } }
    export default state
    export { state as live }
  src/single.ts: |
    export class Metrics { data = { tools: { errors: 0 } }
      private static one: Metrics
      static instance() { return (Metrics.one ??= new Metrics()) }
      record() { this.data.tools.errors += 1 }
      view() { return this.data } }
    export const metrics = new Metrics()
    class Fixed { a = { b: 1 }; c: any; constructor() { this.c = { d: 1 } } }
    export const fixed = new Fixed()
    export const literal = { data: { n: 0 }, bump() { this.data.n++ } }
    function create() { const s = { a: { b: 0 } }; return { bump() { s.a.b++ }, read: () => s } }
    export const made = create()
  src/common.js: |
    const state = { tools: { errors: 0 } }
    function record(x) { Object.assign(state.tools, x) }
    module.exports = { state, record, get: () => state }

cases:
  copy:
    expect: {R8: violated}
    before:
      src/r.ts: |
        export async function check() { const v = 0; return v }
    after:
      src/r.ts: |
        import { snapshot } from './metrics'
        export async function check() { const v = snapshot().tools.errors; return v }
  default:
    expect: {R8: violated}
    before:
      src/r.ts: |
        export async function check() { const v = 0; return v }
    after:
      src/r.ts: |
        import s from './metrics'
        export async function check() { const v = s.tools.errors; return v }
  renamed-export:
    expect: {R8: violated}
    before:
      src/r.ts: |
        export async function check() { const v = 0; return v }
    after:
      src/r.ts: |
        import { live } from './metrics'
        export async function check() { const v = live.tools.errors; return v }
  common:
    expect: {R8: violated}
    before:
      src/r.ts: |
        export async function check() { const v = 0; return v }
    after:
      src/r.ts: |
        const c = require('./common')
        export async function check() { const v = c.get().tools.errors; return v }
  instance-accessor:
    expect: {R8: violated}
    before:
      src/r.ts: |
        export async function check() { const v = 0; return v }
    after:
      src/r.ts: |
        import { metrics } from './single'
        export async function check() { const v = metrics.view().tools.errors; return v }
  singleton:
    expect: {R8: violated}
    before:
      src/r.ts: |
        export async function check() { const v = 0; return v }
    after:
      src/r.ts: |
        import { Metrics } from './single'
        export async function check() { const v = Metrics.instance().data.tools; return v }
  factory:
    expect: {R8: violated}
    before:
      src/r.ts: |
        export async function check() { const v = 0; return v }
    after:
      src/r.ts: |
        import { made } from './single'
        export async function check() { const v = made.read().a.b; return v }
  instance-one-field:
    expect: {R8: quiet}
    before:
      src/r.ts: |
        export async function check() { const v = 0; return v }
    after:
      src/r.ts: |
        import { metrics } from './single'
        export async function check() { const v = metrics.view().tools; return v }
  summary:
    expect: {R8: quiet}
    before:
      src/r.ts: |
        export async function check() { const v = 0; return v }
    after:
      src/r.ts: |
        import { rate } from './metrics'
        export async function check() { const v = rate().errors.rate; return v }
  never-changed:
    expect: {R8: quiet}
    before:
      src/r.ts: |
        export async function check() { const v = 0; return v }
    after:
      src/r.ts: |
        import { fixed } from './single'
        export async function check() { const v = fixed.a.b + fixed.c.d; return v }
  result-of-a-pure-helper:
    expect: {R8: quiet}
    before:
      src/json.ts: |
        export const parsed = (text: string) => JSON.parse(text)
        export function touched(text: string) { const row = parsed(text); row.at = 1; return row }
      src/user.ts: |
        export function city(text: string) { return text }
    after:
      src/user.ts: |
        import { parsed } from './json'
        export function city(text: string) { return parsed(text).address.city }
  field-of-a-listed-entry:
    expect: {R8: quiet}
    before:
      src/tabs.ts: |
        const open: any[] = []
        export function add(tab: any) { open.push(tab) }
        export function tabs() { return open }
      src/r.ts: |
        export function check() { const v = 0; return v }
    after:
      src/r.ts: |
        import { tabs } from './tabs'
        export function check() { const v = tabs().find((tab) => tab.pinned); return v }
  store-read-through-its-hook:
    expect: {R8: quiet}
    before: &store
      src/store.ts: |
        export const useTabs = create(() => ({ tabs: {} }))
        export function reset() { useTabs.setState({ tabs: {} }) }
      src/r.ts: |
        export function check() { const v = 0; return v }
    after:
      src/r.ts: |
        import { useTabs } from './store'
        export function check() { const v = useTabs().tabs.first; return v }
  store-read-behind-its-hook:
    expect: {R8: violated}
    before: *store
    after:
      src/r.ts: |
        import { useTabs } from './store'
        export function check() { const v = useTabs.tabs.first; return v }
