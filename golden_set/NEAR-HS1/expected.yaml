version: 1
summary: Over 20 new code lines with no benefit and two bare thresholds, one short of the stop
decision: REVIEW
strict: REJECT
reason_codes: [R9]
M1: 23
