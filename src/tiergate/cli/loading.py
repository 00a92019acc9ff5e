"""Importing modules while the main thread waits for git or the parser."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from threading import Thread


@contextmanager
def loading(modules: Iterable[str]) -> Iterator[None]:
    """The last module must be needed before any fork, so that this thread has ended by then."""

    def load() -> None:
        with suppress(Exception):  # The import that needs the module will report it.
            for module in modules:
                import_module(module)

    thread = Thread(target=load)
    thread.start()
    try:
        yield
    finally:
        thread.join()
