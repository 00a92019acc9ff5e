from array import array
from random import Random

import pytest

from tests.analysis.test_scan import outline_of
from tiergate.analysis.fingerprints import MIN_RUN, seeds


def hashes_of(tokens):
    column = array("I", tokens)
    lines = array("I", range(len(tokens)))
    return set(
        seeds(
            outline_of("a.py", "")._replace(tokens=column, shapes=column, token_lines=lines)
        ).hashes
    )


@pytest.mark.parametrize("seed", range(5))
def test_a_shortest_run_always_shares_a_seed(seed):
    random = Random(seed)

    def tokens(count):
        return [random.getrandbits(32) for _ in range(count)]

    for _ in range(40):
        run = tokens(MIN_RUN)
        one, other = (
            [*tokens(random.randrange(40)), *run, *tokens(random.randrange(40))] for _ in "ab"
        )
        assert hashes_of(one) & hashes_of(other)
        assert not hashes_of(run[1:])


@pytest.mark.parametrize(
    ("path", "opening", "row", "closing"),
    [
        ("a.ts", "", "registry.add(name%d, Icon);\n", ""),
        ("a.go", "package a\nvar table = []byte{\n", "0x01, 0x02, %d, 0x03,\n", "}\n"),
    ],
)
def test_a_list_or_a_table_has_no_more_seeds_for_being_longer(path, opening, row, closing):
    short, long = (
        seeds(outline_of(path, opening + "".join(row % n for n in range(rows)) + closing))
        for rows in (50, 500)
    )
    assert len(long.hashes) == len(short.hashes) < 5
