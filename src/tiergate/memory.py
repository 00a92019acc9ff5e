"""Finding out that memory is short before code that would crash or hang for want of it."""

import mmap
import os
import signal
import sys


def has_room(size: int) -> bool:
    """Say whether the process could take this many more bytes. No page is touched."""
    try:
        mmap.mmap(-1, size, access=mmap.ACCESS_COPY).close()
    except OSError:
        return False
    return True


def is_memory_limited() -> bool:
    """Say whether a limit such as `ulimit -v` can make an allocation fail."""
    if sys.platform == "win32":
        return False
    import resource

    limits = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    return any(limit != resource.RLIM_INFINITY for limit in limits)


def continue_in_a_child(last_words: bytes, failure: int) -> None:
    """Return in a new process. This one ends as that does, but turns a crash into a message.

    Native code crashes when an allocation fails, and no handler in Python can catch that.
    """
    if sys.platform == "win32":
        return
    child = os.fork()
    if not child:
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The child gets Ctrl-C too, and reports it.
    signal.signal(signal.SIGTERM, lambda number, _: os.kill(child, number))
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if -status in (signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGKILL):
        os.write(2, last_words)
    os._exit(status if status >= 0 else failure)
