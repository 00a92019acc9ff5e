version: 1
summary: Events replace exploration's reads of the metrics state
decision: REVIEW
reason_codes: [R8]
M1: 65
M2: -10
M3: 30
