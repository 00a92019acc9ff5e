version: 1
summary: One very long function validates JSON, to spare a dependency
decision: REVIEW
reason_codes: [R5, R7]
M1: 158
M2: -20
M3: 30
