version: 1
summary: The gate's four helpers are pasted into each of their call sites
decision: REJECT
reason_codes: [HS1, R7]
M1: 200
M2: 60
M3: 200
