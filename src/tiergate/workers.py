"""Work on all cores."""

import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from tiergate.errors import TiergateError
from tiergate.memory import has_room

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_MAX_WORKERS = 8
_POOL_BYTES = 256 * 1024 * 1024  # the address space for the stacks and heaps of its threads
_inherited: list[Callable[[Any], Any]] = []  # in a worker, the function that it runs


def worker_count() -> int:
    """Only a fork is quick enough to start, and only safe on Linux or macOS with one thread."""
    if sys.platform == "win32" or threading.active_count() > 1 or multiprocessing.parent_process():
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MAX_WORKERS)


def map_in_processes(work: Callable[[_Task], _Result], tasks: Sequence[_Task]) -> Iterator[_Result]:
    """Yield each task's result, in order."""
    with in_background(work, tasks) as results:
        yield from results


@contextlib.contextmanager
def in_background(
    work: Callable[[_Task], _Result], tasks: Sequence[_Task], *, even_one: bool = False
) -> Iterator[Iterator[_Result]]:
    """Start on the tasks, so that this process can do other work before it takes their results.

    Tasks and results are pickled. `work` is not, so the workers share all that it holds.
    A single task is done here, when its result is asked for, unless `even_one` is set.
    """
    workers = min(worker_count(), len(tasks))
    is_worth_it = workers > 1 or (even_one and worker_count() > 1)
    pool = _start_pool(workers, work) if is_worth_it else None
    if pool is None:
        yield map(work, tasks)
        return
    try:
        with _interrupts_held():  # This forks, and a worker is born with the parent's handler.
            results = pool.map(_work_on, tasks)
        yield results
    except BrokenProcessPool:
        raise TiergateError("a worker process died, perhaps for want of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextlib.contextmanager
def collecting_by_hand() -> Iterator[None]:
    """Keep all new objects in the youngest generation, so that one quick pass frees the trees.

    Syntax trees hold cycles, and the collector would go over them many times while they are in use.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _start_pool(workers: int, work: Callable[[_Task], _Result]) -> ProcessPoolExecutor | None:
    if not has_room(_POOL_BYTES):  # A pool that cannot start a thread waits for ever.
        return None
    try:
        return ProcessPoolExecutor(
            workers, multiprocessing.get_context("fork"), _begin_work, (work,)
        )
    except (OSError, NotImplementedError):  # Some sandboxes have no semaphores.
        return None


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    if sys.platform == "win32":
        raise AssertionError("Windows has no fork, and so no pool")
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _work_on(task: object) -> Any:
    return _inherited[0](task)


def _begin_work(work: Callable[[_Task], _Result]) -> None:
    _inherited.append(work)
    gc.freeze()  # A pass over the objects of the parent would copy every page that they are on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent reports Ctrl-C, once.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker whose parent was killed would wait for ever, and hold the hook's pipes open."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
