"""Writing one file's part of a patch in the form that `git apply` takes."""

from collections.abc import Iterator

from tiergate import text
from tiergate.git.objects import FILE_MODE, TreeEntry
from tiergate.git.patch.model import FilePatch, PatchHunk
from tiergate.git.process import quote_path


def git_patch(file: FilePatch, old: TreeEntry | None, content: bytes) -> bytes:
    """Return nothing if git has nothing to do. `old` and `content` are the file as it is now."""
    before, after = file.old_path or file.path, file.path
    old_mode = old.mode if old else file.mode or FILE_MODE
    lines = []
    if not file.old_path:
        lines.append(f"new file mode {old_mode}")
    elif not file.new_path:
        lines.append(f"deleted file mode {old_mode}")
    elif file.mode and (file.mode != old_mode or not old):
        lines += [f"old mode {old_mode if old else FILE_MODE}", f"new mode {file.mode}"]
    if before != after:
        verb = "copy" if file.is_copy else "rename"
        lines += [f"{verb} from {quote_path(before)}", f"{verb} to {quote_path(after)}"]
    old_name, new_name = quote_path(f"a/{before}"), quote_path(f"b/{after}")
    if file.binary_lines:
        lines += [f"index {file.old_id}..{file.new_id}", *file.binary_lines, ""]
    elif file.hunks:
        lines.append(f"--- {old_name if file.old_path else '/dev/null'}")
        lines.append(f"+++ {new_name if file.new_path else '/dev/null'}")
        lines += _hunk_lines(file.hunks, content)
    elif not lines and old:
        return b""
    elif not lines:  # git then reports that the file is missing
        lines.append(f"deleted file mode {old_mode}")
    return "\n".join((f"diff --git {old_name} {new_name}", *lines, "")).encode("latin-1")


def line_hint(hunk: PatchHunk) -> int:
    """Return the first line that git is told. It never shifts a hunk that claims line 1."""
    if not hunk.old_length:
        return hunk.start
    return 2 if hunk.start <= 0 and hunk.lines[0][0] == " " else hunk.start + 1


def _hunk_lines(hunks: list[PatchHunk], content: bytes) -> Iterator[str]:
    """Saving a patch can change its line ends and encoding, so quote lines as the file has them."""
    present = dict.fromkeys(content.decode("latin-1").split("\n")[:-1])
    by_text: dict[str, str] = {}
    growth = 0
    for hunk in hunks:
        position = hunk.start + growth + 1
        yield f"@@ -{line_hint(hunk)},{hunk.old_length} +{position},{hunk.new_length} @@"
        growth += hunk.new_length - hunk.old_length
        for line, following in zip(hunk.lines, [*hunk.lines[1:], ""], strict=False):
            sign, quoted = line[0], line[1:]
            if sign in " -" and following.startswith("\\"):
                last = content.rpartition(b"\n")[2].decode("latin-1")
                quoted = last if _as_text(last) == _as_text(quoted) else quoted
            elif sign in " -" and quoted not in present:
                by_text = by_text or {_as_text(each): each for each in present}
                quoted = by_text.get(_as_text(quoted), quoted)
            yield sign + quoted


def _as_text(line: str) -> str:
    return text.decode(line.encode("latin-1")).rstrip("\r\n")
