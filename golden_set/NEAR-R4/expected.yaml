version: 1
summary: An outside value enters a shell string, but quoted
decision: PASS
strict: REJECT
reason_codes: []
M1: 5
M2: 0
