"""Bounds on input, set above what real projects hold. Past one comes a named skip or refusal."""

MAX_SOURCE_BYTES = 2 * 1024 * 1024
MAX_LINE_BYTES = 100_000
MAX_INDENT_LEVELS = 200
MAX_TREE_DEPTH = 2_000
MAX_FILES_PER_CHANGE = 50_000
MAX_INPUT_BYTES = 256 * 1024 * 1024  # patches, coverage and benchmark reports, lock files
MAX_CONFIG_BYTES = 1024 * 1024
MAX_SHOWN_FINDINGS = 200  # formats for people; JSON holds all
MAX_CACHE_BYTES = 512 * 1024 * 1024
MAX_CONFIG_DEPTH = 20
MAX_CONFIG_VALUES = 100_000  # with aliases expanded
MAX_GLOB_ALTERNATIVES = 256
