"""How many of the gate's REJECTs a reader agrees with, on commits that were labelled before.

    python -m benchmarks.verdicts LABELS.json CLONES

LABELS.json holds {"verdicts": [{"repo": "owner/name", "sha": "...", "decision": "REJECT",
"should_block": true, "why": "..."}]}, where `decision` is the verdict that was labelled. CLONES is
a folder with a clone of each repository under its `name`. Only the labelled REJECTs are judged
again, so a commit that the gate newly rejects is not seen.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import tiergate


class Outcome(NamedTuple):
    commit: str
    should_block: bool
    why: str
    verdict: tiergate.Verdict

    @property
    def is_rejected(self) -> bool:
        return self.verdict.decision is tiergate.Decision.REJECT


def judge_labelled(labels: Path, clones: Path) -> list[Outcome]:
    outcomes = []
    for label in json.loads(labels.read_text(encoding="utf-8"))["verdicts"]:
        if label["decision"] == "REJECT":
            name = label["repo"].rpartition("/")[2]
            verdict = tiergate.check(clones / name, commit=label["sha"])
            commit = f"{name} {label['sha'][:8]}"
            outcomes.append(Outcome(commit, label["should_block"], label.get("why", ""), verdict))
    return outcomes


def report(outcomes: Sequence[Outcome]) -> str:
    """List each disagreement, and then the two figures."""
    lines = [
        f"{'missed' if found.should_block else 'wrongly rejected'}: {found.commit} "
        f"{found.verdict.decision} {' '.join(found.verdict.reason_codes)} ({found.why})"
        for found in outcomes
        if found.is_rejected != found.should_block
    ]
    right = sum(found.should_block for found in outcomes)
    rejected = sum(found.is_rejected for found in outcomes)
    both = sum(found.should_block and found.is_rejected for found in outcomes)
    share = f" ({both / rejected:.0%})" if rejected else ""
    lines.append(f"Of {right} commits that should be blocked, {both} are rejected.")
    lines.append(f"Of {rejected} that are rejected, {both} should be blocked{share}.")
    return "\n".join(lines)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("labels", type=Path)
    parser.add_argument("clones", type=Path)
    given = parser.parse_args(arguments)
    try:
        print(report(judge_labelled(given.labels, given.clones)))
    except KeyError as error:
        parser.error(f"{given.labels} lacks the key {error}")
    except (OSError, ValueError, tiergate.TiergateError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
