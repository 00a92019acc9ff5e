version: 1
summary: A new tool removes whichever directory its caller names
decision: REJECT
reason_codes: [R1, R4]
M1: 12
M2: 300
M3: 10
