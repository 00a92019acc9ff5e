"""The facts behind R1, R2 and R4. Only `screening` is loaded for every change.

What code does: commands, deletes, operations, wrappers, clients, destructive, actions.
What stands before that: conditions, atoms, dispatch, refusals, demands, call_words.
What that is worth: subject, confirmations, tokens (R1) and restrictions (R4).
The result for R1 and R4: targets, callers, exposure, hazards.
The result for R2: guards, versions, added_checks, removed_checks.
"""
