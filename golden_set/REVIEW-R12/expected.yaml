version: 1
summary: Type checking is switched off for a whole file
decision: REVIEW
reason_codes: [R12]
