import pytest

from tests.languages.imports.support import committed
from tests.scratch import ScratchRepository


@pytest.fixture(scope="module")
def project(request, tmp_path_factory):
    """A repository of the test module's `EMPTY` and `WRITTEN` files."""
    scratch = ScratchRepository.create(tmp_path_factory.mktemp("imports") / "repo")
    with committed(scratch, request.module.EMPTY, request.module.WRITTEN) as built:
        yield built
