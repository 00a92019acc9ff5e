import codecs
import os
import random
import shutil

import pytest

from tests.git.support import numbered, output, summary
from tiergate.errors import InputError
from tiergate.git import sources

BASE = {
    "src/a.py": numbered(30) + "name = 'café'\n",
    "src/old name.py": numbered(12, name="old"),
    "gone.py": "gone = 1\n-- \n",
    "blank.py": "",
    "tail.py": "no newline",
    "picture.bin": bytes(range(256)) * 8,
    "wide.py": "wide = 1\n".encode("utf-16"),
}
EDITS = {
    "src/a.py": "first = 0\n" + numbered(30) + "name = 'thé'\n",
    "src/old name.py": None,
    "src/né w.py": numbered(13, name="old"),
    "gone.py": None,
    "blank.py": "filled = 1\n",
    "tail.py": "no newline\nstill none",
    "fresh/empty.py": "",
    "fresh/new.py": "new = 1\n",
    "picture.bin": bytes(range(256)) * 8 + b"more",
    "wide.py": "wide = 2\n".encode("utf-16"),
}
SIMPLE = (
    b"diff --git a/a.py b/a.py\nindex 1111111..2222222 100644\n--- a/a.py\n+++ b/a.py\n"
    b"@@ -2,3 +2,4 @@\n value_2 = 2\n-value_3 = 3\n+x\n+y\n value_4 = 4\n"
)
SIMPLE_EDIT = {"a.py": ([3], [3, 4])}


def as_patch(repo, git, *command):
    """Return the last commit as a patch and as a change, and step back to its parent."""
    raw, expected = output(repo, "git", *command), sources.commit(git, "HEAD")
    repo.git("reset", "-q", "--hard", "HEAD~1")
    return raw, expected


@pytest.mark.parametrize(
    "command",
    [
        "diff --binary HEAD~1",
        "diff HEAD~1",
        "diff -U0 --no-renames HEAD~1",
        "diff --no-prefix HEAD~1",
        "diff --src-prefix=old/ --dst-prefix=new/ HEAD~1",
        "-c diff.mnemonicPrefix=true -c core.quotePath=false diff HEAD~1",
        "-c diff.suppressBlankEmpty=true diff -W HEAD~1",
        "show",
        "format-patch -1 --stdout",
        "format-patch -1 --stdout --no-stat",
        "format-patch -1 --stdout --cover-letter --base=HEAD~1",
    ],
)
def test_a_patch_gives_the_change_that_was_committed(repo, git, command):
    repo.commit(BASE)
    repo.commit(EDITS)
    raw, expected = as_patch(repo, git, *command.split())
    assert sources.patch(git, raw).files == expected.files


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
    ],
)
def test_however_it_was_saved(repo, git, save):
    repo.commit(BASE)
    repo.commit(EDITS)
    raw, expected = as_patch(repo, git, "format-patch", "-1", "--stdout")
    assert sources.patch(git, save(raw.decode())).files == expected.files


def test_a_file_with_crlf_whatever_became_of_the_patchs_line_ends(repo, git):
    repo.commit({"a.py": "1\r\n2\r\n3\r\n"})
    repo.commit({"a.py": "1\r\nx\r\n3\r\n"})
    raw, expected = as_patch(repo, git, "diff", "HEAD~1")
    assert sources.patch(git, raw).files == expected.files
    unix = raw.replace(b"\r", b"")
    for saved in (unix, unix.replace(b"\n", b"\r\n"), raw.replace(b"\n", b"\r\n")):
        assert summary(sources.patch(git, saved)) == {"a.py": ([2], [2])}


def test_a_series_is_one_change_and_a_diff_in_its_message_is_none(repo, git):
    base = repo.commit({"a.py": numbered(9), "b.py": "b\n"})
    quoting = "First\n\n---\n" + SIMPLE.decode().replace("a.py", "phantom.py")
    repo.commit({"a.py": numbered(10), "brief.py": "x\n"}, message=quoting)
    repo.commit({"a.py": None, "c.py": numbered(11), "brief.py": None}, "Two\n\nGate-Waive: R7 why")
    raw = output(repo, "git", "format-patch", "-2", "--stdout")
    expected = sources.commit_range(git, base)
    repo.git("reset", "-q", "--hard", base)
    change = sources.patch(git, raw)
    assert change.files == expected.files
    assert change.messages[0] == "Two\n\nGate-Waive: R7 why\n"


@pytest.mark.posix
def test_copies_modes_links_and_submodules(repo, git):
    sha = repo.commit({"a.py": numbered(20), "run.py": "r\n", "to_link": "t\n"})
    (repo.path / "run.py").chmod(0o755)
    repo.write({"to_link": None})
    os.symlink("a.py", repo.path / "to_link")
    repo.stage({"a.py": numbered(19), "copy.py": numbered(21)})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{sha},module")
    expected = sources.staged(git)
    change = sources.patch(git, output(repo, "git", "diff", "--cached", "-C"))
    assert (change.files, change.other_entries) == (expected.files, 1)


@pytest.mark.parametrize(
    "names",
    [
        ("src/a.py", "src/a.py.new"),
        ("./src/a.py", "../elsewhere.py"),
        ("src/a.py.orig", "src/a.py"),
        ("a/src/a.py", "b/src/a.py"),
        ("/home/project/src/a.py", "/srv/copy/src/a.py"),
    ],
)
def test_diff_u_is_no_rename(repo, git, names):
    repo.commit({"src/a.py": numbered(9), "a.py": numbered(9)})
    header = "--- {}\t2024-01-01 10:00:00\n+++ {}\t2024-01-01 10:00:01\n".format(*names)
    [file] = sources.patch(git, header.encode() + SIMPLE[SIMPLE.index(b"@@") :]).files
    assert (file.old_path, file.new_path) == ("src/a.py", "src/a.py")


def test_a_recursive_diff(repo, git, tmp_path):
    texts = {name: content for name, content in BASE.items() if isinstance(content, str)}
    repo.commit(texts)
    shutil.copytree(repo.path, tmp_path / "old", ignore=shutil.ignore_patterns(".git"))
    repo.stage({k: v for k, v in EDITS.items() if v != "" and not isinstance(v, bytes)})
    shutil.copytree(repo.path, tmp_path / "new", ignore=shutil.ignore_patterns(".git"))
    whole = sources.patch(git, output(repo, "diff", "-ruN", "../old", "../new"))
    assert whole.files == sources.staged(git).files
    partial = sources.patch(git, output(repo, "diff", "-ru", "../old", "../new"))
    assert any("diff -N" in note and "gone.py" in note for note in partial.notes)


def test_a_binary_file_without_its_data_is_still_named(repo, git):
    raw = (
        b"diff --git a/a.py b/a.py\nnew file mode 100644\nindex 0000000..1234567\n"
        b"Binary files /dev/null and b/a.py differ\nBinary files old/b.png and new/b.png differ\n"
    )
    files = sources.patch(git, raw).files
    assert [(file.path, file.binary) for file in files] == [("a.py", True), ("b.png", True)]


def test_a_hunk_may_have_shifted(repo, git):
    repo.commit({"a.py": "\n\n" + numbered(9)})
    assert summary(sources.patch(git, SIMPLE)) == {"a.py": ([5], [5, 6])}


def test_a_hunk_from_the_top_of_a_file_may_have_shifted(repo, git):
    repo.commit({"a.py": "\n\nvalue_2 = 2\nvalue_3 = 3\nvalue_4 = 4\n"})
    raw = SIMPLE.replace(b"-2,3 +2,4", b"-1,3 +1,4")
    assert summary(sources.patch(git, raw)) == {"a.py": ([4], [4, 5])}


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig"])
def test_a_file_in_another_encoding_than_the_patch(repo, git, encoding):
    repo.commit({"a.py": "café\r\nb\r\nthé".encode(encoding)})
    raw = "--- a/a.py\n+++ b/a.py\n@@ -1,3 +1,3 @@\n café\n-b\n+c\n thé\n"
    raw += "\\ No newline at end of file\n"
    assert summary(sources.patch(git, raw.encode())) == {"a.py": ([2], [2])}


def test_the_users_settings_for_git_apply_play_no_part(repo, git):
    repo.commit({"a.py": numbered(9)})
    repo.git("config", "apply.whitespace", "error")
    repo.git("config", "apply.ignoreWhitespace", "change")
    assert summary(sources.patch(git, SIMPLE.replace(b"+x", b"+x  "))) == SIMPLE_EDIT
    with pytest.raises(InputError, match="does not match"):
        sources.patch(git, SIMPLE.replace(b"-value_3 =", b"-value_3  ="))


def test_the_refusal_names_the_file_that_fails_among_several(repo, git):
    repo.commit({"a.py": numbered(9), "b.py": "other\n", "c.py": numbered(9)})
    raw = b"".join(SIMPLE.replace(b"a.py", name) for name in (b"a.py", b"b.py", b"c.py"))
    with pytest.raises(InputError, match=r"hunk 1 of b\.py .* line 15 "):
        sources.patch(git, raw)


def test_a_patch_that_was_already_applied_is_not_applied_again(repo, git):
    repo.commit({"a.py": numbered(9)})
    repo.commit({"a.py": numbered(10)})
    with pytest.raises(InputError, match=r"hunk 1 of a\.py"):
        sources.patch(git, output(repo, "git", "show"))


CREATION = b"--- /dev/null\n+++ b/%s\n@@ -0,0 +1 @@\n+x\n"


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "is empty"),
        (b"<html><body>Sign in</body></html>\n", "holds no unified diff"),
        (SIMPLE.replace(b"-value_3 = 3", b"-other"), r"hunk 1 of a.py \(@@ -2,3 \+2,4 @@, line 5"),
        (SIMPLE + b"@@ -8 +9 @@\n-other\n+x\n", r"does not apply.*hunk 2 of a.py"),
        (SIMPLE.replace(b"-2,3 +2,4", b"-2,2 +2,2"), r"line 5: hunk 1 .* more lines than"),
        (SIMPLE + b"\n+dropped\n", "more lines than it counts"),
        (SIMPLE.replace(b"-2,3 +2,4", b"-2,9 +2,9"), "hunk 1 .* does not hold the lines"),
        (SIMPLE.replace(b"-2,3 +2,4", b"nonsense"), r"hunk 1 of a.py \(@@ nonsense @@\)"),
        (SIMPLE[: SIMPLE.index(b"@@")], "no hunk under it"),
        (SIMPLE[: SIMPLE.index(b"---")], "no hunk under it"),
        (SIMPLE + b"diff --git a/b b/b\nnew file mode 100644\nindex 0000..1234\n", "no hunk"),
        (SIMPLE + b"words\n@@ -9 +9 @@\n-a\n+b\n", "follows no file header"),
        (SIMPLE.replace(b"a.py", b"absent.py"), r"hunk 1 .* absent.py is not there"),
        (b"diff --cc a.py\n", "combined diff"),
        (CREATION % b"a.py", "already there"),
        (CREATION % b"a.py/inner.py", "both a file and a folder"),
        (CREATION % b"../outside.py", "no path of the repository"),
        (CREATION % b".git/config", "no path of the repository"),
        (b"--- a/a.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-value_1 = 1\n", "more than is deleted"),
        (b"diff --git a/a.py b/a.py\nGIT binary patch\nliteral 9\nAxx\n", "damaged"),
    ],
)
def test_refusals_name_the_place(repo, git, raw, cause):
    repo.commit({"a.py": numbered(9)})
    assert summary(sources.patch(git, SIMPLE)) == SIMPLE_EDIT
    with pytest.raises(InputError, match=cause):
        sources.patch(git, raw)


def damaged(raw, dice):
    lines = raw.split(b"\n")
    at = dice.randrange(len(lines))
    line, cut = lines[at], dice.randrange(len(lines[at]) + 1)
    noise = dice.choice([b'"', b"\\", b"\0", b"\r", b"/", b"\t", b"9" * 5000, dice.randbytes(2)])
    choices = (
        [],
        [line, line],
        [line[:cut]],
        [dice.choice(lines)],
        [line[:cut] + noise + line[cut:]],
    )
    lines[at : at + 1] = dice.choice(choices)
    return b"\n".join(lines)


def test_a_damaged_patch_is_applied_or_refused(repo, git):
    repo.commit(BASE)
    repo.commit(EDITS)
    raw, _ = as_patch(repo, git, "format-patch", "-1", "--stdout")
    dice, outcomes = random.Random(1), set()
    for _ in range(120):
        try:
            outcomes.add(bool(sources.patch(git, damaged(damaged(raw, dice), dice)).files))
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
