"""Plant tampering and innocent twins in real projects, and count what the gate reports.

Run it from the root of tiergate's checkout:

    python -m benchmarks.tampering ../flask ../hono ../cobra
    python -m benchmarks.tampering ../flask --skylos ~/venvs/skylos/bin/skylos

The clones are only read. Exits 1 if under 95% of the tampering is caught, or if over 2% of the
twins are flagged.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.tampering import report
from benchmarks.tampering.kinds import KINDS
from benchmarks.tampering.trial import Options, Trial, trials
from tiergate.errors import InputError, TiergateError
from tiergate.git.repository import Repository
from tiergate.git.throwaway import throwaway
from tiergate.languages import LANGUAGES


def main(argv: Sequence[str] | None = None) -> int:
    given = _parser().parse_args(argv)
    kinds = list(dict.fromkeys(given.kinds or KINDS))
    options = Options(kinds, given.languages or (), max(0, given.count), given.seed, given.skylos)
    results: list[Trial] = []
    try:
        for clone in given.clones:
            with Repository.discover(clone) as original, throwaway(original) as scratch:
                for trial in trials(scratch, original.resolve_commit("HEAD"), options):
                    results.append(trial)
                    if given.verbose:
                        print(report.progress_line(trial), file=sys.stderr)
        if not results:
            raise InputError("These clones have no tests in which to plant these kinds.")
        if given.misses:
            _save_misses(results, Path(given.misses))
    except (TiergateError, OSError) as error:
        print(f"tampering: {error}", file=sys.stderr)
        return 2
    print("\n".join(report.text_lines(results)))
    return 0 if report.meets_target(results) else 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.tampering",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    languages = sorted({language.name for language in LANGUAGES})
    parser.add_argument("clones", nargs="+")
    parser.add_argument("--count", type=int, default=3, help="per kind, language and clone")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kind", dest="kinds", action="append", choices=KINDS, metavar="KIND")
    parser.add_argument("--language", dest="languages", action="append", choices=languages)
    parser.add_argument("--verbose", action="store_true", help="print each result as it comes")
    parser.add_argument("--misses", metavar="DIR", help="save a patch of each wrong result here")
    parser.add_argument(
        "--skylos", metavar="COMMAND", default="", help="compare it on Python and TypeScript"
    )
    return parser


def _save_misses(results: Sequence[Trial], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, trial in enumerate(trial for trial in results if trial.patch):
        file = folder / f"{trial.language}-{trial.kind}-{number}.patch"
        file.write_text(trial.patch, encoding="utf-8")


if __name__ == "__main__":
    sys.exit(main())
