"""Plant violations and innocent twins in a repository's real code, and count what the gate gets.

Run it from the root of tiergate's checkout:

    python -m benchmarks.recall ../flask
    python -m benchmarks.recall ../hono --kind cycle --count 50 --json

The repository is only read, and is judged by the default config. Exits 1 if under 98% of one
language's violations are caught, or if an innocent twin is rejected.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.recall import report
from benchmarks.recall.corpus import corpora
from benchmarks.recall.trial import KINDS, Trial, choose_plants, judge_plant
from tiergate.cli.output import progress_bar
from tiergate.config.load import default_config
from tiergate.errors import InputError, TiergateError
from tiergate.git import commits
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.git.throwaway import Throwaway, throwaway
from tiergate.languages import LANGUAGES
from tiergate.report.escape import json_document


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    arguments.kinds = list(dict.fromkeys(arguments.kinds or KINDS))
    try:
        with Repository.discover(arguments.repository) as original, throwaway(original) as scratch:
            base = original.resolve_commit(arguments.ref)
            trials = list(_trials(scratch, base, arguments))
            if not trials:
                raise InputError(f"{original.root} has no source in which to plant these kinds.")
            patches = _save_misses(scratch, base, trials, arguments.misses)
    except (TiergateError, OSError) as error:
        print(f"recall: {error}", file=sys.stderr)
        return 2
    name = Path(original.root).name
    summary = report.summarise(
        trials, arguments.kinds, patches, repository=name, commit=base, seed=arguments.seed
    )
    print(json_document(summary) if arguments.json else "\n".join(report.text_lines(summary)))
    return 0 if report.meets_target(summary) else 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.recall",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    languages = sorted({language.name for language in LANGUAGES})
    parser.add_argument("repository")
    parser.add_argument("--ref", default="HEAD", help="the commit to plant in (default: HEAD)")
    parser.add_argument("--count", type=_positive, default=10, help="per kind and language")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kind", dest="kinds", action="append", choices=KINDS)
    parser.add_argument("--language", dest="languages", action="append", choices=languages)
    parser.add_argument(
        "--misses",
        metavar="DIR",
        help="save a patch of each miss here (default: a new temporary one)",
    )
    parser.add_argument("--json", action="store_true")
    return parser


def _positive(word: str) -> int:
    if not word.isdecimal() or int(word) == 0:
        raise argparse.ArgumentTypeError(f"{word!r} is not a whole number above zero")
    return int(word)


def _trials(scratch: Throwaway, base: str, arguments: argparse.Namespace) -> Iterator[Trial]:
    snapshot = Snapshot(scratch.repository, commits.read_commit(scratch.repository, base).tree)
    for language, corpus in corpora(snapshot, default_config()).items():
        if arguments.languages and language not in arguments.languages:
            continue
        progress = progress_bar(language)
        for done, kind in enumerate(arguments.kinds, 1):
            for plant in choose_plants(corpus, kind, arguments.count, arguments.seed):
                yield Trial(language, kind, plant, *judge_plant(scratch, base, corpus, plant))
            progress(done, len(arguments.kinds))


def _save_misses(
    scratch: Throwaway, base: str, trials: Sequence[Trial], folder: str | None
) -> dict[str, str]:
    misses = [trial for trial in trials if trial.is_false_alarm or not trial.is_right]
    if not misses:
        return {}
    place = Path(folder or tempfile.mkdtemp(prefix="tiergate-recall-")).absolute()
    place.mkdir(parents=True, exist_ok=True)
    patches = {}
    for trial in misses:
        file = place / f"{trial.language}-{trial.kind}-{trial.commit[:7]}.patch"
        mailbox = scratch.repository.run("format-patch", "--stdout", f"{base}..{trial.commit}")
        file.write_bytes(mailbox)
        patches[trial.commit] = str(file)
    return patches


if __name__ == "__main__":
    sys.exit(main())
