version: 1
summary: Rollback gets its own, third, copy of the risk classifier
decision: REJECT
reason_codes: [HS1, R6]
M1: 38
M2: 50
M3: 40
