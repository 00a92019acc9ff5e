import pytest

from tests.agents.driving import Driver
from tests.hooks import changes


@pytest.fixture
def repo(repo):
    repo.commit(changes.START)
    return repo


@pytest.fixture
def claude(repo):
    """Claude Code, with its session begun and its first prompt given."""
    driver = Driver(repo)
    driver.send("start")
    driver.send("prompt")
    return driver
