"""Bounds on input, set above what real projects hold. Past one comes a named skip or refusal."""

MAX_SOURCE_BYTES = 2 * 1024 * 1024
MAX_GENERATED_BYTES = 32 * 1024 * 1024  # a larger file is not even asked whether a tool wrote it
MAX_LINE_BYTES = 100_000
MAX_INDENT_LEVELS = 200
MAX_TREE_DEPTH = 600  # following a value costs the square of the depth
MAX_FILES_PER_CHANGE = 50_000
MAX_CHANGE_BYTES = 32 * 1024 * 1024  # of the changed source and tests, counting both versions
BATCHED_FROM_BYTES = 1024 * 1024  # New files are judged in batches if they hold this much.
BYTES_PER_BATCH = 400_000
# Source whose trees are kept, to spare it a second parse. They take some 30 times its size.
KEPT_FOR_BATCHES_BYTES = 6_000_000
KEPT_IN_A_REPLAY_BYTES = 2_000_000
# A second process repays its start if so many lines are added or removed, in files of this size.
TWO_CORES_FROM_LINES = 100
TWO_CORES_FROM_BYTES = 150_000
MAX_SEARCHED_BYTES = 32 * 1024 * 1024  # of files held for many searches; git searches any more
MAX_INPUT_BYTES = 256 * 1024 * 1024  # patches, coverage and benchmark reports, lock files
MAX_CONFIG_BYTES = 1024 * 1024
MAX_SHOWN_FINDINGS = 200  # formats for people; JSON holds all
MAX_CACHE_BYTES = 512 * 1024 * 1024
MAX_CONFIG_DEPTH = 20
MAX_CONFIG_VALUES = 100_000  # with aliases expanded
MAX_GLOB_ALTERNATIVES = 256
MAX_GLOB_LENGTH = 1000
MAX_SHOWN_REMARKS = 20  # of each kind beside the findings: skipped files, notes, history
# Each rule's walks may visit this many nodes, and more for each byte of the changed files.
MAX_NODE_VISITS = 10_000_000
MAX_NODE_VISITS_PER_BYTE = 20
# The search for copies may read this many tokens of other files, and compare as many.
MAX_COPY_SEARCH_TOKENS = 3_000_000
MAX_COPY_SEARCH_TOKENS_PER_EDITED = 40  # more, for each token of the change
MAX_EXCERPT_LINES = 80
MAX_EXCERPT_COLUMNS = 400
MAX_MARKDOWN_BYTES = 60_000  # GitHub refuses a comment of over 65,536 characters
MAX_CI_PROBLEMS = 5_000  # as many SARIF results as GitHub shows
MAX_COMMENT_RUN = 2_000  # lines of Python comments in a row, which parse in quadratic time
MAX_REPAIR_PASSES = 3  # parses after the first, for a file that the grammar trips on
MAX_SHOWN_FINDINGS_PER_COMMIT = 5  # in a replay
MAX_TIMELINE_COMMITS = 5_000
MAX_COMMIT_DIFF_BYTES = 16 * 1024 * 1024  # history reads only the file list of a larger commit
MAX_MARKDOWN_TEXT = 2_000  # characters of one message, so that it cannot crowd out the others
MAX_SUBJECT_CHARACTERS = 500  # of a commit subject, history reads no more

# The work of tracing the values of R1 and R4 through callers, on one side of a change.
MAX_CALLER_SEARCHES = 200
MAX_CALLER_FILES = 1_000
MAX_CALLS_FOLLOWED = 5_000
