version: 1
summary: One named rule is suppressed at one place
decision: PASS
reason_codes: []
