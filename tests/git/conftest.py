import pytest

from tiergate.git.repository import Repository


@pytest.fixture
def open_repository():
    opened = []

    def discover(path):
        opened.append(Repository.discover(path))
        return opened[-1]

    yield discover
    for repository in opened:
        repository.close()


@pytest.fixture
def git(repo, open_repository):
    """The product's view of the scratch repository."""
    return open_repository(repo.path)
