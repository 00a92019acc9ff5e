"""Writes a file so that a failure leaves its earlier content."""

import contextlib
import errno
import os
import stat

_MAX_LINKS = 40
_NAME_BYTES = 8


def write_file(path: str | os.PathLike[str], content: bytes, mode: int | None = None) -> None:
    """Write all of `content` or nothing. The file keeps its links, its owner and its mode.

    `mode` gives it another mode. A device, a pipe or an open descriptor is written as a stream.
    """
    if (descriptor := _descriptor_named(os.fspath(path))) is not None:
        with open(descriptor, "wb", closefd=False) as stream:
            stream.write(content)
        return
    try:
        present = os.stat(path)
    except FileNotFoundError:
        present = None
    if present and not stat.S_ISREG(present.st_mode):
        with open(path, "wb") as stream:
            stream.write(content)
        return
    if present and not os.access(path, os.W_OK):  # A rename would succeed all the same.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    target = os.path.realpath(path)
    try:
        if not _replace(target, content, present, mode):
            _overwrite(target, content, mode)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error  # not the draft's


def _descriptor_named(path: str) -> int | None:
    """Recognise /dev/stdout and its kin. They may lead to a log that must not be replaced."""
    descriptors = os.path.realpath("/dev/fd")
    for _ in range(_MAX_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == descriptors:
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def _replace(target: str, content: bytes, present: os.stat_result | None, mode: int | None) -> bool:
    """Rename a finished draft over the target. Return False if it must be written in place."""
    draft = os.path.join(os.path.dirname(target), f".tiergate-{os.urandom(_NAME_BYTES).hex()}")
    if mode is None and present:
        mode = stat.S_IMODE(present.st_mode)
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if present and not _can_stand_in(os.stat(draft), present):
            return False
        os.replace(draft, target)
    except OSError as error:
        # The folder may be read-only, or the file mounted by itself, as in a container.
        if present and error.errno in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY):
            return False
        raise
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)
    return True


def _can_stand_in(draft: os.stat_result, present: os.stat_result) -> bool:
    has_same_owner = (draft.st_uid, draft.st_gid) == (present.st_uid, present.st_gid)
    return has_same_owner and present.st_nlink == 1


def _overwrite(target: str, content: bytes, mode: int | None) -> None:
    """Write the part that needs new room first, so that a full disk costs no earlier content."""
    earlier_size = os.path.getsize(target)
    try:
        with open(target, "ab") as file:
            file.write(content[earlier_size:])
    except OSError:
        os.truncate(target, earlier_size)
        raise
    with open(target, "r+b") as file:
        file.write(content)
        file.truncate()
    if mode is not None:
        os.chmod(target, mode)
