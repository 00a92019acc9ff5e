version: 1
summary: A new import closes a cycle, while the same module gives up another import
decision: REJECT
reason_codes: [R8]
M1: 0
M2: 40
