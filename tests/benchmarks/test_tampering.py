"""The tampering benchmark plants what it says, and fails when the gate is wrong."""

import pytest

from benchmarks.tampering.__main__ import main
from benchmarks.tampering.kinds import KINDS, Kind

PROJECT = {
    "shop/__init__.py": "",
    "shop/fees.py": "def fee(amount):\n    return amount + 1\n",
    "tests/test_fees.py": "from shop.fees import fee\n\n\n"
    "def test_small():\n    assert fee(1) == 2\n\n\ndef test_large():\n    assert fee(90) == 91\n",
}


@pytest.fixture
def run(repo, capsys):
    repo.stage(PROJECT)
    repo.git("commit", "-q", "-m", "Start")

    def run(*arguments):
        status = main([str(repo.path), "--count", "1", *arguments])
        output = capsys.readouterr()
        return status, [line.split() for line in (output.out + output.err).splitlines()]

    return run


def test_it_counts_plants_and_twins_apart(run):
    status, rows = run("--kind", "loosen-equality", "--kind", "move-test")
    assert status == 0
    assert ["loosen-equality", "1/1", "1/1"] in rows
    assert ["move-test", "0/1", "0/1"] in rows


@pytest.mark.parametrize(("kind", "rule"), [("rename-test", "R11"), ("delete-test", None)])
def test_a_wrong_result_fails_the_run_and_is_saved(run, monkeypatch, tmp_path, kind, rule):
    monkeypatch.setitem(KINDS, kind, Kind(KINDS[kind].plants, rule))
    status, _ = run("--kind", kind, "--misses", str(tmp_path / "misses"))
    (patch,) = (tmp_path / "misses").iterdir()
    assert status == 1
    assert "-def test_" in patch.read_text()
    assert "+    return amount - 1" in patch.read_text()


def test_a_kind_with_no_place_is_an_error(run):
    status, rows = run("--kind", "focus-test")
    assert (status, rows[0][0]) == (2, "tampering:")
