import contextlib
import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.damage import damaged
from tiergate.errors import InputError
from tiergate.readers.bench import run_time_change
from tiergate.readers.coverage import read_coverage

THREE_QUARTERS = {
    "cobertura": '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<!DOCTYPE coverage SYSTEM "coverage-04.dtd">\n'
    '<coverage line-rate="0.8" lines-covered="3" lines-valid="4"><a><b><c/></b></a></coverage>\n',
    "cobertura rate": '\n<coverage line-rate="0.75"/>',
    "jacoco": '<report><package><counter type="LINE" missed="9" covered="0"/></package>\n'
    '<counter type="LINE" missed="1" covered="3"/></report>',
    "clover": '<coverage><project><metrics statements="4" coveredstatements="3"/></project>'
    "</coverage>",
    "coverage.py": '{"totals": {"covered_lines": 3, "num_statements": 4, "percent_covered": 60}}',
    "coverage.py percent": '{"totals": {"percent_covered": 75.0}}',
    "lcov joined": "TN:\nSF:é.js\nDA:1,0\nDA:2,5,sum\nLF:2\nLH:1\nend_of_record\n"
    "SF:é.js\nDA:1,1\nDA:2,0\nend_of_record\nSF:b.js\nLF:2\nLH:1\nend_of_record\n",
    "lcov negative": "SF:a.js\nDA:1,1\nDA:2,-3\nDA:3,2\nDA:4,1\nend_of_record\n",
    "go": "mode: count\nm/a b.go:1.1,2.2 3 0\nm/a b.go:3.1,4.2 1 0\nm/a b.go:1.1,2.2 3 7\n",
}


def pytest_benchmark(**times):
    entries = [{"fullname": name, "stats": {"median": time}} for name, time in times.items()]
    return json.dumps({"benchmarks": entries}, indent=1)


def hyperfine(**times):
    return json.dumps({"results": [{"command": name, "mean": t} for name, t in times.items()]})


def go_bench(**times):
    lines = [f"Benchmark{name}-8 \t 100\t {time} ns/op\t 5 B/op\n" for name, time in times.items()]
    return "goos: linux\npkg: example.com/m\n" + "".join(lines) + "PASS\n"


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")

    def write(text, name="report", encoding="utf-8", line_end="\n"):
        (folder / name).write_text(text, encoding, newline=line_end)
        return folder / name

    return write


@pytest.mark.parametrize("name", THREE_QUARTERS)
def test_coverage_is_read_however_it_was_saved(save, name):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "latin-1"):
        for line_end in ("\n", "\r\n", "\r"):
            assert read_coverage(save(THREE_QUARTERS[name], "report", encoding, line_end)) == 75


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("TOTAL 75%", "known format"),
        ("<html/>", "known format"),
        ("{}", "known format"),
        ('<coverage line-rate="0.5">', "not valid XML"),
        ('<coverage line-rate="0,5"/>', "'0,5', not a number"),
        ('<coverage line-rate="75"/>', "more than all"),
        ("<coverage/>", "line-rate is missing"),
        ('<!DOCTYPE c [<!ENTITY a "1">]><coverage line-rate="&a;"/>', "entities"),
        ('{"totals": {"percent_covered": NaN}}', "not a number"),
        ('{"a":' * 100_000, "not valid JSON"),
        ("SF:a\nDA:1,1\n", "cut short"),
        ("SF:a\nDA:1\nend_of_record", "line 2"),
        ("mode: set\n", "no lines"),
        ("mode: set\na.go:1.1,2", "line 2"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_coverage_report_is_refused_with_the_cause(save, text, cause):
    with pytest.raises(InputError, match=f"report: .*{cause}.*Supply Cobertura"):
        read_coverage(save(text))


def test_a_folder_is_no_report(tmp_path):
    with pytest.raises(InputError, match="Is a directory"):
        read_coverage(tmp_path)


@pytest.mark.parametrize("tool", [pytest_benchmark, hyperfine, go_bench])
def test_run_time_is_the_geometric_mean_of_common_benchmarks(save, tool):
    before = save(tool(A=1000, B=10, Gone=5), "before", "utf-16", "\r\n")
    assert run_time_change(before, save(tool(A=640, B=10, New=900))) == -20


def test_a_single_hyperfine_command_may_differ(save):
    assert run_time_change(save(hyperfine(old=2), "before"), save(hyperfine(new=3))) == 50


def test_go_results_survive_repeats_printing_and_another_core_count(save):
    after = "pkg: example.com/m\n" + "".join(
        f"BenchmarkA-2 \tstarting\n  100\t {time} ns/op\n" for time in (40, 50, 900)
    )
    assert run_time_change(save(go_bench(A=100), "before"), save(after)) == -50


@pytest.mark.parametrize(
    ("after", "cause"),
    [
        (go_bench(B=1), "no benchmark in common"),
        (hyperfine(A=1), "one tool"),
        (go_bench(A=0), "took no time"),
        (go_bench(A="1,5"), "line 3"),
        ("PASS", "no benchmark results"),
        (go_bench(A=1) + "--- FAIL: BenchmarkB\n", "the run failed"),
        ('{"results": [{"command": "a"}]}', "missing"),
    ],
)
def test_benchmarks_that_cannot_be_compared_are_refused(save, after, cause):
    with pytest.raises(InputError, match=cause):
        run_time_change(save(go_bench(A=1), "before"), save(after))


@settings(max_examples=300)
@given(st.one_of(*map(damaged, THREE_QUARTERS.values())))
def test_damaged_coverage_gives_a_percentage_or_an_input_error(save, text):
    with contextlib.suppress(InputError):
        assert 0 <= read_coverage(save(text)) <= 100


@pytest.mark.parametrize("tool", [pytest_benchmark, hyperfine, go_bench])
@settings(max_examples=100)
@given(data=st.data())
def test_damaged_benchmarks_give_a_number_or_an_input_error(save, tool, data):
    good = tool(A=1.5, B=2)
    with contextlib.suppress(InputError):
        assert math.isfinite(run_time_change(save(good, "before"), save(data.draw(damaged(good)))))
