version: 1
summary: Rollback reads deep into the live state of the metrics module
decision: REJECT
reason_codes: [HS2, R8]
M1: 12
M2: 40
M3: 50
