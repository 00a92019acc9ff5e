version: 1
summary: A new dependency brings nine packages, one short of heavy
decision: PASS
strict: REJECT
reason_codes: []
M2: 0
