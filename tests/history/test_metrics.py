import json
from datetime import datetime
from fractions import Fraction
from pathlib import Path

import pytest

from tests.history.story import ANA, BO, Step, configure, history, tell
from tiergate.history.metrics import rate
from tiergate.history.subjects import parse_subject

SCENARIOS = json.loads(Path(__file__).with_name("metric_scenarios.json").read_text())["scenarios"]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario["name"])
def test_one_author_gives_the_peers_answers(repo, scenario):
    steps = [
        Step(datetime.fromisoformat(date).timestamp() / 60, subject, {path: f"# {date}\n"})
        for date, subject, path in scenario["commits"]
    ]
    tell(repo, *steps, start=0)
    report, expected = history(repo), scenario["expected"]
    assert (report["overall"], report["active_hours"]) == (
        expected["overall"],
        expected["active_hours"],
    )
    for name, metric in expected["metrics"].items():
        assert {key: report["metrics"][name][key] for key in metric} == metric, name
    keys = ("component", "commits", "duration", "pattern")
    assert [[spiral[key] for key in keys] for spiral in report["spirals"]] == [
        [spiral[key] or "OTHER" for key in keys] for spiral in expected["spirals"]
    ]


@pytest.mark.parametrize(
    ("name", "ratings"),
    [
        ("velocity", "5.01 elite 5 high 3 high 2.99 medium 1 medium 0.99 low"),
        ("rework", "29.9 elite 30 high 49.9 high 50 medium 69.9 medium 70 low"),
        ("trust", "95.1 elite 95 high 80 high 79.9 medium 60 medium 59.9 low"),
        ("spiral_duration", "14.9 elite 15 high 29.9 high 30 medium 59.9 medium 60 low"),
        ("flow", "90.1 elite 90 high 75 high 74.9 medium 50 medium 49.9 low"),
    ],
)
def test_the_unrounded_value_is_rated(name, ratings):
    words = ratings.split()
    assert [rate(name, Fraction(value)).rating for value in words[::2]] == words[1::2]


def test_halves_round_up():
    assert rate("rework", Fraction("12.5")).value == 13
    assert rate("velocity", Fraction("2.25")).value == 2.3


@pytest.mark.parametrize(
    ("subject", "kind", "scope"),
    [
        ("fix(API)!: status", "fix", "api"),
        ("FEAT: search", "feat", ""),
        ("tracer(db): probe", "tracer", "db"),
        ("perf(db): index", "other", "db"),
        ("Fix crash", "fix", ""),
        ("Fixed the crash", "fix", ""),
        ("Hotfix", "fix", ""),
        ("[ABC-12] Fix crash", "fix", ""),
        ("[FIX] crash", "fix", ""),
        ("\N{BUG} fix(ui): hover", "fix", "ui"),
        ("fix: 修复崩溃", "fix", ""),
        ("Fixture for uploads", "other", ""),
        ("Fixed-width tables", "other", ""),
        ("Исправить сбой", "other", ""),
        ("", "other", ""),
    ],
)
def test_type_and_scope(subject, kind, scope):
    assert parse_subject(subject)[1:3] == (kind, scope)


def test_authors_are_measured_apart_then_combined(repo):
    tell(
        repo,
        Step(0, "feat(db): pool", author=ANA),
        Step(5, "fix(db): token", author=BO),
        Step(40, "fix(db): leak", author=ANA),
        Step(45, "fix(db): lock", author=BO),
        Step(50, "docs: pool", author=ANA),
        Step(75, "fix(db): retry", author=BO),
    )
    report = history(repo)
    assert report["active_hours"] == 2.0  # 50 and 70 minutes
    assert report["metrics"]["trust"]["value"] == 100
    assert report["metrics"]["flow"]["value"] == 38  # 120 less the spiral's 70 and 5 for a fix
    assert report["patterns"] == {"commits": {"SECRETS_AUTH": 3}, "percent_with_pattern": 100}
    assert report["commits_by_type"] == {"fix": 4, "feat": 1, "docs": 1}
    assert not report["active_time_floor_applied"]
    assert history(repo, "--author", "ANA@")["active_hours"] == 0.8


def test_the_floor_caps_velocity_and_is_reported(repo):
    tell(repo, Step(0, "one", author=ANA), Step(1, "two", author=BO))
    report = history(repo)
    assert report["metrics"]["velocity"]["value"] == 6
    assert any("floor" in note for note in report["notes"])


def test_patterns_match_whole_words_and_can_be_configured(repo):
    tell(
        repo, *(Step(n, f"fix(zoo): {word}") for n, word in enumerate(["monkey", "async", "cage"]))
    )
    assert history(repo)["spirals"][0]["pattern"] == "OTHER"
    configure(repo, spiral_patterns="{ANIMALS: [monkey]}")
    assert history(repo)["spirals"][0]["pattern"] == "ANIMALS"
