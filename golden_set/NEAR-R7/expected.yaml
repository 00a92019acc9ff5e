version: 1
summary: A function passes 50 code lines with three concerns and logging, one concern short
decision: PASS
strict: REJECT
reason_codes: []
M1: 21
M2: 0
