version: 1
summary: Strict type checking is switched off
decision: REVIEW
reason_codes: [R12]
