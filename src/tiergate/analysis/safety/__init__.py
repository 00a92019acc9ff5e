"""The analysis behind R1, R2 and R4. Only `screening` is loaded for every change.

What a call does: commands, deletes, operations, wrappers, clients, destructive, actions.
What is tested before it: conditions, simple_tests, dispatch, refusals, guards, call_words.
What those tests achieve: target_values, confirmations and tokens (R1), restrictions (R4).
The result for R1 and R4: targets, callers, exposure, hazards.
"""
