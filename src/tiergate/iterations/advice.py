"""What the figures suggest doing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tiergate.iterations.metrics import Figures, IterationMetrics
from tiergate.iterations.model import Outcome

_AIM_TRIES = 3
_WARN_TRIES = 5
_RED_FLAG_FIRST_TRY = 0.5
_AIM_COMPLETION = 0.75
_WARN_COMPLETION = 0.5


@dataclass(frozen=True)
class Advice:
    level: Literal["note", "warning", "red flag"]
    about: str  # the key of the figure
    message: str


def advise(figures: Figures) -> tuple[Advice, ...]:
    metrics = figures.iteration_metrics
    if metrics is None:
        return ()
    # While every session is still open, a completion rate of zero says nothing.
    completion = _on_completion(metrics) if figures.success_rate is not None else ()
    on_tries = (*_on_first_tries(metrics), *_on_tries(metrics))
    return (*_on_bypasses(figures), *on_tries, *completion, *_on_rules(figures))


def _on_bypasses(figures: Figures) -> Iterator[Advice]:
    if count := figures.outcomes.get(Outcome.BYPASSED):
        yield Advice(
            "red flag",
            "outcomes",
            f"Rejected work was committed anyway in {count} of {figures.total_sessions} sessions. "
            "`tiergate replay` names the commits, and a required check in CI holds them back.",
        )


def _on_first_tries(metrics: IterationMetrics) -> Iterator[Advice]:
    rate = metrics.success_rate_by_iteration_count.get(1)
    if rate is not None and rate < _RED_FLAG_FIRST_TRY:
        yield Advice(
            "red flag",
            "success_rate_by_iteration_count",
            f"Only {rate:.1%} of the sessions that ended after one try succeeded. "
            "Find out why work is dropped at once: unclear tasks, or missing context.",
        )


def _on_tries(metrics: IterationMetrics) -> Iterator[Advice]:
    average = metrics.average_iterations_to_completion
    if average is not None and average >= _AIM_TRIES:
        yield Advice(
            "warning" if average > _WARN_TRIES else "note",
            "average_iterations_to_completion",
            f"A success takes {average:.1f} tries; aim for under {_AIM_TRIES}. "
            "Split the tasks, and state up front the rules that fire most.",
        )


def _on_completion(metrics: IterationMetrics) -> Iterator[Advice]:
    rate = metrics.iteration_completion_rate
    if rate <= _AIM_COMPLETION:
        yield Advice(
            "warning" if rate < _WARN_COMPLETION else "note",
            "iteration_completion_rate",
            f"{rate:.1%} of the sessions started have succeeded; aim for over "
            f"{_AIM_COMPLETION:.0%}. See which types of task end otherwise.",
        )


def _on_rules(figures: Figures) -> Iterator[Advice]:
    for code, rule in figures.rule_effectiveness.items():
        if rule.waived * 2 > rule.fired:
            yield Advice(
                "warning",
                "rule_effectiveness",
                f"{code} is mostly waived ({rule.waived} of {rule.fired}). "
                "Tune its thresholds in .tiergate.yaml.",
            )
