"""Files as people save them."""

import codecs
import tracemalloc

import pytest

from tests.git.support import summary
from tiergate.errors import UnreadableError
from tiergate.git import sources
from tiergate.limits import MAX_SOURCE_BYTES

BEFORE = "café = 1\nb = 2\nc = 'é'\n"
AFTER = "café = 1\nb = 3\nc = 'é'\nd = 4\n"
SAVERS = {
    "utf-8": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "latin-1": lambda text: text.encode("latin-1"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
}
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))
uncommitted = pytest.mark.parametrize("source", [sources.staged, sources.worktree])


@uncommitted
def test_hunks_follow_the_text_however_each_side_is_saved(repo, git, source):
    pairs = {f"{old} to {new}.py": (SAVERS[old], SAVERS[new]) for old in SAVERS for new in SAVERS}
    repo.commit({name: old(BEFORE) for name, (old, _) in pairs.items()})
    repo.stage({name: new(AFTER) for name, (_, new) in pairs.items()})
    assert summary(source(git)) == dict.fromkeys(pairs, ([2], [2, 4]))


def test_saving_in_another_way_changes_no_line(repo, git):
    repo.commit(dict.fromkeys(SAVERS, BEFORE))
    repo.stage({name: save(BEFORE) for name, save in SAVERS.items()})
    change = sources.staged(git)
    assert len(change.files) == len(SAVERS) - 1
    assert {(file.hunks, file.binary) for file in change.files} == {((), False)}


@pytest.mark.parametrize("attribute", ["-diff", "binary", "diff"])
def test_attributes_hide_nothing(repo, git, attribute):
    wide = SAVERS["utf-16"]
    files = {"a.py": BEFORE, "gone.py": "x\n", "wide.py": wide(BEFORE)}
    repo.commit({".gitattributes": f"* {attribute}\n", **files})
    repo.stage({"a.py": AFTER, "gone.py": None, "wide.py": wide(AFTER), "picture.png": PICTURE})
    assert summary(sources.staged(git)) == {
        "a.py": ([2], [2, 4]),
        "gone.py": ([1], []),
        "picture.png": ([], []),
        "wide.py": ([2], [2, 4]),
    }


def test_a_flood_of_warnings_does_not_stall_git(repo, git):
    repo.stage({"a.py": "x\n"})
    repo.write({".git/info/attributes": "!negated diff\n" * 5000})
    assert summary(sources.staged(git)) == {"a.py": ([], [1])}


def test_only_a_line_feed_ends_a_line(repo, git):
    repo.commit({"a.py": "keep\n"})
    repo.stage({"a.py": "keep\nform\x0cfeed\nlone\rreturn\n\u2028\n-- a\n++ b\n@@ -1 +1 @@\nend"})
    assert summary(sources.staged(git)) == {"a.py": ([], [2, 3, 4, 5, 6, 7, 8])}


@uncommitted
def test_binary_files_have_no_hunks_but_a_stray_nul_hides_no_source(repo, git, source):
    repo.commit({"was_binary.py": PICTURE})
    repo.stage({"a.png": PICTURE, "nul.js": "const end = '\0';\n", "was_binary.py": "x\n"})
    change = source(git)
    assert [file.binary for file in change.files] == [True, False, False]
    assert summary(change) == {"a.png": ([], []), "nul.js": ([], [1]), "was_binary.py": ([], [1])}
    assert change.after.read("a.png") == PICTURE


@uncommitted
def test_a_huge_file_is_named_and_not_loaded(repo, git, source):
    huge = b"x = 1\n" * MAX_SOURCE_BYTES
    repo.stage({"huge.py": huge, "small.py": "x\n"})
    tracemalloc.start()
    change = source(git)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(huge) / 2
    assert [(f.path, f.binary) for f in change.files] == [("huge.py", True), ("small.py", False)]
    assert change.files[0].new_blob == repo.git("rev-parse", ":huge.py")
    assert change.after.read("huge.py") == huge
    with pytest.raises(UnreadableError, match="over the limit"):
        git.read_blob(change.files[0].new_blob, limit=MAX_SOURCE_BYTES)
