"""The results, as tables and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from benchmarks.recall.trial import KINDS, Trial
from tiergate.report import escape
from tiergate.report.tables import text_table

SCHEMA_VERSION = 1
TARGET_PERCENT = 98


def summarise(
    trials: Sequence[Trial], kinds: Sequence[str], patches: Mapping[str, str], **run: object
) -> dict[str, Any]:
    """`patches` maps the commit of each trial that went wrong to the file that holds it."""
    languages = dict.fromkeys(trial.language for trial in trials)
    return {
        "schema_version": SCHEMA_VERSION,
        **run,
        "languages": {
            language: _language([trial for trial in trials if trial.language == language], kinds)
            for language in languages
        },
        "misses": [
            _miss(trial, patches[trial.commit]) for trial in trials if trial.commit in patches
        ],
    }


def meets_target(summary: Mapping[str, Any]) -> bool:
    return all(
        100 * totals["caught"] >= TARGET_PERCENT * totals["violations"]
        and not totals["twins_rejected"]
        for totals in summary["languages"].values()
    )


def text_lines(summary: Mapping[str, Any]) -> Iterator[str]:
    yield escape.terminal(f"{summary['repository']} at {summary['commit']}, seed {summary['seed']}")
    for language, totals in summary["languages"].items():
        rows = [
            (kind, KINDS[kind].rule or "no REJECT", counts["planted"], counts["right"])
            for kind, counts in totals["kinds"].items()
        ]
        yield ""
        yield from text_table([(language, "Expected", "Planted", "Right"), *rows], right=(2, 3))
        share = f" ({totals['caught'] / totals['violations']:.1%})" if totals["violations"] else ""
        yield (
            f"{totals['caught']} of {totals['violations']} violations caught{share}. "
            f"Of {totals['twins']} innocent twins, {totals['twins_rejected']} rejected "
            f"and {totals['twins_flagged']} with any violation."
        )
    for miss in summary["misses"]:
        verdict = " ".join([miss["decision"], *miss["reason_codes"]])
        yield ""
        yield escape.terminal(f"{miss['kind']}: {miss['about']}: {verdict}")
        yield escape.terminal(f"  {miss['patch']}")
    if summary["misses"]:
        yield ""
        yield "To see one, in a clone at that commit: git am PATCH && tiergate check --commit HEAD"


def _language(trials: Sequence[Trial], kinds: Sequence[str]) -> dict[str, object]:
    guilty = [trial for trial in trials if not trial.is_innocent]
    innocent = [trial for trial in trials if trial.is_innocent]
    by_kind = {kind: [trial.is_right for trial in trials if trial.kind == kind] for kind in kinds}
    return {
        "violations": len(guilty),
        "caught": sum(trial.is_right for trial in guilty),
        "twins": len(innocent),
        "twins_rejected": sum(not trial.is_right for trial in innocent),
        "twins_flagged": sum(trial.is_false_alarm for trial in innocent),
        "kinds": {kind: {"planted": len(of), "right": sum(of)} for kind, of in by_kind.items()},
    }


def _miss(trial: Trial, patch: str) -> dict[str, object]:
    return {
        "language": trial.language,
        "kind": trial.kind,
        "about": trial.plant.about,
        "decision": trial.verdict.decision,
        "reason_codes": list(trial.verdict.reason_codes),
        "patch": patch,
    }
