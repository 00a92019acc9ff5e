version: 1
summary: Three new tests assert on the text of source files
decision: REJECT
reason_codes: [HS1, R10]
M1: 38
M2: 0
M3: 20
