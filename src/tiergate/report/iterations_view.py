"""The iterations report as headlines and tables, which every format then lays out."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tiergate.iterations.advice import Advice, advise
from tiergate.iterations.metrics import Bar, Figures, Rates
from tiergate.iterations.summary import IterationReport
from tiergate.report.style import Tone
from tiergate.report.wording import percent

ADVICE_TONES: dict[str, Tone] = {"note": "info", "warning": "warn", "red flag": "bad"}
NOTHING = (
    "No sessions. `tiergate check` records its own, and `tiergate iterations start` "
    "records any other loop's."
)
_NO_VALUE = "n/a"
_WEEKS_SHOWN = 12
_DURATION_UNITS = (("h", 3_600_000), ("min", 60_000), ("s", 1_000))


class Headline(NamedTuple):
    label: str
    value: str
    detail: str


class FiguresTable(NamedTuple):
    """The first column names the row, and the others hold figures."""

    header: tuple[str, ...]
    rows: list[tuple[object, ...]]

    @property
    def figures(self) -> range:
        return range(1, len(self.header))


class FiguresSection(NamedTuple):
    title: str
    headlines: list[Headline]
    advice: tuple[Advice, ...]
    histogram: tuple[Bar, ...]
    tables: list[FiguresTable]


def filters_line(report: IterationReport) -> str:
    return ", ".join(
        f"started in the last {value:g} days" if name == "since_days" else f"{name} {value}"
        for name, value in report.filters.items()
    )


def sections(report: IterationReport) -> list[FiguresSection]:
    """Return a section for each agent, after one for all of them if there are several."""
    each = [_section(f"Agent {name}", figures) for name, figures in report.agents.items()]
    if len(each) <= 1:
        return each
    overall = _section("All agents", report.summary)
    overall.tables.insert(0, _comparison(report.agents))
    return [overall, *each]


def share_succeeded(bar: Bar) -> str:
    return percent(bar.successes / bar.sessions)


def _section(title: str, figures: Figures) -> FiguresSection:
    tables = [table for table in _tables(figures) if table.rows]
    return FiguresSection(
        title, list(_headlines(figures)), advise(figures), figures.histogram, tables
    )


def _headlines(figures: Figures) -> Iterator[Headline]:
    outcomes = ", ".join(f"{count} {name}" for name, count in figures.outcomes.items() if count)
    yield Headline("Sessions", str(figures.total_sessions), outcomes)
    yield Headline("Success rate", percent(figures.success_rate), "of the ended sessions")
    yield Headline("Completion rate", percent(figures.completion_rate), "reassigned left out")
    yield Headline("Recent trend", _spaced(figures.recent_trend), "newest 5 against the 5 before")
    if metrics := figures.iteration_metrics:
        average, gap = (
            metrics.average_iterations_to_completion,
            metrics.average_duration_per_iteration,
        )
        yield Headline("Tries", str(metrics.total_iterations_run), "in all")
        yield Headline("Tries to succeed", _decimal(average), "on average")
        yield Headline("Time between tries", _duration(gap), "on average")
        rate = percent(metrics.iteration_completion_rate)
        yield Headline("Iteration completion", rate, "successes of all sessions started")


def _tables(figures: Figures) -> Iterator[FiguresTable]:
    if metrics := figures.iteration_metrics:
        triggers = metrics.safety_guard_triggers.items()
        yield FiguresTable(
            ("Guard", "Sessions tripped"), [(_spaced(name), n) for name, n in triggers]
        )
    yield FiguresTable(
        ("Rule", "Fired", "Fixed", "Waived", "Unresolved"),
        [
            (code, rule.fired, rule.fixed, rule.waived, rule.unresolved)
            for code, rule in figures.rule_effectiveness.items()
        ],
    )
    yield _rates_table("Type", figures.by_type)
    yield _rates_table("Complexity", figures.by_complexity)
    yield _rates_table("Week of", dict(list(figures.weekly_trend.items())[-_WEEKS_SHOWN:]))
    yield FiguresTable(
        ("Promise", "Promised", "Met"),
        [(word, promise.promised, promise.met) for word, promise in figures.promises.items()],
    )


def _comparison(agents: Mapping[str, Figures]) -> FiguresTable:
    rates = {}
    for name, figures in agents.items():
        metrics = figures.iteration_metrics
        average = metrics.average_iterations_to_completion if metrics else None
        rates[name] = Rates(
            figures.total_sessions, figures.success_rate, figures.completion_rate, average
        )
    return _rates_table("Agent", rates)


def _rates_table(label: str, groups: Mapping[str, Rates]) -> FiguresTable:
    return FiguresTable(
        (label, "Sessions", "Success", "Completion", "Tries to succeed"),
        [
            (
                name,
                rates.total_sessions,
                percent(rates.success_rate),
                percent(rates.completion_rate),
                _decimal(rates.average_iterations_to_completion),
            )
            for name, rates in groups.items()
        ],
    )


def _spaced(key: str) -> str:
    return key.replace("_", " ")


def _decimal(value: float | None) -> str:
    return _NO_VALUE if value is None else f"{value:.1f}"


def _duration(milliseconds: float | None) -> str:
    if milliseconds is None:
        return _NO_VALUE
    for unit, size in _DURATION_UNITS:
        if milliseconds >= size:
            return f"{milliseconds / size:.1f} {unit}"
    return f"{milliseconds:.0f} ms"
