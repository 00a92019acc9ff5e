"""Decoding files as people save them."""

import codecs

from tiergate.errors import InputError

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SNIFFED_BYTES = 400
_WIDE_SHARE = 0.8


def wide_or_marked_encoding(raw: bytes) -> str | None:
    """Name the encoding that a byte order mark, or UTF-16's pattern of NULs, gives away."""
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    head = raw[:_SNIFFED_BYTES]
    if b"\0" in head and len(raw) % 2 == 0:
        even, odd = head[::2].count(0), head[1::2].count(0)
        if min(even, odd) == 0 and max(even, odd) >= len(head) // 2 * _WIDE_SHARE:
            return "utf-16-le" if odd else "utf-16-be"
    return None


def decode(raw: bytes) -> str:
    """Return the text of UTF-8, UTF-16, UTF-32 or Latin-1 bytes, with LF line ends and no BOM."""
    encoding = wide_or_marked_encoding(raw)
    try:
        text = raw.decode(encoding or "utf-8", "replace" if encoding else "strict")
    except UnicodeDecodeError:
        text = raw.decode("latin-1")
    return text.replace("\r\n" if "\n" in text else "\r", "\n")


def read_text(path: str, limit: int) -> str:
    """Return the decoded text of a file that the user named, which may be a pipe."""
    try:
        with open(path, "rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}. Check the path.") from error
    if len(raw) > limit:
        raise InputError(f"{path} is over the limit of {limit:,} bytes. Check the path.")
    return decode(raw)
