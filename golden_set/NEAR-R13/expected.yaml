version: 1
summary: A handler stops rethrowing, but reports the error
decision: PASS
reason_codes: []
M1: 0
M2: 0
