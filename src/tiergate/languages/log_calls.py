"""How a language's `logs.py` describes its logging and debugger statements."""

from typing import NamedTuple

_LOGGER = r"(?:.*[^A-Za-z])?(?i:log|logger|logging|logrus)|.*[a-z](?:Log|Logger|logger)"
_LEVEL = (
    "trace|debug|verbose|info|information|notice|warn|warning|error|exception|critical|alert"
    "|emergency|fatal|panic|severe|fine|finer|finest|log|print"
)

# `self._log.debug(`, `getLogger("x").warn(`, `$this->logger?->info(`; never `catalog.info(`.
LOGGER_CALL = (
    rf"(?:{_LOGGER})(?:\(.*\))?[?!&]?(?:\.|->|::)(?:\w+\(.*\)\.)?(?i:{_LEVEL})(?:f|w|ln|Context)?\("
)


class LogCalls(NamedTuple):
    # Each logging statement's first line holds one of these, in lower case. They spare a parse.
    hints: tuple[bytes, ...]
    calls: tuple[str, ...]  # node types
    arguments: tuple[str, ...]  # node types; what precedes them in a call is its head
    heads: tuple[str, ...]  # patterns for a whole head without spaces, then "(" if arguments follow
    statements: tuple[str, ...] = ()  # node types that always log
    bare_names: tuple[bytes, ...] = ()  # a statement that is only this name starts a debugger
    imports: tuple[str, ...] = ()  # node types; with a hint in it, one only prepares for logging
