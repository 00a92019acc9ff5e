version: 1
summary: A new cache that drops its oldest entry when it is full
decision: PASS
strict: REJECT
reason_codes: []
M1: 12
M2: 0
