"""`tiergate init`: write a commented config, warm the index, and install the hook."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path

from tiergate.agents import settings as agent_settings
from tiergate.agents.protocols import PROTOCOLS
from tiergate.agents.tracking import mark_as_seen
from tiergate.atomic import write_file
from tiergate.cli.output import progress_bar
from tiergate.config.load import config_at
from tiergate.config.model import CONFIG_FILE
from tiergate.config.template import commented_config
from tiergate.errors import UsageError
from tiergate.gate.judge import warm_index
from tiergate.git.repository import Repository
from tiergate.install import github_workflows, gitlab_pipeline
from tiergate.install.detect import manager_named
from tiergate.install.hook_checkups import HookCheck
from tiergate.install.manager import record_location
from tiergate.install.pre_commit import Source
from tiergate.report import escape

_EXAMPLES = """\
It adds tiergate to the hook manager that the repository uses, or else writes a plain git hook,
and then has git run the hook to prove that it works. It keeps what is there, and is safe to
run again.

examples:
  tiergate init
  tiergate init --push
  tiergate init --agent claude --agent cursor
  tiergate init --repo <url of the tiergate repo> --rev <commit>
"""
_MANAGERS = {
    "git": "write a plain git hook",
    "husky": "add to husky's scripts",
    "lefthook": "add to lefthook's config",
    "pre-commit": "add to the config of pre-commit, or of prek if the repository uses that",
    "prek": "add to prek's config",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    way = parser.add_mutually_exclusive_group()
    for name, effect in _MANAGERS.items():
        way.add_argument(f"--{name}", action="store_const", const=name, dest="manager", help=effect)
    add = parser.add_argument
    add("--push", action="store_true", help="judge pushes as well as commits")
    add("--repo", metavar="URL", help="have pre-commit or prek fetch tiergate from URL")
    add("--rev", metavar="REV", help="the commit or tag to fetch from --repo")
    add(
        "--agent",
        action="append",
        default=[],
        choices=PROTOCOLS,
        metavar="NAME",
        help=f"install the hook of a coding agent: {', '.join(PROTOCOLS)}; can be repeated",
    )
    add("--no-index", action="store_true", help="leave the index for the first check to build")


def run(arguments: argparse.Namespace) -> int:
    if bool(arguments.repo) != bool(arguments.rev):
        raise UsageError("--repo and --rev go together: give both")
    if arguments.repo and arguments.manager not in (None, "pre-commit", "prek"):
        raise UsageError(
            f"--repo is for pre-commit and prek: leave it or --{arguments.manager} out"
        )
    with Repository.discover() as repository:
        if not repository.has_work_tree:
            raise UsageError("there is no work tree here. Run `tiergate init` in a checkout.")
        for done in _steps(repository, arguments):
            print(escape.terminal(done), flush=True)
    return 0


def _steps(repository: Repository, arguments: argparse.Namespace) -> Iterator[str]:
    root = Path(repository.root)
    config = config_at(repository)
    for name in arguments.agent:
        record_location(repository)
        yield from agent_settings.install(root, PROTOCOLS[name])
        mark_as_seen(repository)
    wants_git_hook = not arguments.agent or arguments.manager or arguments.push or arguments.repo
    if wants_git_hook:
        yield _write_config(root / CONFIG_FILE)
    if not arguments.no_index and repository.find_commit("HEAD"):
        warm_index(repository, config, progress_bar("Indexing"))
        yield "Indexed HEAD"
    if wants_git_hook:
        yield from _install_git_hooks(repository, arguments)
        # A CI job that runs pre-commit now runs the gate too, and may lack the history for it.
        for checkup in (*github_workflows.checkups(root), *gitlab_pipeline.checkups(root)):
            if checkup.status == "broken":
                yield f"Warning: {checkup.message} {checkup.fix}"


def _install_git_hooks(repository: Repository, arguments: argparse.Namespace) -> Iterator[str]:
    stages = ["pre-commit", "pre-push"] if arguments.push else ["pre-commit"]
    source = Source(arguments.repo, arguments.rev) if arguments.repo else None
    manager = manager_named(repository, arguments.manager, source)
    yield from manager.install(stages)
    for stage in stages:
        check = HookCheck(repository, manager, stage)
        for _, status, message, fix in check.checkups():
            # A hook that fails early, as it may offline, lets nothing through unjudged.
            if status == "broken" and not check.fails_before_gate:
                raise UsageError(f"the {stage} hook is not ready. {message} {fix}")
            said = f"Proved: {message}" if status == "ok" else f"Warning: {message}\n{fix}"
            yield from said.split("\n")


def _write_config(path: Path) -> str:
    if os.path.lexists(path):
        return f"Kept {path}"
    write_file(path, commented_config().encode())
    return f"Wrote {path}"
