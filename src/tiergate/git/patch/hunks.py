"""Applying one file's hunks to its content."""

import io
from collections.abc import Iterator

from tiergate import text
from tiergate.errors import InputError
from tiergate.git.patch.model import FilePatch, PatchHunk


def apply_hunks(content: bytes, file: FilePatch) -> bytes:
    """A hunk may have shifted, as for `git apply`, but every line of it must match."""
    lines = io.BytesIO(content).readlines()
    keys = [_key(line) for line in lines]
    result: list[bytes] = []
    done = shift = 0
    for number, hunk in enumerate(file.hunks, 1):
        place = _locate(hunk, keys, hunk.start + shift, done)
        if place is None:
            raise does_not_apply(
                f"hunk {number} of {file.path} ({hunk.header}, line {hunk.patch_line} of the "
                "patch) does not match the file"
            )
        shift = place - hunk.start
        result += lines[done:place]
        done = place
        for sign, line in hunk.lines:
            if sign != "-":
                result.append(line if sign == "+" else lines[done])
            done += sign != "+"
    result += lines[done:]
    ended = (line if line.endswith(b"\n") else line + b"\n" for line in result[:-1])
    return b"".join((*ended, *result[-1:]))


def does_not_apply(problem: str) -> InputError:
    return InputError(
        f"the patch does not apply to HEAD: {problem}. "
        "Make it again with `git diff HEAD`, or check out the commit that it was made from."
    )


def _key(line: bytes) -> str:
    """Saving a patch can change its line ends and its encoding."""
    return text.decode(line).rstrip("\r\n")


def _locate(hunk: PatchHunk, keys: list[str], expected: int, lowest: int) -> int | None:
    wanted = [_key(line) for sign, line in hunk.lines if sign != "+"]
    highest = len(keys) - len(wanted)
    if not wanted:
        return expected if lowest <= expected <= highest else None
    # Context on one side only means that the hunk touches that end of the file.
    opens, closes = hunk.lines[0].sign == " ", hunk.lines[-1].sign == " "
    if opens and not closes:
        lowest = max(lowest, highest)
    elif closes and not opens and hunk.start == 0:
        highest = min(highest, 0)
    for place in _nearest_first(expected, lowest, highest):
        if keys[place] == wanted[0] and keys[place : place + len(wanted)] == wanted:
            return place
    return None


def _nearest_first(expected: int, lowest: int, highest: int) -> Iterator[int]:
    middle = min(max(expected, lowest), highest)
    for distance in range(highest - lowest + 1):
        for place in (middle + distance, middle - distance):
            if lowest <= place <= highest:
                yield place
