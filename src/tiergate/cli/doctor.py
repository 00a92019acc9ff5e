"""`tiergate doctor`: check that the gate is wired in, and name each fix."""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from tiergate.agents.settings import installed_agent_hooks
from tiergate.cli.output import add_output_arguments, emit
from tiergate.config.load import config_at, config_for
from tiergate.config.model import CONFIG_FILE
from tiergate.errors import TiergateError
from tiergate.git import sources
from tiergate.git.repository import Repository
from tiergate.install import ci_jobs, github_workflows, gitlab_pipeline
from tiergate.install.checkup import Checkup
from tiergate.install.detect import manager_in_use
from tiergate.install.hook_checkups import HookCheck
from tiergate.report import escape
from tiergate.report.style import Style, Tone

_SCHEMA_VERSION = 1
_TONES: dict[str, Tone] = {"ok": "good", "warning": "warn", "broken": "bad"}
_EXAMPLES = """\
It checks the config, the git hooks, the CI jobs and the coding agents' hooks. To try a git
hook, it has git run it with your other commands left out; nothing is committed or pushed.

examples:
  tiergate doctor
  tiergate doctor --format json

exit status: 0 nothing is broken, 1 something is, 2 it could not look"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument(
        "--run-hooks",
        action="store_true",
        help="try a hook even if your other commands in it would run too",
    )
    add_output_arguments(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    with Repository.discover() as repository:
        repository.require_work_tree()
        checkups = [
            *_or_its_error("config", partial(_config, repository)),
            *_or_its_error("pre-commit", partial(_git_hooks, repository, arguments.run_hooks)),
            *_ci(Path(repository.root)),
            *_agents(repository.root),
        ]
    is_sound = all(checkup.status != "broken" for checkup in checkups)
    document = {"schema_version": _SCHEMA_VERSION, "ok": is_sound, "checks": checkups}
    emit(
        arguments,
        lambda format, colour: (
            escape.json_document(document) if format == "json" else _text(checkups, Style(colour))
        ),
    )
    return 0 if is_sound else 1


def _or_its_error(subject: str, examine: Callable[[], Iterable[Checkup]]) -> list[Checkup]:
    try:
        return list(examine())
    except TiergateError as error:
        return [Checkup(subject, "broken", str(error), "Mend that, and run the doctor again.")]


def _config(repository: Repository) -> Iterator[Checkup]:
    config_at(repository)
    _, notes = config_for(sources.staged(repository))
    file = Path(repository.root, CONFIG_FILE)
    for note in notes:
        message, _, advice = note.partition(". ")
        fix = "Commit it." if file.is_file() and not file.is_symlink() else advice
        yield Checkup("config", "warning", f"{message.removesuffix('.')}.", fix)
    if not notes:
        message = f"{CONFIG_FILE} is valid." if file.exists() else "The defaults apply."
        yield Checkup("config", "ok", message)


def _git_hooks(repository: Repository, run_others: bool) -> list[Checkup]:
    manager = manager_in_use(repository)
    commit, push = (
        HookCheck(repository, manager, stage, run_others=run_others).checkups()
        for stage in ("pre-commit", "pre-push")
    )
    if not commit:
        where = "No git hook" if manager.name == "git" else f"No hook of {manager.name}"
        message = f"{where} names tiergate, so commits are not judged."
        fix = "Run `tiergate init`. If another script runs it, try `tiergate doctor --run-hooks`."
        commit = [Checkup("pre-commit", "warning" if push else "broken", message, fix)]
    return [*commit, *push]


def _ci(root: Path) -> list[Checkup]:
    return [*github_workflows.checkups(root), *gitlab_pipeline.checkups(root)] or [
        ci_jobs.warning(
            "No GitHub or GitLab job runs tiergate, and `git commit --no-verify` skips any hook.",
            "Add a job that runs `tiergate check --ci`, and make it a required check.",
        )
    ]


def _agents(root: str) -> Iterator[Checkup]:
    for name, title, path, problems, knows_session_start in installed_agent_hooks(root):
        for problem in problems:
            fix = f"Mend that, and run `tiergate init --agent {name}`."
            yield Checkup(name, "broken", f"{title}: {problem.removesuffix('.')}.", fix)
        if not knows_session_start:
            guesses = f"{title}: the hook has to guess which commits a session made."
            yield Checkup(name, "warning", guesses, f"Run `tiergate init --agent {name}`.")
        elif not problems:
            yield Checkup(name, "ok", f"{path} has {title} run tiergate.")


def _text(checkups: Sequence[Checkup], style: Style) -> str:
    status_width = max(len(checkup.status) for checkup in checkups)
    subject_width = max(len(checkup.subject) for checkup in checkups)
    indent = " " * len(f"{'':{status_width}}  {'':{subject_width}}  ")
    lines = []
    for subject, status, message, fix in checkups:
        first, *rest = map(escape.terminal, message.split("\n"))
        label = style.tone(_TONES[status], status.ljust(status_width))
        lines.append(f"{label}  {subject:{subject_width}}  {first}")
        lines += [indent + line for line in rest]
        if fix:
            lines.append(f"{indent}Fix: {escape.terminal(fix)}")
    return "\n".join(lines)
