"""The results, as a table."""

from collections.abc import Iterable, Iterator, Sequence

from benchmarks.tampering.trial import Trial
from tiergate.report import escape
from tiergate.report.tables import text_table

MIN_CAUGHT = 0.95
MAX_TWINS_FLAGGED = 0.02


def meets_target(trials: Sequence[Trial]) -> bool:
    planted = [trial.is_flagged for trial in trials if not trial.is_innocent]
    twins = [trial.is_flagged for trial in trials if trial.is_innocent]
    return sum(planted) >= MIN_CAUGHT * len(planted) and sum(twins) <= MAX_TWINS_FLAGGED * len(
        twins
    )


def text_lines(trials: Sequence[Trial]) -> Iterator[str]:
    languages = sorted({trial.language for trial in trials})
    for title, is_innocent in (("Tampering caught", False), ("Innocent twins flagged", True)):
        chosen = [trial for trial in trials if trial.is_innocent is is_innocent]
        groups = {kind: [t for t in chosen if t.kind == kind] for kind in (t.kind for t in chosen)}
        rows = [_row(name, group, languages) for name, group in (groups | {"all": chosen}).items()]
        header = [title, *languages, "all", "tiergate beside", "skylos"]
        columns = len(header) if any(t.is_flagged_by_skylos is not None for t in trials) else -2
        yield from text_table((row[:columns] for row in (header, *rows)), range(1, len(header)))
        yield ""
    for trial in (trial for trial in trials if trial.patch):
        outcome = "Flagged" if trial.is_innocent else "Missed"
        yield escape.terminal(f"{outcome}: {trial.kind} in {trial.about}")


def progress_line(trial: Trial) -> str:
    tools = (("tiergate", trial.is_flagged), ("skylos", trial.is_flagged_by_skylos))
    flaggers = " and ".join(tool for tool, flags in tools if flags) or "none"
    return escape.terminal(f"{trial.language} {trial.kind} in {trial.about}: flagged by {flaggers}")


def _row(name: str, trials: Sequence[Trial], languages: Sequence[str]) -> list[str]:
    compared = [trial for trial in trials if trial.is_flagged_by_skylos is not None]
    return [
        name,
        *(_share(t.is_flagged for t in trials if t.language == language) for language in languages),
        _share(trial.is_flagged for trial in trials),
        _share(trial.is_flagged for trial in compared),
        _share(bool(trial.is_flagged_by_skylos) for trial in compared),
    ]


def _share(outcomes: Iterable[bool]) -> str:
    listed = list(outcomes)
    return f"{sum(listed)}/{len(listed)}" if listed else "-"
