version: 1
summary: A new guard refuses a parameter by a bare threshold
decision: REVIEW
reason_codes: [R2, R9]
M1: 3
