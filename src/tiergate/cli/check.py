"""`tiergate check`: judge one change."""

import argparse
import os
import sys
from contextlib import ExitStack

from tiergate.cli.judging import add_judging_arguments, exit_status
from tiergate.cli.output import add_output_arguments, emit
from tiergate.cli.preload import importing
from tiergate.errors import InputError, UsageError
from tiergate.git.change import Change
from tiergate.git.process import decode_path
from tiergate.git.repository import Repository
from tiergate.git.select import is_ci, select, select_pushed
from tiergate.limits import MAX_INPUT_BYTES
from tiergate.model import Decision, Supplied, Verdict
from tiergate.report.verdict import FORMATS, render, render_nothing

EXAMPLES = """\
examples:
  tiergate check                        what is staged
  tiergate check --worktree             all uncommitted work
  tiergate check --base main            this branch since it left main
  tiergate check --commit HEAD~2        one commit
  git diff | tiergate check --patch -   a patch, applied to a copy
  tiergate check --ci --format github --report sarif=gate.sarif
  tiergate check --base main --coverage coverage.xml
  tiergate check --coverage-before old.xml --coverage-after new.xml

exit status: 0 PASS or REVIEW, 1 REJECT (see --fail-on), 2 the gate could not do its job"""

_MILDEST_FIRST = (Decision.PASS, Decision.REVIEW, Decision.REJECT)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    _add_source_arguments(parser)
    add = parser.add_argument_group("judging").add_argument
    add_judging_arguments(add, fail_on="reject")
    add(
        "--scope",
        action="append",
        default=[],
        metavar="GLOB",
        help="files that this work should touch, for the drift detector; can be repeated",
    )
    add("--agent", metavar="NAME", help="record this try under NAME")
    add("--no-record", action="store_true", help="do not record this check as a try")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    add = parser.add_argument_group("evidence").add_argument
    add(
        "--coverage",
        action="append",
        default=[],
        metavar="FILE",
        help="coverage report that shows which changed lines tests run; can be repeated",
    )
    for side in ("before", "after"):
        add(f"--coverage-{side}", metavar="FILE", help=f"coverage report from {side} the change")
    for side in ("before", "after"):
        add(f"--bench-{side}", metavar="FILE", help=f"benchmark results from {side} the change")
    add_output_arguments(parser, FORMATS)


def _add_source_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the change (default: what is staged)")
    add = group.add_mutually_exclusive_group().add_argument
    add("--base", metavar="REF", help="all that --head has done since it left REF")
    group.add_argument("--head", metavar="REF", help="the end of that range (default: HEAD)")
    add("--commit", metavar="REF", help="one commit, against its first parent")
    add("--patch", metavar="FILE", help="a unified diff, applied to a copy of HEAD; - is stdin")
    add("--worktree", action="store_true", help="all uncommitted work, untracked files too")
    add("--ci", action="store_true", help="the change of this GitHub Actions or GitLab CI job")
    add("--pre-push", action="store_true", help="what is being pushed, in a pre-push hook")


def run(arguments: argparse.Namespace) -> int:
    if answers := os.environ.get("TIERGATE_PROBE"):
        return _answer_probe(answers, arguments)
    supplied = supplied_evidence(arguments)
    with ExitStack() as cleanup:
        with importing("tiergate.cli.change_verdict"):
            repository = cleanup.enter_context(Repository.discover())
            changes = _changes(repository, arguments)
        from tiergate.cli.change_verdict import judge_change

        verdicts = [
            judge_change(change, supplied, arguments) for change in changes if not change.is_empty
        ]
    if not verdicts:
        return nothing_to_judge(changes, arguments)
    verdict = _gravest(verdicts)
    emit(arguments, lambda format, colour: render(verdict, format, colour))
    return exit_status(arguments, [verdict])


def _answer_probe(answers: str, arguments: argparse.Namespace) -> int:
    """Tell `tiergate doctor` that a hook got this far, and exit as a REJECT would."""
    refs = _pushed_refs().splitlines() if arguments.pre_push else []
    with open(answers, "a", encoding="ascii") as file:
        print(len(refs) or int("PRE_COMMIT_LOCAL_BRANCH" in os.environ), file=file)
    print("TIERGATE_PROBE is set, so nothing was judged.")
    return int(arguments.fail_on != "never")


def _pushed_refs() -> str:
    return decode_path(_read("-")) if sys.stdin and not sys.stdin.isatty() else ""


def _changes(repository: Repository, arguments: argparse.Namespace) -> list[Change]:
    if arguments.pre_push and arguments.head is None:
        return select_pushed(repository, _pushed_refs)
    change = select(
        repository,
        base=arguments.base,
        head=arguments.head,
        commit=arguments.commit,
        patch=None if arguments.patch is None else _read(arguments.patch),
        worktree=arguments.worktree,
        ci=arguments.ci,
    )
    return [change]


def _read(path: str) -> bytes:
    """Read one byte past the limit, which is enough for the reader to refuse."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(MAX_INPUT_BYTES + 1) if sys.stdin else b""
        with open(path, "rb") as file:
            return file.read(MAX_INPUT_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}. Check the name.") from error


def supplied_evidence(arguments: argparse.Namespace) -> Supplied:
    coverage = run_time = None
    if reports := _both_sides("coverage", arguments.coverage_before, arguments.coverage_after):
        from tiergate.readers.coverage import read_coverage

        coverage = (read_coverage(reports[0]), read_coverage(reports[1]))
    if results := _both_sides("bench", arguments.bench_before, arguments.bench_after):
        from tiergate.readers.bench import run_time_change

        run_time = run_time_change(*results)
    return Supplied(coverage, run_time, tuple(arguments.coverage))


def _both_sides(flag: str, before: str | None, after: str | None) -> tuple[str, str] | None:
    if before is None and after is None:
        return None
    if before is None or after is None:
        raise UsageError(f"--{flag}-before and --{flag}-after go together. Give both, or neither.")
    return before, after


def _gravest(verdicts: list[Verdict]) -> Verdict:
    """A push of several refs stands or falls as one."""
    gravest = max(verdicts, key=lambda verdict: _MILDEST_FIRST.index(verdict.decision))
    others = (f"Also pushed: {v.label}, {v.decision}." for v in verdicts if v is not gravest)
    return gravest._replace(notes=(*gravest.notes, *others))


def nothing_to_judge(changes: list[Change], arguments: argparse.Namespace) -> int:
    """Let `commit --amend` and `--allow-empty` through, but never turn a CI job green."""
    if arguments.pre_push:
        reason = "the push brings no new commit"
    elif changes[0].kind == "staged":
        reason = "nothing is staged"
    else:
        reason = f"no change in {changes[0].label}"
    emit(arguments, lambda format, _: render_nothing(format, reason))
    is_real_push = arguments.pre_push and changes  # as when a release job pushes a tag
    if (is_ci() or arguments.ci) and not is_real_push:
        raise UsageError(
            f"nothing to judge: {reason}. In CI that is an error: name the change with "
            "--base REF, or with `pre-commit run --from-ref A --to-ref B`."
        )
    return 0
