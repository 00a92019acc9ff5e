version: 1
summary: A long agent step is split into a driver and five helpers
decision: PASS
reason_codes: [R7]
M1: 50
M2: -15
M3: -60
