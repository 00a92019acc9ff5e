from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.history.story import Step, tell
from tiergate.config.load import default_config
from tiergate.git import sources
from tiergate.git.commit_diffs import CommitDiffs
from tiergate.git.file_diffs import file_diffs_of
from tiergate.git.repository import Repository
from tiergate.history.log import read_log

# Lines that look like parts of git's own output.
LINES = ["x", "", "+", "-", "++ b/a", "-- a/a", "@@ -1 +1 @@", "diff --git a b", "end of commit"]
CONTENTS = st.lists(st.sampled_from(LINES), max_size=8).map("\n".join)


def described(patches):
    return [(p.file.path, p.lines(b"-"), list(p.additions())) for p in patches]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.fixed_dictionaries({"a": CONTENTS, "b": CONTENTS}), min_size=2, max_size=3))
def test_a_commit_reads_the_same_from_the_stream_as_from_its_blobs(repo, versions):
    tell(repo, *(Step(0, "edit", files) for files in versions))
    with Repository.discover(repo.path) as repository:
        commits = list(read_log(repository, default_config(), "HEAD", count=len(versions)))
        diffs = CommitDiffs(repository, commits)
        diffs.expect(commits[::-1])  # the wrong order may cost time, and nothing else
        streamed = [described(diffs.patches(commit)) for commit in commits]
        diffs.close()
        changes = [sources.commit(repository, commit.sha) for commit in commits]
        assert streamed == [described(file_diffs_of(repository, c.files)) for c in changes]
