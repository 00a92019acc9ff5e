"""Gathers the steps of every pipeline of a repository."""

from collections.abc import Iterable
from typing import NamedTuple

from tiergate.errors import UnreadableError
from tiergate.languages.modules import Files
from tiergate.readers.automation import GITLAB_FILE, github, gitlab
from tiergate.readers.automation.steps import JobStep


class StepsRead(NamedTuple):
    steps: list[JobStep]
    unread: dict[str, str]  # the files that could not be read, each with why

    def add(self, path: str, steps: Iterable[JobStep]) -> None:
        try:
            self.steps.extend(list(steps))
        except UnreadableError as error:
            self.unread[path] = str(error)


def read_pipelines(files: Files) -> StepsRead:
    found = StepsRead([], {})
    for path in github.workflow_paths(files):
        found.add(path, github.workflow_steps(files, path))
    if files.is_file(GITLAB_FILE):
        found.add(GITLAB_FILE, gitlab.pipeline_steps(files))
    return found
