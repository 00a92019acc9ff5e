"""The facts behind R1, R2 and R4. Only `screening` is loaded for every change.

What code does: commands, deletes, operations, wrappers, clients, destructive, actions.
What stands before that: conditions, dispatch, refusals, demands, confirmations, restrictions.
For R1 and R4: targets, exposure, hazards.
For R2: guards, versions, added_checks, removed_checks.
"""
