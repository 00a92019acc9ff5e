"""Importing modules while the main thread waits for git."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from threading import Thread


@contextmanager
def loading(modules: Iterable[str]) -> Iterator[Thread]:
    """Join the thread before forking: a process with two threads may not."""

    def load() -> None:
        with suppress(Exception):  # The import that needs the module will report it.
            for module in modules:
                import_module(module)

    thread = Thread(target=load)
    thread.start()
    try:
        yield thread
    finally:
        thread.join()
