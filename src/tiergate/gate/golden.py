"""Judges changes whose verdicts are known, and says where the gate disagrees."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tiergate.config.load import config_for
from tiergate.errors import ConfigError
from tiergate.gate.golden_cases import Case, Expected
from tiergate.gate.judge import judge
from tiergate.git import sources
from tiergate.git.throwaway import throwaway
from tiergate.model import Metrics, Verdict

M1_TOLERANCE_PERCENT = 10
M2_TOLERANCE_POINTS = 10


class GoldenResult(NamedTuple):
    name: str
    expected: Expected  # only what was compared
    verdict: Verdict
    mismatches: tuple[str, ...]


def judge_files(
    before: Mapping[str, bytes],
    after: Mapping[str, bytes],
    *,
    profile: str | None = None,
    config: str | None = None,
) -> Verdict:
    """Commit both sides to a temporary repository and judge the second commit."""
    with throwaway() as scratch:
        head = scratch.commit({**dict.fromkeys(before), **after}, scratch.commit(before))
        change = sources.commit(scratch.repository, head)
        settings, _ = config_for(change, path=config, profile=profile)
        return judge(change, settings, use_cache=False)


def run_case(case: Case, *, profile: str | None = None, config: str | None = None) -> GoldenResult:
    try:
        verdict = judge_files(case.before, case.after, profile=profile, config=config)
    except ConfigError as error:
        raise ConfigError(f"in case {case.name}: {error}") from error
    expected = case.expected
    if profile == "strict":  # which adds reasons, and with them points
        expected = Expected(expected.strict or expected.decision, expected.summary)
    return GoldenResult(case.name, expected, verdict, tuple(mismatches(expected, verdict)))


def mismatches(expected: Expected, verdict: Verdict) -> Iterator[str]:
    if verdict.decision != expected.decision:
        yield f"the decision is {verdict.decision}, not {expected.decision}"
    codes = expected.reason_codes
    if codes is not None and set(codes) != set(verdict.reason_codes):
        yield f"the reason codes are {_listed(verdict.reason_codes)}, not {_listed(codes)}"
    yield from _metric_mismatches(expected, verdict.metrics)


def _metric_mismatches(expected: Expected, metrics: Metrics) -> Iterator[str]:
    lines, points, load = expected.M1, expected.M2, expected.M3
    if lines is not None and 100 * abs(metrics.M1 - lines) > M1_TOLERANCE_PERCENT * abs(lines):
        yield f"M1 is {metrics.M1:+}, not within {M1_TOLERANCE_PERCENT}% of {lines:+}"
    if points is not None and abs(metrics.M2 - points) > M2_TOLERANCE_POINTS:
        yield f"M2 is {metrics.M2:+}, not within {M2_TOLERANCE_POINTS} points of {points:+}"
    if load is not None and _direction(metrics.M3) != _direction(load):
        yield f"M3 is {metrics.M3:+g}%, where it should {_direction(load)}"


def _direction(value: float) -> str:
    if value == 0:
        return "stay level"
    return "rise" if value > 0 else "fall"


def _listed(codes: tuple[str, ...]) -> str:
    return f"[{', '.join(sorted(codes))}]"
