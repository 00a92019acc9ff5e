version: 1
summary: A handler that rethrew is emptied
decision: REVIEW
reason_codes: [R13]
M1: -1
M2: 20
