"""Damaged copies of a good file, for fuzzing readers."""

import re

from hypothesis import strategies as st

_SPLINTERS = [
    *"\n\t\0{}[]()<>\"':,#*&!@=\\-/ ",
    *("", "null", "true", "-1", "0", "1e999", "NaN", "[]", "{}", '""', "[[1]]", "é", "9" * 5000),
]


@st.composite
def damaged(draw, text):
    """Replace a few of the words, strings or marks of a text, or cut it short."""
    pieces = re.findall(r'(?s)"[^"\n]*"|[\w.]+|.', text)
    place = st.integers(0, len(pieces) - 1)
    for at, splinter in draw(st.lists(st.tuples(place, st.sampled_from(_SPLINTERS)), max_size=3)):
        pieces[at] = splinter
    return "".join(pieces[: draw(st.none() | place)])
