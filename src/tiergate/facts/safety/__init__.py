"""The facts behind R1, R2 and R4.

What the code does: commands, deletes, operations, destructive, actions.
What stands before that: conditions, dispatch, refusals, demands, confirmations, restrictions.
What follows for a change: targets, exposure, hazards (R1, R4) and guards (R2).
"""
