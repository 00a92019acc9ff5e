"""Finding the work trees that an event is about. The agent may stand somewhere else."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from tiergate.agents.events import HookEvent
from tiergate.agents.protocols import CLAUDE, Moment
from tiergate.agents.settings import is_installed
from tiergate.errors import GitError
from tiergate.git.repository import Repository


def projects_of(event: HookEvent) -> list[Repository]:
    """Return the project, or each of a workspace, and a linked work tree that the agent is in."""
    here = event.folder or "."
    projects = _repositories(*event.workspaces)
    for folder in _likely_projects(event):
        projects = projects or _repositories(folder)
    if not projects:
        return [Repository.discover(event.folder or next(iter(event.workspaces), "."))]
    shared = {project.common_dir for project in projects}
    linked = [found for found in _repositories(here) if found.common_dir in shared]
    return list({repository.root: repository for repository in (*projects, *linked)}.values())


def _likely_projects(event: HookEvent) -> Iterator[str]:
    """Yield the folder that the agent names, then those around it whose settings hold the hook."""
    if named := os.environ.get(event.host.project_variable):
        yield named
    for start in (Path(event.folder).absolute(), Path.cwd()):
        for folder in (start, *start.parents):
            if any(is_installed(folder, each, Moment.STOP) for each in (event.host, CLAUDE)):
                yield str(folder)


def _repositories(*folders: str) -> list[Repository]:
    found = []
    for folder in folders:
        with contextlib.suppress(GitError):  # a workspace can hold folders that git does not track
            found.append(Repository.discover(folder))
    return [repository for repository in found if repository.has_work_tree]
