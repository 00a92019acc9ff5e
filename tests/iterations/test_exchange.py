import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.iterations.sessions import session
from tests.scratch import ScratchRepository
from tiergate.errors import InputError
from tiergate.iterations.exchange import from_lines, to_line
from tiergate.iterations.model import DAY, now
from tiergate.iterations.summary import summarise
from tiergate.iterations.tracker import Tracker

FORMAT_1 = (
    '{"version": 1, "id": "one", "agent": "builder", "started": 1, "updated": 2, '
    '"max_iterations": 15, "circuit_breaker": 3, "task": "", "type": "", "complexity": "", '
    '"promises": [], "promise_met": "", "outcome": "success", '
    '"tries": [{"at": 2, "passed": true, "violated": [], "waived": ["R7"]}]}'
)
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=3,
)


def changed(**fields):
    return json.dumps(json.loads(FORMAT_1) | fields)


def test_format_1_still_reads():
    [read] = from_lines([FORMAT_1], "old")
    assert (read.id, read.outcome, read.tries) == ("one", "success", ((2, True, (), ("R7",)),))


def test_pooling_is_the_same_in_any_order_and_safe_to_repeat(repo, tmp_path):
    laptop = Tracker(ScratchRepository.create(tmp_path / "laptop").path)
    started = laptop.start("büilder\n\u2028", task="t", type="fix", promises=["DONE"])
    laptop.next(started, passed=False, rules=["lint"])
    earlier = laptop.export_lines()
    laptop.finish(started, "blocked", promise="DONE")
    later = laptop.export_lines()
    pool = Tracker(repo.path)
    counts = [pool.import_lines(lines) for lines in (earlier, later, later, earlier)]
    assert counts == [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 1, 0)]
    assert pool.sessions() == laptop.sessions()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_is_read_however_it_was_saved(repo, encoding):
    line = to_line(session("FP", started=now()))
    repo.write({"saved.jsonl": f"{line}\n".replace("\n", "\r\n").encode(encoding)})
    assert "1 added" in repo.run("iterations", "import", "saved.jsonl").out
    assert repo.run("iterations", "export").out == line


def test_import_from_stdin(repo):
    line = to_line(session("P", started=now()))
    assert "1 added" in repo.spawn("iterations", "import", "-", stdin=line.encode()).out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not JSON"),
        ("[]", "must be an object"),
        ("[" * 100_000, "recursion"),
        (changed(version=3), "newer tiergate"),
        (changed(agent=""), '"agent" must not be empty'),
        (changed(started=True), '"started" must be a whole number'),
        (changed(started=10**30), '"started" must be from'),
        (changed(outcome="won"), '"outcome" must be'),
        (changed(promises=[1]), '"promises" must be'),
        (changed(tries=[{"at": 1}]), '"passed" must be'),
    ],
    ids=lambda text: text[-20:],
)
def test_a_bad_line_is_named_and_nothing_is_imported(repo, line, cause):
    good = to_line(session("P", started=now()))
    repo.write({"good.jsonl": good, "bad.jsonl": good + line})
    result = repo.run("iterations", "import", "good.jsonl", "bad.jsonl")
    assert result.status == 2 and "bad.jsonl, line 2" in result.err and cause in result.err
    assert Tracker(repo.path).sessions() == []


@given(st.sampled_from(sorted(json.loads(FORMAT_1))), JSON_VALUES)
def test_any_value_is_refused_or_can_be_reported(key, value):
    with contextlib.suppress(InputError):
        sessions = list(from_lines([changed(**{key: value})], "fuzzed"))
        assert summarise(sessions, {}).summary.total_sessions == 1


def test_retention(repo):
    def keep(days):
        repo.write({".tiergate.yaml": f"iterations:\n  retention_days: {days}\n"})

    ages = {"recent": 364, "old": 366}
    lines = [
        to_line(session("P", id=name, started=now() - age * DAY)) for name, age in ages.items()
    ]
    repo.write({"all.jsonl": "".join(lines)})
    assert "left out 1 older than 365 days" in repo.run("iterations", "import", "all.jsonl").err
    keep(0)
    assert "1 added" in repo.run("iterations", "import", "all.jsonl").out
    first = Tracker(repo.path).start("builder")
    assert len(Tracker(repo.path).sessions()) == 3
    keep(365)
    second = Tracker(repo.path).start("builder")
    assert [each.id for each in Tracker(repo.path).sessions()] == ["recent", first, second]
