version: 1
summary: A new test reads a fixture and asserts on text that the code produced
decision: PASS
reason_codes: []
M1: 9
M2: 0
