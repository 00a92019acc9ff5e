version: 1
summary: The code changes, and its test now accepts any value
decision: REVIEW
reason_codes: [R11]
