version: 1
summary: The gate denies a call whose required parameters are missing
decision: PASS
reason_codes: [R2]
M1: 18
M2: -25
M3: 5
