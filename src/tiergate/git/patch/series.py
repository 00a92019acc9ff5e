"""From the bytes of a patch file to its patches: encoding, line ends and mail wrapping."""

import codecs
import re
from itertools import pairwise

from tiergate import text
from tiergate.errors import InputError
from tiergate.git.patch.model import PatchDocument
from tiergate.git.patch.reader import GIT_HEADER, PatchReader
from tiergate.limits import MAX_INPUT_BYTES

_MAIL_START = re.compile(r"From [0-9a-f]{40,64} ")
_COVER_LETTER = re.compile(r"Subject: \[[^\]]*\b0+/\d+\]")
_DIFFSTAT_TOTAL = re.compile(r" \d+ files? changed")
_SUBJECT = re.compile(r"^Subject: (?:\[[^\]]*\] )?(.*(?:\n .*)*)", re.MULTILINE)


def read_series(raw: bytes) -> list[PatchDocument]:
    if len(raw) > MAX_INPUT_BYTES:
        raise InputError(f"the patch is over the limit of {MAX_INPUT_BYTES:,} bytes. Split it.")
    lines = _lines(raw)
    starts = [number for number, line in enumerate(lines) if _MAIL_START.match(line)]
    bounds = [*starts, len(lines)]
    series = [PatchReader(lines[: bounds[0]], 1).read()]
    series += [_read_mail(lines[start:end], start + 1) for start, end in pairwise(bounds)]
    if not any(patch.files for patch in series):
        problem = "holds no unified diff" if any(map(str.strip, lines)) else "is empty"
        raise InputError(
            f"the patch {problem}, so nothing was judged. "
            "Make it with `git diff --no-color`, `git format-patch` or `diff -u`."
        )
    return series


def _lines(raw: bytes) -> list[str]:
    """Split on LF alone. Latin-1 stands for bytes, so that each file keeps its own encoding."""
    if (encoding := text.encoding_of(raw)) not in ("utf_8", "latin_1"):
        raw = raw.decode(encoding).encode()
    raw = raw.removeprefix(codecs.BOM_UTF8)
    lines = raw.decode("latin-1").removesuffix("\n").split("\n")
    headers = (line for line in lines if line.startswith((GIT_HEADER, "--- ")))
    if next(headers, "").endswith("\r"):  # else a CR belongs to the patched file
        return [line.removesuffix("\r") for line in lines]
    return lines


def _read_mail(lines: list[str], first_line: int) -> PatchDocument:
    if any(map(_COVER_LETTER.match, lines[: _find(lines, "", 0)])):
        return PatchDocument([])
    message_end, diff_start = _split_mail(lines)
    patch = PatchReader(lines[diff_start:], first_line + diff_start).read()
    headers, _, body = "\n".join(lines[:message_end]).partition("\n\n")
    subject = found[1].replace("\n", "") if (found := _SUBJECT.search(headers)) else ""
    message = f"{subject}\n\n{body}".strip(" \n") + "\n"
    return patch._replace(message=text.decode(message.encode("latin-1")))


def _split_mail(lines: list[str]) -> tuple[int, int]:
    """Find where the message ends and the diff starts. The message may quote a diff of its own."""
    separator = None
    for number, line in enumerate(lines):
        if line == "---":
            separator = number
        elif separator is not None and _DIFFSTAT_TOTAL.match(line):
            start = _find(lines, "", number) + 1
            if start < len(lines) and lines[start].startswith(GIT_HEADER):
                return separator, start
            separator = None
    start = next((n for n, line in enumerate(lines) if line.startswith("diff --")), len(lines))
    end = min(start, _find(lines, "---", 0))
    return end, end


def _find(lines: list[str], wanted: str, start: int) -> int:
    try:
        return lines.index(wanted, start)
    except ValueError:
        return len(lines)
