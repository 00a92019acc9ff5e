import os
import sys

import pytest
from hypothesis import settings

from tests.scratch import ScratchRepository
from tiergate.agents.protocols import PROTOCOLS
from tiergate.config.agents import KNOWN_AGENTS

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

_AMBIENT = (
    "GIT_",
    "GITHUB_",
    "GITLAB_",
    "CI_",
    "PRE_COMMIT",
    "TIERGATE_",
    *(variable for marks in KNOWN_AGENTS.values() for variable in marks.environment),
    *(protocol.project_variable for protocol in PROTOCOLS.values() if protocol.project_variable),
    "NO_COLOR",
    "FORCE_COLOR",
)


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("needs POSIX")


@pytest.fixture(autouse=True, scope="session")
def _isolated_environment(tmp_path_factory):
    """Keep the developer's git config and the CI's variables out of every test."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name == "CI" or name.startswith(_AMBIENT):
                patch.delenv(name)
        (no_settings := tmp_path_factory.mktemp("git") / "config").touch()
        patch.setenv("GIT_CONFIG_GLOBAL", str(no_settings))
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        yield


@pytest.fixture
def repo(tmp_path):
    return ScratchRepository.create(tmp_path / "repo")
