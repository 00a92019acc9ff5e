"""The backward data flow, which says where a value comes from.

`steps` takes one step back: from a name to its assignments, from a call into its helper, and from
a parameter to its argument. Two questions repeat those steps. `parts` lists all the code that goes
into a value, and `origins` finds where it starts: outside the program, in a constant, and so on.
`library` says what the calls that cannot be read do with their arguments, and `callers` finds
the calls of a function in the whole repository.
"""
