version: 1
summary: Two modules give up their own risk classifier for a shared one
decision: PASS
reason_codes: [R6]
M1: -32
M2: 0
M3: -20
