"""R9: a number that steers behaviour has a name or a reason."""

from tiergate.analysis.candidates import edits_a_number

screen = edits_a_number
