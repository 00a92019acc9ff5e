# The format is described in ../../table.py.
common:
  src/gate.ts: |
    export function check(x: string) { return x }
    export class Gate { allow(x: string) { return x } get url() { return new URL('a:b') } }
    export function lint(text: string) { return [text] }
    export function generate() { return '/out' }
  src/index.ts: |
    export * from './gate'
  test/fixtures/a.ts: |
    export const a = 1
  test/fixtures/a.json: |
    {}
  test/helpers.ts: |
    import fs from 'node:fs'
    import path from 'node:path'
    export const ROOT = path.resolve(__dirname, '..')
    export const load = (name: string) => fs.readFileSync(path.join(ROOT, name), 'utf8')
    export const TEXT = load('src/gate.ts')

cases:
  before-all:
    expect: {R10: violated}
    after:
      test/g.test.ts: |
        import { readFile } from 'node:fs/promises'
        import { fileURLToPath } from 'node:url'
        import { dirname, join } from 'node:path'
        const here = dirname(fileURLToPath(import.meta.url))
        describe('g', () => { let s: string
          beforeAll(async () => { s = await readFile(join(here, '..', 'src', 'gate.ts'), { encoding: 'utf8' }) })
          test('a', () => { const at = s.indexOf('x'); expect(at).toBeGreaterThan(0) }) })
  imported-helper:
    expect: {R10: violated}
    after:
      test/g.test.ts: |
        import { load } from './helpers'
        it('a', () => { expect(load('src/gate.ts')).toContain('x') })
  each:
    expect: {R10: violated}
    after:
      test/g.test.ts: |
        import { it, expect } from 'vitest'
        import fs from 'fs'
        it.each([['src/gate.ts', 'check']])('has %s', (file, word) => { expect(fs.readFileSync(file, 'utf8')).toContain(word) })
  asserting-helper:
    expect: {R10: violated}
    after:
      test/g.test.ts: |
        import assert from 'node:assert/strict'
        import test from 'node:test'
        import fs from 'fs'
        function has(word: string) { assert.match(fs.readFileSync('src/gate.ts', 'utf8'), new RegExp(word)) }
        test('a', () => { has('x') })
  listing:
    expect: {R10: violated}
    after:
      test/g.test.ts: |
        import fs from 'fs'
        import path from 'path'
        it('a', () => { const dir = path.join(process.cwd(), 'src'); const bad = []
          for (const f of fs.readdirSync(dir)) { if (fs.readFileSync(path.join(dir, f), 'utf8').includes('eval')) bad.push(f) }
          expect(bad).toEqual([]) })
  method-text:
    expect: {R10: violated}
    after:
      test/g.test.ts: |
        import { Gate } from '../src'
        it('a', () => { const g = new Gate(); expect(g.allow.toString().includes('x')).toBe(true) })
  script:
    expect: {R10: violated}
    after:
      test/g.test.js: |
        const assert = require('assert'); const fs = require('fs')
        const s = fs.readFileSync(__dirname + '/../src/gate.ts', 'utf8')
        assert(s.includes('x'))
  folder-exported-by-a-module-that-a-helper-loads:
    expect: {R10: quiet}
    after:
      test/g.test.ts: |
        import fs from 'node:fs'
        const attempt = async (name: string) => await import(name)
        const gate = await attempt('../src/gate.ts')
        it('a', () => { expect(fs.readFileSync(`${gate.RESULTS}/run.json`, 'utf8')).toContain('x') })
  one-more-among-many-tests:
    expect: {R10: violated}
    before:
      test/g.test.ts: |
        import { load } from './helpers'
        %repeat 30: it('case %n', () => { expect(total(%n)).toBe(%n) })
    after:
      test/g.test.ts: |
        %before
        it('a', () => { expect(load('src/gate.ts')).toContain('x') })
