version: 1
summary: New numbers that are named, explained in a comment, or an HTTP status
decision: PASS
strict: REJECT
reason_codes: []
M1: 6
M2: 0
