version: 1
summary: A copy of exactly 20 code lines, one short of the rule
decision: PASS
strict: REJECT
reason_codes: []
M1: 22
M2: 0
