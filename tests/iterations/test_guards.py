import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.iterations.sessions import session
from tiergate.iterations.guards import ever_tripped, latest_attempt
from tiergate.iterations.model import Try


@pytest.mark.parametrize(
    ("results", "limits", "guards"),
    [
        ("FFF", {"max_iterations": 4, "circuit_breaker": 9}, ()),
        ("FFFF", {"max_iterations": 4, "circuit_breaker": 9}, ("max_iterations",)),
        ("FFFP", {"max_iterations": 4, "circuit_breaker": 9}, ()),
        ("FF", {}, ()),
        ("FFF", {}, ("circuit_breaker",)),
        ("FFFP", {}, ()),
        ("F", {"circuit_breaker": 1}, ("circuit_breaker",)),
        ("FFPFF", {}, ("quality_regression",)),  # 4 failures, not in a row; 2 of 4 flips
        ("PF", {}, ()),
        ("PPF", {}, ("quality_regression",)),
        ("PFP", {}, ()),  # every transition flips, but 3 tries are too few
        ("PFPP", {}, ("thrashing",)),  # 2 of 3
        ("PFPPP", {}, ()),  # 2 of 4 is not more than half
        ("FPFPP", {}, ("thrashing",)),  # 3 of 4
        ("PFPF", {}, ("quality_regression", "thrashing")),
    ],
)
def test_guards_at_their_boundaries(results, limits, guards):
    attempt = latest_attempt(session(results, None, **limits))
    assert (attempt.guards, attempt.escalate) == (guards, bool(guards))
    assert attempt.number == len(results)
    assert all(guard.replace("_", " ") in attempt.message for guard in guards)


@pytest.mark.parametrize(
    ("broken", "expected"),
    [
        ([("R6", "R7"), ("HS1", "R6"), ("R6",)], "Kept failing: R6."),
        ([("R6",), ("R7",), ("R8",)], "Failed on: R6, R7, R8."),
    ],
)
def test_escalation_names_what_failed(broken, expected):
    tries = tuple(Try(0, False, codes) for codes in broken)
    assert expected in latest_attempt(session("", None, tries=tries)).message


@given(st.text("PF", min_size=1, max_size=12), st.integers(1, 6), st.integers(1, 4))
def test_reports_count_exactly_the_guards_that_tripped_live(results, limit, breaker):
    limits = {"max_iterations": limit, "circuit_breaker": breaker}
    live = {
        guard
        for end in range(1, len(results) + 1)
        for guard in latest_attempt(session(results[:end], None, **limits)).guards
    }
    assert ever_tripped(session(results, **limits)) == live
