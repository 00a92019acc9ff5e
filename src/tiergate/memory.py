"""Finding out that memory is short before code that would crash or hang for want of it."""

import mmap


def has_room(size: int) -> bool:
    """Say whether the process could take this many more bytes. No page is touched."""
    try:
        mmap.mmap(-1, size, access=mmap.ACCESS_COPY).close()
    except OSError:
        return False
    return True
