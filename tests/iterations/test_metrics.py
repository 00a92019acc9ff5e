from dataclasses import astuple

import pytest

from tests.iterations.sessions import MONDAY, session
from tiergate.iterations.advice import advise
from tiergate.iterations.metrics import Bar, IterationMetrics, Promise, Rates, measure
from tiergate.iterations.model import DAY, Try
from tiergate.iterations.summary import summarise

WORKED = [
    session("P", type="fix", complexity="low", promises=("DONE", "STUCK"), promise_met="DONE"),
    session("FP", type="fix", complexity="high", gap=4000, promises=("DONE",)),
    session("FFFFFP", type="feature", complexity="high"),
    session("F", "failure", type="fix"),
    session("PFPF", "blocked", type="feature", gap=3000),
    session("FF", "reassigned", type="feature", max_iterations=2, gap=6000),
    session("F", "abandoned"),
    session("FP", None, gap=9000),
]


def test_rates_worked_out_on_paper():
    figures = measure(WORKED)
    assert figures.total_sessions == 8
    assert figures.outcomes == {
        "success": 3,
        "failure": 1,
        "blocked": 1,
        "reassigned": 1,
        "bypassed": 0,
        "abandoned": 1,
        "open": 1,
    }
    assert (figures.success_rate, figures.completion_rate) == (3 / 7, 3 / 6)
    assert figures.by_type == {
        "feature": Rates(3, 1 / 3, 1 / 2, 6),
        "fix": Rates(3, 2 / 3, 2 / 3, 1.5),
    }
    assert figures.by_complexity == {"high": Rates(2, 1, 1, 4), "low": Rates(1, 1, 1, 1)}
    assert figures.histogram == (Bar(1, 3, 1), Bar(2, 2, 1), Bar(4, 1, 0), Bar(6, 1, 1))
    assert figures.promises == {"DONE": Promise(2, 1), "STUCK": Promise(1, 0)}


def test_iteration_metrics_worked_out_on_paper():
    assert measure(WORKED).iteration_metrics == IterationMetrics(
        average_iterations_to_completion=(1 + 2 + 6) / 3,
        success_rate_by_iteration_count={1: 1 / 3, 2: 1 / 2, 4: 0, 6: 1},
        safety_guard_triggers={
            "max_iterations": 1,
            "circuit_breaker": 1,  # tripped at tries 3, 4 and 5 of one session
            "quality_regression": 1,
            "thrashing": 1,
        },
        iteration_completion_rate=3 / 8,
        total_iteration_sessions=8,
        total_iterations_run=19,
        average_duration_per_iteration=(4000 + 5 * 1000 + 3 * 3000 + 6000 + 9000) / 11,
    )


def test_figures_with_nothing_to_take_them_over_are_null():
    figures = measure([session("F", None)])
    assert (figures.success_rate, figures.completion_rate) == (None, None)
    assert figures.iteration_metrics.average_iterations_to_completion is None
    assert figures.iteration_metrics.average_duration_per_iteration is None
    assert measure([session("F", "reassigned")]).completion_rate is None


def test_an_agent_without_tries_has_no_iteration_metrics():
    report = summarise([session("", agent="idle"), session("FP", agent="busy")], {}).as_dict()
    busy, idle = report["agents"]
    assert "iteration_metrics" in busy and "iteration_metrics" not in idle
    assert report["summary"]["iteration_metrics"]["average_iterations_to_completion"] == 2


@pytest.mark.parametrize(
    ("outcomes", "trend"),
    [
        ("xxxxSSSSS", "insufficient_data"),
        ("xxxxSSSSS.", "insufficient_data"),
        ("SSxxxSSSxx", "improving"),
        ("SSSxxSSxxx", "declining"),
        ("SSxxxxxxSS", "stable"),
        ("SSSSS" + "SSxxxxxxSS", "stable"),
    ],
)
def test_recent_trend(outcomes, trend):
    names = {"S": "success", "x": "failure", ".": None}
    assert measure([session("P", names[mark]) for mark in outcomes]).recent_trend == trend


def test_weeks_start_on_monday():
    sessions = [
        session("F", "failure", started=MONDAY - 1),
        session("P", started=MONDAY),
        session("FFP", started=MONDAY + 7 * DAY - 1),
    ]
    assert measure(sessions).weekly_trend == {
        "2025-12-29": Rates(1, 0, 0, None),
        "2026-01-05": Rates(2, 1, 1, 2),
    }


def rules(*steps):
    """Each step lists the rules that a try showed; `~` marks a waived one."""
    tries = tuple(
        Try(
            0,
            True,
            tuple(code for code in step.split() if code[0] != "~"),
            tuple(code[1:] for code in step.split() if code[0] == "~"),
        )
        for step in steps
    )
    return session("", tries=tries)


def test_rule_effectiveness():
    sessions = [
        rules("R6 R7", "R6 R7", "~R7"),
        rules("R6", "", "R6"),
        rules("~R7"),
        rules("R1 ~R1"),
    ]
    counted = {code: astuple(rule) for code, rule in measure(sessions).rule_effectiveness.items()}
    assert counted == {"R6": (3, 2, 0, 1), "R7": (2, 0, 2, 0), "R1": (1, 0, 0, 1)}


def ended(successes, failures, results="P"):
    return [session(results)] * successes + [session(results, "failure")] * failures


@pytest.mark.parametrize(
    ("sessions", "about", "level"),
    [
        ([session("FP"), session("FFP")], "average_iterations_to_completion", None),
        ([session("FFP")], "average_iterations_to_completion", "note"),
        ([session("FFFFP")], "average_iterations_to_completion", "note"),
        ([session("FFFFP"), session("FFFFFP")], "average_iterations_to_completion", "warning"),
        (ended(1, 1), "success_rate_by_iteration_count", None),
        (ended(4, 5), "success_rate_by_iteration_count", "red flag"),
        (ended(0, 1, "FF"), "success_rate_by_iteration_count", None),
        (ended(4, 1), "iteration_completion_rate", None),
        (ended(3, 1), "iteration_completion_rate", "note"),
        (ended(1, 1), "iteration_completion_rate", "note"),
        (ended(4, 5), "iteration_completion_rate", "warning"),
        ([session("F", None)], "iteration_completion_rate", None),
        ([rules("~R7"), rules("R7", "")], "rule_effectiveness", None),
        ([rules("~R7"), rules("~R7"), rules("R7", "")], "rule_effectiveness", "warning"),
    ],
)
def test_advice_at_its_boundaries(sessions, about, level):
    assert {advice.about: advice.level for advice in advise(measure(sessions))}.get(about) == level
