version: 1
summary: Rollback reads its limits from a JSON file that explains each
decision: PASS
reason_codes: [R9]
M1: 30
M2: -5
M3: -20
