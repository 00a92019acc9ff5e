import multiprocessing
import os
from types import SimpleNamespace

from tiergate import workers


def test_without_fork_the_work_is_done_in_this_process(monkeypatch):
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.delattr(multiprocessing, "get_context")
    done = list(workers.map_in_processes(lambda task: (task, os.getpid()), range(3)))
    assert done == [(task, os.getpid()) for task in range(3)]
