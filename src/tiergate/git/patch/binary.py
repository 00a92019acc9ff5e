"""Git's binary patches. UTF-16 source, and source marked `-diff`, travels in them."""

import base64
import io
import zlib

from tiergate.git.patch.model import BinaryData, FilePatch, malformed
from tiergate.limits import MAX_INPUT_BYTES

_MORE = 0x80  # in a size, another byte follows; in an instruction, copy from the old content
_LONGEST_COPY = 0x10000


def read_data(lines: list[str], start: int, file: FilePatch) -> tuple[BinaryData, int]:
    """Decode the block at `start`, and return where it ends."""
    end = next((at for at in range(start, len(lines)) if not lines[at]), len(lines))
    try:
        heading, *rows = lines[start:end]
        kind, size = heading.split(" ")
        # A row's first letter gives its length; zlib ignores the padding of the last.
        packed = b"".join(base64.b85decode(row[1:]) for row in rows)
        content = zlib.decompressobj().decompress(packed, MAX_INPUT_BYTES)
        is_whole = kind in ("literal", "delta") and len(content) == int(size)
    except (ValueError, zlib.error):
        is_whole = False
    if not is_whole:
        raise malformed(file.patch_line, f"the binary data of {file.path} is damaged or too large")
    return BinaryData(kind == "delta", content), end


def apply_delta(old: bytes, delta: bytes) -> bytes | None:
    """Return None if the delta was not made for this content."""
    stream = io.BytesIO(delta)
    old_size, new_size = _read_size(stream), _read_size(stream)
    if old_size != len(old) or new_size > MAX_INPUT_BYTES:
        return None
    new = bytearray()
    while len(new) <= new_size and (byte := stream.read(1)):
        instruction = byte[0]
        if instruction & _MORE:
            offset = _read_sparse(stream, instruction, 4)
            length = _read_sparse(stream, instruction >> 4, 3) or _LONGEST_COPY
            new += old[offset : offset + length]
        else:
            new += stream.read(instruction)
    return bytes(new) if len(new) == new_size else None


def _read_size(stream: io.BytesIO) -> int:
    size = 0
    for shift in range(0, 64, 7):
        byte = int.from_bytes(stream.read(1))
        size |= (byte & ~_MORE) << shift
        if not byte & _MORE:
            break
    return size


def _read_sparse(stream: io.BytesIO, present: int, width: int) -> int:
    """Read a number of which only the bytes flagged in `present` are stored."""
    places = (place for place in range(width) if present >> place & 1)
    return sum(int.from_bytes(stream.read(1)) << 8 * place for place in places)
