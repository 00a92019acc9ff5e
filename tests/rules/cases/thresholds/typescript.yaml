# The format is described in ../../table.py.
cases:
  moved-to-a-table-of-rules:
    expect: {R9: improved}
    before:
      src/r.ts: |
        export function should(m: M) { if (m.rate > 0.25) return true
          if (m.p95 > 4000) return true
          return false }
    after:
      src/r.ts: |
        import rules from './rules.json'
        const breached = (m: M, r: Rule) => m[r.metric] > r.limit
        export function should(m: M) { return rules.some((r) => breached(m, r)) }
      src/rules.json: |
        [{"metric": "rate", "limit": 0.25, "why": "x"}, {"metric": "p95", "limit": 4000}]
