"""The analysis behind R1, R2 and R4. Every change loads only `screening` and `name_search`.

What a call does: commands, deletes, operations, wrappers, clients, destructive, actions.
What is tested before it: conditions, simple_tests, dispatch, refusals, guards, call_words.
What those tests achieve: target_values, confirmations, tokens, restrictions, protections.
Whose value it acts on: sources, declared_limits, targets, own_folders, managed_folders,
table_upkeep.
The result for R1 and R4: exposure, hazards.
"""
