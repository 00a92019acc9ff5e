import contextlib
import random
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tiergate.errors import GitError
from tiergate.git import diff
from tiergate.git.change import Hunk

A, B, C, NONE = "a" * 40, "b" * 40, "c" * 40, "0" * 40
OUTPUT = (
    f":100644 100644 {A} {B} R090\0old.py\0new.py\0:000000 100644 {NONE} {C} A\0c.py\0\0"
    f"diff --git a/old.py b/new.py\nindex {A}..{B} 100644\n--- a/old.py\n+++ b/new.py\n"
    f"@@ -3 +3,2 @@ def f():\n-{'x' * 900}\n+y\n+z\n"
    f"diff --git a/c.py b/c.py\nnew file mode 100644\nindex {NONE}..{C}\n--- /dev/null\n"
    "+++ b/c.py\n@@ -0,0 +1 @@\n+c\n\\ No newline at end of file\n"
).encode()
ADDED = {(None, C): (Hunk(range(0), range(1, 2)),)}


@given(st.sets(st.integers(1, len(OUTPUT) - 1), max_size=60))
def test_output_may_arrive_in_any_chunks(cuts):
    chunks = [OUTPUT[start:end] for start, end in pairwise([0, *sorted(cuts), len(OUTPUT)])]
    found = diff.read_diff(chunks)
    assert [(r.old_path, r.new_path) for r in found.records] == [
        ("old.py", "new.py"),
        ("c.py",) * 2,
    ]
    assert found.hunks == {(A, B): (Hunk(range(3, 4), range(3, 5)),), **ADDED}


def test_an_overlong_section_is_dropped_and_the_next_is_read(monkeypatch):
    monkeypatch.setattr(diff, "_MAX_SECTION_BYTES", 400)
    assert diff.read_diff(bytes([byte]) for byte in OUTPUT).hunks == ADDED


def test_damaged_output_is_read_or_refused():
    dice, refused = random.Random(1), 0
    for _ in range(1500):
        start = dice.randrange(len(OUTPUT))
        noise = dice.choice([b"", b"\0", b"\n", b" ", b"\n@@ ", b"9" * 5000, dice.randbytes(3)])
        refused += 1
        with contextlib.suppress(GitError):
            diff.read_diff([OUTPUT[:start] + noise + OUTPUT[start + dice.choice([0, 1, 9, 999]) :]])
            refused -= 1
    assert 0 < refused < 1500
