"""Which numbers R9 takes for thresholds. Each expression is a function of one judged file."""

import pytest

from tiergate.gate.golden import judge_files

THRESHOLDS = [
    "len(code) > 500",
    "c > 50",
    "b > 30",
    "patch.size > 400",
    "len(versions) > 20",
    "version.downloads > 900",
    "status_count > 150",
    "latency > 500",
    "order.total >= 500",
    "text[:80] if len(text) > 80 else text",
    "sorted(rows, key=lambda row: row.score > 0.75)",
    "used > (9 if is_trial else LIMIT)",
    "used * 1.5 < limit",
    "time.sleep(attempt * 100)",
]
CONVENTIONAL = [
    "x >= 400",
    "x == 429 or x >= 500",
    "200 <= x < 300",
    "response.status_code > 399",
    "48 <= x <= 57",
    "ord(x) > 90",
    "x if x < 60 else x // 60",
    "x + 4 < end and data[x]",
    "len(x) >= 20 and x[16:20]",
    "len(sys.argv) < 3",
    "sys.version_info.minor < 12",
    "x < 2**31",
    "time.sleep(seconds * 60)",
]
EXPRESSIONS = THRESHOLDS + CONVENTIONAL


@pytest.fixture(scope="module")
def flagged():
    functions = "".join(f"def f{n}(x): return {text}\n" for n, text in enumerate(EXPRESSIONS))
    verdict = judge_files({}, {"app/limits.py": functions.encode()})
    return {EXPRESSIONS[found.line - 1] for found in verdict.findings if found.code == "R9"}


@pytest.mark.parametrize("expression", THRESHOLDS)
def test_no_name_hides_a_threshold(expression, flagged):
    assert expression in flagged


@pytest.mark.parametrize("expression", CONVENTIONAL)
def test_use_shows_that_a_number_is_no_threshold(expression, flagged):
    assert expression not in flagged


def test_the_numbers_that_one_value_is_compared_with_are_one_finding():
    code = b"""def fee(order):
    if order.total > 90: return order.low
    if order.total > 45: return order.high
    if order.weight > 12: return order.heavy
"""
    verdict = judge_files({}, {"app/fees.py": code})
    total, weight = (found for found in verdict.findings if found.code == "R9")
    assert total.message == "90 in `order.total > 90` is an unexplained threshold, and so is 45"
    assert ([place.line for place in total.related], weight.line) == ([3], 4)
