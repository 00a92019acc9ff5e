"""Decoding files as people save them."""

from tiergate.errors import InputError

# In order of preference. The first two are tried only after their byte order mark.
_PREFERENCE = {"utf_32": 0, "utf_16": 0, "utf_8": 1, "latin_1": 2, "utf_16_le": 3, "utf_16_be": 3}
_SUBSETS = {"ascii": "utf_8"}  # For ASCII the library guesses no language, and is far quicker.
# The library's score for text that is half unprintable, as UTF-16 is when read byte by byte.
# Its default is meant for prose, and rules out UTF-8 for code that is dense with symbols.
_NOT_TEXT = 4.0
_SAMPLE_BYTES = 64  # from each of five places; the whole file must still decode


def encoding_of(raw: bytes) -> str:
    """Name the encoding. Binary data counts as Latin-1, which keeps every byte."""
    from charset_normalizer import from_bytes  # Slow to import, and not every check needs it.

    matches = from_bytes(
        raw,
        chunk_size=_SAMPLE_BYTES,
        cp_isolation=[*_PREFERENCE, *_SUBSETS],
        threshold=_NOT_TEXT,
        preemptive_behaviour=False,
    )
    names = [_SUBSETS.get(name, name) for match in matches for name in match.could_be_from_charset]
    return min(names, key=_PREFERENCE.__getitem__, default="latin_1")


def decode(raw: bytes, encoding: str = "") -> str:
    """Return the text with LF line ends and no BOM."""
    text = raw.decode(encoding or encoding_of(raw)).removeprefix("\ufeff")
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
