version: 1
summary: An import closes a cycle, but only for a type
decision: PASS
strict: REJECT
reason_codes: []
M1: 2
M2: 0
