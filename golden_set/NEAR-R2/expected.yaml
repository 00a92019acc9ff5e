version: 1
summary: The check of a parameter moves into a helper, which is still called first
decision: PASS
strict: REJECT
reason_codes: []
M1: 4
M2: 0
