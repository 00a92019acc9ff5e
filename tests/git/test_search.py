"""A search gives the same files whether git makes it or the held contents do."""

import pytest

from tiergate import limits
from tiergate.git import commits

FILES = {
    "a.py": "total = 1\n",
    "deep/b.py": "print(total)\n\0",
    "c.py": "subtotal = total_due\n",
    "d.txt": "total\n",
}


@pytest.mark.parametrize("room", [limits.MAX_SEARCHED_BYTES, 20], ids=["held", "too large"])
def test_early_and_late_searches_agree(repo, open_repository, monkeypatch, room):
    monkeypatch.setattr(limits, "MAX_SEARCHED_BYTES", room)
    shas = repo.commit(FILES), repo.commit({"a.py": "x = 1\n", "e.py": "total()\n"})
    repository = open_repository(repo.path)
    old, new = (commits.read_commit(repository, sha).tree for sha in shas)
    for _ in range(3):
        assert repository.search.paths(old, ["total"], (".py",)) == {"a.py", "deep/b.py"}
        assert repository.search.paths(new, ["total"], (".py",)) == {"e.py", "deep/b.py"}
    assert repository.search.paths(new, ["absent\ntotal"], (".txt",)) == {"d.txt"}
