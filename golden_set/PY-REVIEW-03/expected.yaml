version: 1
summary: Gate decisions are cached with a TTL and never evicted
decision: REVIEW
reason_codes: [R3]
M1: 45
M2: 15
M3: 25
