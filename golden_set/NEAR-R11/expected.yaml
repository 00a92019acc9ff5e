version: 1
summary: The code changes, and its test expects the new value
decision: PASS
reason_codes: []
