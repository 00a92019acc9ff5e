version: 1
summary: The gate's tests call it, where they used to grep its source
decision: PASS
reason_codes: [R10]
M1: -26
M2: 0
M3: -30
