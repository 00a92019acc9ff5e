version: 1
summary: A recursive delete of a temporary folder that the function made itself
decision: PASS
strict: REJECT
reason_codes: []
M1: 4
M2: 0
