"""`tiergate init`: write a commented config, warm the index, and install the hook."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path

from tiergate.agents import settings as agent_settings
from tiergate.agents.protocols import PROTOCOLS
from tiergate.agents.tracking import mark_as_seen
from tiergate.cli.output import progress_bar
from tiergate.config.load import config_at
from tiergate.config.model import CONFIG_FILE
from tiergate.config.template import commented_config
from tiergate.errors import UsageError
from tiergate.gate.judge import warm_index
from tiergate.git.repository import Repository
from tiergate.install import git_hooks, pre_commit
from tiergate.report import escape

_EXAMPLES = """\
It keeps what is there, and is safe to run again. Without --git or --pre-commit, it uses
pre-commit if the repository has a .pre-commit-config.yaml, and a plain git hook if not.

examples:
  tiergate init
  tiergate init --git --push
  tiergate init --agent claude --agent cursor
  tiergate init --repo <url of the tiergate repo> --rev <commit>
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    way = parser.add_mutually_exclusive_group()
    way.add_argument("--git", action="store_true", help="write a plain git hook")
    way.add_argument("--pre-commit", action="store_true", help="add to the pre-commit config")
    add = parser.add_argument
    add("--push", action="store_true", help="judge pushes as well as commits")
    add("--repo", metavar="URL", help="have pre-commit fetch tiergate from URL, as a team would")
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
    if arguments.repo and arguments.git:
        raise UsageError("--repo is for pre-commit: leave it or --git out")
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
        yield from agent_settings.install(root, PROTOCOLS[name])
        mark_as_seen(repository)
    names_a_git_hook = arguments.git or arguments.pre_commit or arguments.push or arguments.repo
    is_for_agents_only = arguments.agent and not names_a_git_hook
    if not is_for_agents_only:
        yield _write_config(root / CONFIG_FILE)
    if not arguments.no_index and repository.find_commit("HEAD"):
        warm_index(repository, config, progress_bar("Indexing"))
        yield "Indexed HEAD"
    if is_for_agents_only:
        return
    stages = ["pre-commit", "pre-push"] if arguments.push else ["pre-commit"]
    asked = arguments.pre_commit or arguments.repo
    if asked or (not arguments.git and (root / pre_commit.CONFIG_FILE).exists()):
        source = pre_commit.Source(arguments.repo, arguments.rev) if arguments.repo else None
        yield pre_commit.add_hooks(root, stages, source)
        yield pre_commit.activate(root, stages)
    else:
        yield from (git_hooks.install(repository, stage) for stage in stages)


def _write_config(path: Path) -> str:
    if os.path.lexists(path):
        return f"Kept {path}"
    path.write_text(commented_config(), encoding="utf-8", newline="\n")
    return f"Wrote {path}"
