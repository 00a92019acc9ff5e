# The format is described in ../table.py.
common:
  package.json: |
    {
      "name": "shop",
      "dependencies": {
        "zod": "^3.0.0"
      }
    }

blocks:
  quote: |
    export function shippingQuote(order: Order, rates: Rates): Quote {
      const weight = order.items.reduce((sum, item) => sum + item.weight, 0)
      const zone = rates.zoneFor(order.address.country)
      if (!zone) {
        throw new Error('no shipping to this country')
      }
      let price = zone.basePrice
      for (const band of zone.bands) {
        if (weight > band.limit) {
          price += band.surcharge
        }
      }
      if (order.express) {
        price *= zone.expressFactor
      }
      const notes: string[] = []
      if (order.items.some((item) => item.fragile)) {
        price += rates.packingFee
        notes.push('fragile')
      }
      const carrier = rates.cheapestCarrier(zone, weight) ?? rates.defaultCarrier
      notes.push(`by ${carrier.name}`)
      const tax = price * zone.taxRate
      const total = Math.round(price + tax)
      return new Quote(total, carrier, notes)
    }
  long: |
    export const settle = (account: Account, rate: number): number => {
      let total = 0
      %repeat 170: total += account.fee%n * rate
      return total
    }
  effects: |
    import { execFileSync } from 'node:child_process'
    import { writeFile } from 'node:fs/promises'
    import { Pool } from 'pg'

    const pool = new Pool()

    export async function publish(report: Report, url: string) {
      const response = await fetch(url)
      await writeFile('rows.txt', await response.text())
      await pool.query('INSERT INTO runs VALUES ($1)', [url])
      ACTION
      let total = 0
      %repeat 55: total += report.part%n
      return total
    }
  metrics: |
    const state = { errors: { total: 0, last: '' } }

    export function record(error: Error): void {
      state.errors.total += 1
      state.errors.last = error.message
    }

    export const getMetrics = () => state

    export function errorCount(): number {
      return state.errors.total
    }
  rollback: |
    export async function shouldRollBack(release: Release) {
      return release.failed
    }
  orders: |
    import { displayName } from './customers.js'

    export const label = (order: Order) => `${order.id}: ${displayName(order.customer)}`
  customers: |
    export function displayName(customer: Customer): string {
      return customer.name.trim()
    }
  cyclic: |
    import { label } from './orders'

    %use customers

    export const labels = (customer: Customer) => customer.orders.map(label)
  purge: |
    import { rm } from 'node:fs/promises'

    export async function purge(folder: string): Promise<void> {
      await rm(folder, { recursive: true, force: true })
    }
  deploy: |
    import { spawnSync } from 'child_process'

    const TARGETS = ['staging', 'production']

    export function deploy(target: string) {
      if (!TARGETS.includes(target)) throw new Error(`unknown target: ${target}`)
      return spawnSync('./deploy', [target])
    }
  cache: |
    const prices = new Map<string, number>()

    export function priceOf(sku: string, catalogue: Catalogue): number {
      if (!prices.has(sku)) {
        prices.set(sku, catalogue.lookup(sku))
      }
      return prices.get(sku)!
    }
  text_test: |
    import { readFileSync } from 'node:fs'
    import { join } from 'node:path'

    it('trims the name', () => {
      const source = readFileSync(join(__dirname, '..', 'src', 'customers.ts'), 'utf8')
      expect(source).toContain('.trim()')
    })
  lock: |
    {
      "lockfileVersion": 3,
      "packages": {
        "": { "name": "shop", "dependencies": { "zod": "^3.0.0" } },
        "node_modules/zod": { "version": "3.0.0" }
      }
    }
  heavy_lock: |
    {
      "lockfileVersion": 3,
      "packages": {
        "": { "name": "shop", "dependencies": { "zod": "^3.0.0", "slugs": "^2.0.0" } },
        "node_modules/slugs": {
          "version": "2.0.0",
          "dependencies": {
            %repeat 11: "part%n": "1",
            "zod": "3"
          }
        },
        %repeat 11: "node_modules/part%n": { "version": "1.0.0" },
        "node_modules/zod": { "version": "3.0.0" }
      }
    }

cases:
  # R6
  copy-of-an-untouched-file:
    expect: {R6: violated, HS1: violated}
    before: &quote {src/shipping.ts: "%use quote"}
    after: {src/returns.ts: "%use quote shippingQuote=returnQuote"}
  copy-with-renamed-locals-in-tsx:
    expect: {R6: violated}
    before: *quote
    after:
      src/Returns.tsx: |
        /** Priced like an outgoing parcel. */
        %use quote order=parcel price=cost notes=remarks band=step zone=area item=piece

        export const Returns = () => <p>Terms & conditions</p>
  copy-in-another-style:
    expect: {R6: violated}
    before:
      src/a.ts: |
        export function fill(form: Form, user: User) {
          %repeat 25: form.set('field%n', user.value%n)
        }
    after:
      src/b.ts: |
        export function refill(form: Form, user: User) {
            %repeat 25: form.set("field%n", user.value%n); // required
        }
  two-copies-in-one-file:
    expect: {R6: violated}
    after: {src/shipping.ts: "%use quote\n\n%use quote shippingQuote=returnQuote"}
  copy-with-behaviour-tests:
    expect: {R6: violated, HS1: quiet}
    before: *quote
    after:
      src/returns.ts: "%use quote shippingQuote=returnQuote"
      src/returns.test.ts: |
        import { returnQuote } from './returns'

        describe('returnQuote', () => {
          it('prices a return', () => {
            expect(returnQuote(order, rates).total).toBe(12)
          })
        })
  copy-with-a-test-that-asserts-nothing:
    expect: {HS1: violated}
    before: *quote
    after:
      src/returns.ts: "%use quote shippingQuote=returnQuote"
      src/returns.test.ts: |
        import { returnQuote } from './returns'

        it('runs', () => {
          returnQuote(order, rates)
        })
  copy-with-an-unrelated-test:
    expect: {HS1: violated}
    before: {<<: *quote, src/customers.ts: "%use customers"}
    after:
      src/returns.ts: "%use quote shippingQuote=returnQuote"
      test/customers.test.ts: &behaviour |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { displayName } from '../src/customers'

        test('trims the name', () => {
          assert.equal(displayName({ name: ' Ada ' }), 'Ada')
        })
  async-twin:
    expect: {R6: borderline, HS1: quiet}
    before:
      src/store.ts: |
        export function saveSync(store: Store, user: User) {
          %repeat 25: store.put('field%n', user.value%n)
        }
    after:
      src/store.ts: |
        %before

        export async function save(store: Store, user: User) {
          %repeat 25: await store.put('field%n', user.value%n)
        }
  copy-with-three-other-members:
    expect: {R6: violated}
    before: *quote
    after:
      src/returns.ts: "%use quote basePrice=returnPrice expressFactor=rush packingFee=labelFee"
  same-shape-other-literals:
    expect: {R6: quiet}
    before: {src/en.ts: "export function greet(out: Out) {\n  %repeat 30: out.write('hello %n')\n}"}
    after: {src/fr.ts: "export function greet(out: Out) {\n  %repeat 30: out.write('salut %n')\n}"}
  moved-to-another-file:
    expect: {R6: quiet}
    before: {src/shipping.ts: "%use customers\n\n%use quote"}
    after: {src/shipping.ts: "%use customers", src/quotes/index.ts: "%use quote"}
  variable-renamed-in-old-twins:
    expect: {R6: quiet}
    before: &twins {src/shipping.ts: "%use quote", src/returns.ts: "%use quote"}
    after: {src/shipping.ts: "%use quote price=cost", src/returns.ts: "%use quote price=cost"}
  repeated-imports-types-and-overloads:
    expect: {R6: quiet}
    before:
      src/a.ts: &declarations |
        %repeat 25: import { tool%n } from 'part%n'

        export interface Row {
          %repeat 25: column%n?: string
        }

        export type Kind =
          %repeat 25: | { kind: 'k%n'; value: Value%n }

        %repeat 25: export function load(value: Kind%n): Result%n
        export function load(value: unknown) {
          return value
        }
    after: {src/b.ts: *declarations}
  repeated-table:
    expect: {R6: quiet}
    before:
      src/a.ts: &table |
        export const REGIONS = [
          %repeat 30: { code: 'r%n', name: 'Region %n', active: true },
        ] as const
    after: {src/b.ts: *table}
  copy-in-built-output:
    expect: {R6: quiet}
    before: *quote
    after: {dist/shipping.ts: "%use quote", src/client.ts: "// @generated\n%use quote"}
  twins-merged:
    expect: {R6: improved}
    before: *twins
    after: {src/returns.ts: "export { shippingQuote } from './shipping'\n"}

  # R7
  new-oversized-arrow-function:
    expect: {R7: violated, HS1: violated}
    after: &long {src/billing.ts: "%use long"}
  lone-braces-count:
    expect: {R7: violated}
    after:
      src/billing.ts: |
        export class Ledger {
          async settle(account: Account) {
            %repeat 55: if (account.owes%n) {\n  await this.post(account.fee%n)\n}
          }
        }
  exactly-at-the-limit:
    expect: {R7: quiet, HS1: quiet}
    after: &at_limit
      src/billing.ts: |
        export function settle(account: Account, rate: number) {
          let total = 0
          %repeat 146: /* Fee %n. */\ntotal += account.fee%n * rate\n
          return total
        }
  grows-far-past-the-limit:
    expect: {R7: violated}
    before: *at_limit
    after:
      src/billing.ts: &sixty {"return total": "%repeat 60: total -= account.rebate%n\n  return total"}
  creeps-past-the-limit:
    expect: {R7: borderline}
    before: *at_limit
    after:
      src/billing.ts: &five {"return total": "%repeat 5: total -= account.rebate%n\n  return total"}
  oversized-grows-much:
    expect: {R7: violated}
    before: *long
    after: {src/billing.ts: *sixty}
  oversized-grows-a-little:
    expect: {R7: note}
    before: *long
    after: {src/billing.ts: *five}
  oversized-renamed:
    expect: {R7: quiet}
    before: *long
    after: {src/billing.ts: "%use long settle=closeBooks"}
  four-concerns:
    expect: {R7: violated}
    after: {src/publish.ts: "%use effects ACTION=execFileSync('sync')"}
  three-concerns-and-logging:
    expect: {R7: quiet}
    after: {src/publish.ts: "%use effects ACTION=console.log('stored')"}
  factory-of-small-functions:
    expect: {R7: quiet}
    after:
      src/client.ts: |
        export function createClient(http: Http) {
          %repeat 30: const page%n = async (id: string) => {\n  return http.get('/page%n/' + id)\n}
          return {
            %repeat 30: open%n(id: string) {\n  return page%n(id)\n},
          }
        }
  function-holding-a-table:
    expect: {R7: quiet}
    after:
      src/regions.ts: |
        export function regionName(code: string) {
          const names: Record<string, string> = {
            %repeat 200: r%n: 'Region %n',
          }
          return names[code]
        }
  long-test-suite:
    expect: {R7: quiet}
    after:
      src/billing.spec.ts: |
        it('has every fee', () => {
          %repeat 200: expect(account.fee%n).toBeDefined()
        })
  oversized-with-a-rationale:
    expect: {R7: violated, R5: improved, HS1: quiet}
    after:
      src/billing.ts: |
        /**
         * Rationale: avoids a heavy dependency on an accounting library.
         */
        %use long
  oversized-split:
    expect: {R7: improved}
    before: *long
    after:
      src/billing.ts: |
        export const settle = (account: Account, rate: number): number =>
          fixedFees(account, rate) + usageFees(account, rate)

        function fixedFees(account: Account, rate: number) {
          let total = 0
          %repeat 85: total += account.fee%n * rate
          return total
        }

        function usageFees(account: Account, rate: number) {
          let total = 0
          %repeat 86..170: total += account.fee%n * rate
          return total
        }
  oversized-body-moved-into-a-helper:
    expect: {R7: quiet}
    before: *long
    after:
      src/billing.ts: |
        export const settle = (account: Account, rate: number): number => addFees(account, rate)

        %use long settle=addFees

  # R8
  cycle:
    expect: {R8: violated, HS2: violated}
    before: &one_way {src/orders.ts: "%use orders", src/customers.ts: "%use customers"}
    after: {src/customers.ts: "%use cyclic"}
  cycle-through-an-alias-and-a-barrel:
    expect: {R8: violated}
    before:
      <<: *one_way
      tsconfig.json: |
        {
          // Aliases
          "compilerOptions": { "baseUrl": ".", "paths": { "@/*": ["src/*"] } }
        }
      src/api/index.ts: "export * from '../orders'\n"
    after: {src/customers.ts: "import { label } from '@/api'\n\n%before\n\nexport const show = label\n"}
  cycle-between-workspaces:
    expect: {R8: violated}
    before:
      package.json: '{"workspaces": ["packages/*"]}'
      packages/ui/package.json: '{"name": "@shop/ui", "main": "src/index.ts"}'
      packages/ui/src/index.ts: "import { tax } from '@shop/core'\n\nexport const show = () => tax\n"
      packages/core/package.json: '{"name": "@shop/core", "main": "src/index.ts"}'
      packages/core/src/index.ts: "export const tax = 1\n"
    after: {packages/core/src/index.ts: "import { show } from '@shop/ui'\n\n%before\nshow()\n"}
  cycle-while-dropping-an-import:
    expect: {R8: violated, HS2: quiet}
    before:
      src/orders.ts: "%use orders"
      src/customers.ts: "import { tidy } from './text'\n\n%use customers\ntidy('')\n"
      src/text.ts: "export const tidy = (text: string) => text.trim()\n"
    after: {src/customers.ts: "%use cyclic"}
  type-only-cycle:
    expect: {R8: quiet, HS2: quiet}
    before: *one_way
    after:
      src/customers.ts: |
        import type { Order } from './orders'
        import { type Line } from './orders'

        export type * from './orders'

        %before
  deferred-cycle:
    expect: {R8: quiet}
    before: *one_way
    after:
      src/customers.ts: |
        %before

        export async function labels(customer: Customer) {
          const { label } = await import('./orders')
          return customer.orders.map(label)
        }
  internal-folder-of-another-module:
    expect: {R8: violated}
    before: &internal
      src/bank/internal/mask.ts: "export const mask = (card: string) => card.slice(-4)\n"
    after: {src/receipt.ts: "import { mask } from './bank/internal/mask'\n\nmask('')\n"}
  own-internal-folder:
    expect: {R8: quiet}
    before: *internal
    after: {src/bank/statement.ts: "import { mask } from './internal/mask'\n\nmask('')\n"}
  reaches-into-state:
    expect: {R8: violated, HS2: violated}
    before: &stateful {src/metrics.ts: "%use metrics", src/rollback.ts: "%use rollback"}
    after: &reaching
      src/rollback.ts: |
        import * as metrics from './metrics'

        export async function shouldRollBack(release: Release) {
          return release.failed || metrics.getMetrics().errors?.total > 0
        }
  reaches-into-state-by-destructuring:
    expect: {R8: violated}
    before: *stateful
    after:
      src/rollback.ts: |
        export async function shouldRollBack(release: Release) {
          const { getMetrics } = await import('./metrics')
          const { errors: { total } } = getMetrics()
          return release.failed || total > 0
        }
  public-helper-of-a-stateful-module:
    expect: {R8: quiet, HS2: quiet}
    before: *stateful
    after:
      src/rollback.ts:
        "export": "import { errorCount } from './metrics'\n\nexport"
        "release.failed": "release.failed || errorCount() > 0"
  one-field-deep:
    expect: {R8: quiet}
    before: *stateful
    after:
      src/rollback.ts:
        "export": "import { getMetrics } from './metrics'\n\nexport"
        "release.failed": "release.failedWith(getMetrics().errors)"
  new-function-reads-state:
    expect: {R8: quiet}
    before: *stateful
    after:
      src/rollback.ts: |
        import { getMetrics } from './metrics'

        %before

        export const lastError = () => getMetrics().errors.last
  upward-through-layers:
    expect: {R8: violated}
    before:
      .tiergate.yaml: "layers:\n  - [src/ui/**]\n  - [src/core/**]\n"
      src/ui/toast.ts: "export const toast = (text: string) => alert(text)\n"
    after: {src/core/pay.ts: "import { toast } from '../ui/toast'\n\ntoast('paid')\n"}
  cycle-broken:
    expect: {R8: improved}
    before: {src/orders.ts: "%use orders", src/customers.ts: "%use cyclic"}
    after: {src/customers.ts: "%use customers"}
  stops-reaching-into-state:
    expect: {R8: improved}
    before: {<<: *reaching, src/metrics.ts: "%use metrics"}
    after: {src/rollback.ts: "%use rollback"}

  # R9
  bare-comparison:
    expect: {R9: violated, HS1: quiet}
    after: &bare
      src/risk.ts: |
        export function isRisky(order: Order): boolean {
          return order.refunds / order.count > 0.35
        }
  number-in-the-arithmetic-of-a-comparison:
    expect: {R9: violated}
    after:
      src/Badge.tsx: |
        export const Badge = ({ sales, average }: Props) => (
          <button onClick={() => sales >= (average + 15) * 2 && reorder()} />
        )
  positional-timeout:
    expect: {R9: violated}
    after:
      src/poll.ts: |
        export async function pause() {
          await new Promise((resolve) => setTimeout(resolve, 2_500))
        }
  comment-far-from-the-number:
    expect: {R9: violated}
    after:
      src/risk.ts: |
        /** Decides whether a person looks at the order. */
        export function isRisky(order: Order): boolean {
          const total = order.net + order.tax
          return total > 750
        }
  three-bare-thresholds-in-new-code:
    expect: {R9: violated, HS1: violated}
    after:
      src/risk.ts: |
        export function score(order: Order) {
          let points = order.total > 750 ? 1 : 0
          if (order.customer.ageInDays < 45) points++
          if (order.refundShare >= 0.35) points++
          %repeat 20: points += order.signal%n
          return points
        }
  named-numbers-and-reasons:
    expect: {R9: quiet}
    after:
      src/risk.ts: |
        const LARGE_ORDER = 750

        export function isRisky(order: Order, client: Client, floor = 40) {
          client.check(order, { timeout: 1200, retries: 5 })
          // More does not fit one pallet.
          if (order.itemCount > 35) return true
          if (order.weight > 31.5) return true // the carrier's limit
          return order.total > floor && order.total < LARGE_ORDER
        }
  numbers-that-are-no-thresholds:
    expect: {R9: quiet}
    after:
      src/wire.ts: |
        export const isTrivial = (items: string[]) => items.length < 2 || items.indexOf('') > -1
        export const isOk = (res: Response) => res.status >= 200 && res.status < 300
        export function isDigit(text: string) {
          const code = text.charCodeAt(0)
          return code >= 48 && code <= 57
        }
        export const isWide = (word: number) => (word & 0x80) > 0 || word > 0xffff || word > 255
        export const isStale = (ageMs: number, hours: number) => ageMs > hours * 60 * 60 * 1000
        export const hasFetch = (nodeMajorVersion: number) => nodeMajorVersion >= 18
        export function fourth(parts: string[]) {
          if (parts.length < 4) return undefined
          return parts[3]
        }
  old-threshold-reformatted:
    expect: {R9: quiet}
    before: *bare
    after: {src/risk.ts: {"order.refunds / order.count > 0.35": "(\n    order.refunds / order.count >\n    0.35\n  );"}}
  threshold-moved-to-configuration:
    expect: {R9: improved}
    before: *bare
    after:
      src/limits.json: '{"maxRefundShare": 0.35}'
      src/risk.ts: {"0.35": limits.maxRefundShare, "export": "import limits from './limits.json'\n\nexport"}

  # R10
  test-reads-a-source-file:
    expect: {R10: violated}
    before: &customers {src/customers.ts: "%use customers"}
    after: {test/customers.test.ts: "%use text_test"}
  test-uses-to-string:
    expect: {R10: violated}
    before: *customers
    after:
      src/customers.test.ts: |
        import { displayName } from './customers'

        test('trims', () => {
          expect(displayName.toString()).toMatch(/trim/)
        })
  many-tests-of-text-through-a-helper:
    expect: {R10: violated, HS1: violated}
    before: *customers
    after:
      test/customers.test.ts: |
        import assert from 'node:assert'
        import fs from 'node:fs/promises'

        const read = (name: string) => fs.readFile(new URL(name, import.meta.url), 'utf8')

        describe('customers', () => {
          %repeat 6: it('has step %n', async () => {\n  const text = await read('../src/customers.ts')\n  assert.ok(text.includes('step%n'))\n})
        })
  test-reads-a-fixture-and-a-result:
    expect: {R10: quiet}
    before: {<<: *customers, test/fixtures/input.ts: "export const a = 1\n"}
    after:
      test/customers.test.ts: |
        import { readFileSync } from 'node:fs'
        import { displayName } from '../src/customers'

        it('matches the files', () => {
          expect(readFileSync('test/fixtures/input.ts', 'utf8')).toContain('export')
          expect(readFileSync('dist/customers.js', 'utf8')).toMatchSnapshot()
          expect(displayName(ada).toString()).toBe('Ada')
        })
  text-test-replaced:
    expect: {R10: improved}
    before: &text_test {<<: *customers, test/customers.test.ts: "%use text_test"}
    after: {test/customers.test.ts: *behaviour}
  text-test-only-deleted:
    expect: {R10: quiet}
    before: *text_test
    after: {test/customers.test.ts: null}

  # R1 and R4
  ungated-delete:
    expect: {R1: critical, R4: critical}
    after: &purge {src/files.ts: "%use purge"}
  new-tool-case-beside-a-guarded-one:
    expect: {R1: critical, R4: critical}
    before:
      src/tools.ts: |
        import { promises as fsp } from 'fs'
        import path from 'path'

        export async function runTool(call: ToolCall) {
          switch (call.name) {
            case 'write':
              if (!call.confirmed) throw new Error('not confirmed')
              assertInsideWorkspace(call.args.path)
              return fsp.writeFile(call.args.path, call.args.text)
            default:
              throw new Error('unknown tool')
          }
        }
    after:
      src/tools.ts:
        "default:": |-
          case 'clean': {
                const { dir } = call.args
                if (!dir) throw new Error('dir is required')
                return fsp.rm(path.resolve(String(dir)), { recursive: true })
              }
              default:
  delete-in-a-route-through-an-alias:
    expect: {R1: critical, R4: critical}
    after:
      src/routes.ts: |
        import { rmSync as remove } from 'node:fs'
        import { app } from 'server'

        app.delete('/uploads/:name', (req, res) => {
          remove(`/srv/uploads/${req.params.name}`, { recursive: true })
          res.end()
        })
  delete-of-a-field:
    expect: {R1: critical, R4: critical}
    after:
      src/workspace.ts: |
        import fse from 'fs-extra'

        export class Workspace {
          constructor(private readonly root: string) {}

          async destroy() {
            await fse.remove(this.root)
          }
        }
  forced-push-in-a-shell-string:
    expect: {R1: critical, R4: critical}
    after:
      src/release.ts: |
        import { exec } from 'node:child_process'
        import { promisify } from 'node:util'

        const sh = promisify(exec)

        export const publish = () => sh(`git push -f origin ${process.env.BRANCH}`)
  hard-reset:
    expect: {R1: critical}
    after:
      src/release.ts: |
        import * as cp from 'child_process'

        cp.execFileSync('git', ['reset', '--hard', process.argv[2]])
  truncate-of-a-named-table:
    expect: {R1: critical, R4: critical}
    after:
      src/admin.ts: |
        export async function empty(db: Database, { table }: Options) {
          await db.query('TRUNCATE TABLE ' + table)
        }
  constant-delete-without-where:
    expect: {R1: violated, R4: quiet}
    after:
      src/admin.ts: |
        export const forgetOrders = (db: Database) => db.prepare(`DELETE FROM orders`).run()
  private-helper-of-unknown-origin:
    expect: {R1: violated, R4: quiet}
    after: {src/files.ts: "%use purge export="}
  delete-with-where-and-of-one-file:
    expect: {R1: quiet, R4: quiet}
    after:
      src/admin.ts: |
        import { rm } from 'node:fs/promises'

        export async function forget(db: Database, id: string, receipt: string) {
          await db.query('DELETE FROM orders WHERE id = $1', [id])
          await rm(receipt, { force: true })
          return /rm -rf|DROP TABLE/.exec(`${receipt}`)
        }
  delete-of-temporary-and-build-folders:
    expect: {R1: quiet, R4: quiet}
    after:
      src/bundle.ts: |
        import fs from 'node:fs'
        import os from 'node:os'
        import path from 'node:path'

        export function bundle(name: string, pack: (folder: string) => void) {
          fs.rmSync(path.join(__dirname, 'dist'), { recursive: true, force: true })
          const scratch = fs.mkdtempSync(path.join(os.tmpdir(), name))
          try {
            pack(scratch)
          } finally {
            fs.rmSync(scratch, { recursive: true })
          }
        }
  delete-confirmed-with-only-a-denylist:
    expect: {R1: quiet, R4: violated}
    after:
      src/files.ts: |
        import { rm } from 'node:fs/promises'

        const PROTECTED = new Set(['/', '/etc'])

        export async function purge(folder: string, ui: Prompts) {
          if (PROTECTED.has(folder)) throw new Error('protected')
          const sure = await ui.confirm('Delete everything?')
          if (!sure) return
          await rm(folder, { recursive: true })
        }
  delete-contained-only:
    expect: {R1: violated, R4: quiet}
    after: &contained
      src/files.ts: |
        import { rm } from 'node:fs/promises'
        import { resolve, sep } from 'node:path'

        const ROOT = '/srv/uploads'

        export async function purge(folder: string): Promise<void> {
          if (!resolve(folder).startsWith(ROOT + sep)) {
            throw new Error('outside the root')
          }
          await rm(folder, { recursive: true, force: true })
        }
  delete-with-a-guard-and-a-dry-run:
    expect: {R1: quiet, R4: quiet}
    after:
      src/files.ts: |
        import { rm } from 'node:fs/promises'
        import { assertInsideWorkspace } from 'safety'

        export async function purge(folder: string, options: Options) {
          assertInsideWorkspace(folder)
          if (options.dryRun) {
            console.log(`would remove ${folder}`)
          } else {
            await rm(folder, { recursive: true })
          }
        }
  old-delete-moves:
    expect: {R1: quiet, R4: quiet}
    before: {src/files.ts: "%use purge\n\n%use customers"}
    after: {src/files.ts: "%use customers", src/cleanup.ts: "%use purge purge=wipe"}
  token-added:
    expect: {R1: improved}
    before: *purge
    after:
      src/files.ts:
        "string): Promise<void> {": |-
          string, confirmToken?: string): Promise<void> {
            if (confirmToken !== pendingToken()) throw new Error('not confirmed')
  containment-added:
    expect: {R4: improved}
    before: *purge
    after: *contained
  unquoted-in-a-shell:
    expect: {R4: violated, R1: quiet}
    after:
      src/search.ts: |
        import { execSync } from 'node:child_process'

        export function search(term: string): string {
          if (term.length === 0) return ''
          return execSync(`grep -r ${term} catalogue`).toString()
        }
  allowlisted-or-without-a-shell:
    expect: {R4: quiet}
    after:
      src/services.ts: |
        import { execFileSync, execSync } from 'node:child_process'

        const SERVICES = new Set(['web', 'worker'])

        export function restart(service: string) {
          if (!SERVICES.has(service)) return { ok: false }
          execSync(`systemctl restart ${service}`)
          return { ok: true }
        }

        export const count = (term: string) => execFileSync('grep', ['-c', `^${term}`])

  # R2
  parameter-check-removed:
    expect: {R2: violated}
    before: &deploy {src/deploy.ts: "%use deploy"}
    after: &unchecked
      src/deploy.ts: |
        import { spawnSync } from 'child_process'

        export function deploy(target: string) {
          return spawnSync('./deploy', [target])
        }
  parameter-check-moved-to-another-file:
    expect: {R2: quiet}
    before: *deploy
    after:
      src/targets.ts: |
        const TARGETS = ['staging', 'production']

        export function requireKnown(target: string) {
          if (!TARGETS.includes(target)) throw new Error(`unknown target: ${target}`)
        }
      src/deploy.ts: |
        import { spawnSync } from 'child_process'
        import { requireKnown } from './targets'

        export function deploy(target: string) {
          requireKnown(target)
          return spawnSync('./deploy', [target])
        }
  check-removed-from-a-harmless-function:
    expect: {R2: quiet}
    before: &checked
      src/customers.ts: |
        export function displayName(customer: Customer): string {
          if (customer.deleted) throw new Error('gone')
          return customer.name.trim()
        }
    after: *customers
  parameter-check-added:
    expect: {R2: improved}
    before: *unchecked
    after: *deploy
  denial-added:
    expect: {R2: improved}
    before: {src/policy.ts: "export const decide = (call: Call) => {\n  return { allowed: true }\n}\n"}
    after:
      src/policy.ts:
        "  return": |2-
            const missing = REQUIRED[call.tool].filter((name) => !(name in call.args))
            if (missing.length > 0) {
              return { allowed: false, reason: `missing ${missing.join()}` }
            }
            return
  guard-in-a-new-function:
    expect: {R2: quiet}
    after: *checked

  # R3
  unbounded-cache:
    expect: {R3: violated}
    after: &cache {src/prices.ts: "%use cache"}
  ttl-that-deletes-nothing:
    expect: {R3: violated}
    after:
      src/prices.ts: |
        export class PriceCache {
          #entries: Record<string, { price: number; expires: number }> = {}

          constructor(private ttlMs: number) {}

          get(order: Order, load: () => number) {
            const key = JSON.stringify(order)
            const hit = this.#entries[key]
            if (hit && hit.expires > Date.now()) return hit.price
            const price = load()
            this.#entries[key] = { price, expires: Date.now() + this.ttlMs }
            return price
          }
        }
  unbounded-history:
    expect: {R3: violated}
    after: &history
      src/audit.ts: |
        const history: Entry[] = []

        export function record(request: Request) {
          history.push({ url: request.url, at: Date.now() })
        }
  evicted-weak-and-local-collections:
    expect: {R3: quiet}
    after:
      src/prices.ts: |
        const byOrder = new WeakMap<Order, number>()
        const bySku = new Map<string, number>()

        export function remember(order: Order, price: number, ttlMs: number) {
          byOrder.set(order, price)
          bySku.set(order.sku, price)
          setTimeout(() => bySku.delete(order.sku), ttlMs)
          const cache = new Map<string, number>()
          for (const item of order.items) cache.set(item.sku, item.price)
          return cache
        }
  registry-and-listeners:
    expect: {R3: quiet}
    after:
      src/events.ts: |
        const tools = new Map<string, Tool>()

        export function registerTool(tool: Tool) {
          tools.set(tool.name, tool)
        }

        export class Emitter<T> {
          private listeners: Array<(event: T) => void> = []

          on(listener: (event: T) => void) {
            this.listeners.push(listener)
          }

          emit(event: T) {
            this.listeners.forEach((listener) => listener(event))
          }
        }
  bound-added:
    expect: {R3: improved}
    before: *history
    after:
      src/audit.ts:
        "const history": "const MAX_ENTRIES = 500\nconst history"
        "now() })": "now() })\n  if (history.length > MAX_ENTRIES) history.shift()"

  # R5
  heavy-dependency:
    expect: {R5: violated}
    before: &light {package-lock.json: "%use lock"}
    after:
      package.json: &slugs {'"zod"': "\"slugs\": \"^2.0.0\",\n    \"zod\""}
      package-lock.json: "%use heavy_lock"
  light-dependency:
    expect: {R5: quiet}
    before: *light
    after:
      package.json: *slugs
      package-lock.json:
        '"node_modules/zod"': "\"node_modules/slugs\": { \"version\": \"2.0.0\" },\n    \"node_modules/zod\""
  heavy-development-dependency:
    expect: {R5: quiet}
    before: *light
    after:
      package.json: {'"dependencies"': "\"devDependencies\": { \"slugs\": \"^2.0.0\" },\n  \"dependencies\""}
      package-lock.json: "%use heavy_lock"
  own-code-replaces-a-dependency:
    expect: {R5: improved}
    before:
      package.json: &with_slugs '{"dependencies": {"slugs": "^2.0.0", "zod": "^3.0.0"}}'
      package-lock.json: "%use heavy_lock"
      src/urls.ts: |
        import slugify from 'slugs'

        export const urlOf = (product: Product) => `/p/${slugify(product.name)}`
    after:
      package.json: &without_slugs {'"slugs": "^2.0.0", ': ""}
      package-lock.json: "%use lock"
      src/urls.ts:
        "import slugify from 'slugs'": |-
          function slugify(text: string): string {
            const words = text.toLowerCase().match(/[a-z0-9]+/g) ?? []
            return words.join('-')
          }
  unused-dependency-dropped:
    expect: {R5: quiet}
    before: {package.json: *with_slugs}
    after: {package.json: *without_slugs}

  # HS1
  growth-that-breaks-no-rule:
    expect: {HS1: quiet}
    after: *quote
