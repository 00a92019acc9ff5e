import pytest

import tiergate


@pytest.fixture
def judged(repo):
    """Return `judged(before, after, **options)`: commit one, stage the other, and judge that."""

    def judge(before, after, **options):
        repo.commit(before)
        repo.stage(after)
        return tiergate.check(repo.path, **options)

    return judge
