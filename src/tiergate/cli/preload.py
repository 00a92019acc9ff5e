"""Importing modules while the main thread waits for git."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from threading import Thread

from tiergate.memory import is_memory_limited


@contextmanager
def importing(module: str) -> Iterator[None]:
    """The thread has ended when the block has, so the caller may fork."""
    if is_memory_limited():  # A thread reserves a heap of its own, and crawls without one.
        yield
        return
    thread = Thread(target=_try_import, args=[module])
    thread.start()
    try:
        yield
    finally:
        thread.join()


def _try_import(module: str) -> None:
    with suppress(Exception):  # The import that needs the module fails too, and is reported.
        import_module(module)
