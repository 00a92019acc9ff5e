"""Writing to a stream that may be closed or full."""

import contextlib
import errno
import os
import sys
from collections.abc import Iterator
from typing import TextIO


@contextlib.contextmanager
def writing_to(stream: TextIO) -> Iterator[None]:
    """Give up a stream that fails. Only a closed pipe is no error."""
    try:
        yield
    except OSError as error:
        # What is still buffered would fail again when Python exits, and change the exit status.
        with contextlib.suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        is_closed_pipe = isinstance(error, BrokenPipeError) or (
            sys.platform == "win32" and error.errno == errno.EINVAL
        )
        if not is_closed_pipe:  # `| head` has read all that it wants
            raise
