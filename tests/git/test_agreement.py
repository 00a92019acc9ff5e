"""However a change is named, it is the same change."""

import shutil

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.git.support import output
from tests.scratch import ScratchRepository
from tiergate import text
from tiergate.git import sources
from tiergate.git.repository import Repository

LINES = ["a = 1", "b = 'é'", "", "-- ", "--", "++ x", "@@ -1 +1 @@", "diff --git a b", "\\", "x\ry"]
CONTENTS = st.builds(
    lambda lines, line_end, last, encoding: (line_end.join(lines) + last).encode(encoding),
    st.lists(st.sampled_from(LINES), max_size=12),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["\n", ""]),
    st.sampled_from(["utf-8", "utf-8-sig", "latin-1", "utf-16"]),
)
TREES = st.dictionaries(st.sampled_from(["a.py", "b c.py", "d/é.py", "d/e/f.py", "d.py"]), CONTENTS)


def lines_of(snapshot, path):
    decoded = text.decode(snapshot.read(path)) if path else ""
    return decoded.removesuffix("\n").split("\n") if decoded else []


def assert_hunks_turn_before_into_after(change):
    for file in change.files:
        lines, after = lines_of(change.before, file.old_path), lines_of(change.after, file.new_path)
        for removed, added in reversed(file.hunks):
            lines[removed.start - 1 : removed.stop - 1] = after[added.start - 1 : added.stop - 1]
        assert lines == after


@settings(max_examples=30)
@given(TREES, TREES)
def test_staged_worktree_patch_and_commit_agree(tmp_path_factory, before, after):
    folder = tmp_path_factory.mktemp("agreement")
    repo = ScratchRepository.create(folder / "repo")
    repo.commit(before)
    repo.write(dict.fromkeys(before) | after | {"always.py": b"x\n"})
    with Repository.discover(repo.path) as git:
        changes = [sources.worktree(git)]
        repo.stage({})
        changes.append(sources.staged(git))
        changes.append(sources.patch(git, output(repo, "git", "diff", "--cached", "--binary")))
        committed = sources.commit(git, repo.commit())
        for change in changes:
            assert change.files == committed.files
            assert dict(change.after.files()) == dict(committed.after.files())
        assert_hunks_turn_before_into_after(committed)
    shutil.rmtree(folder)
