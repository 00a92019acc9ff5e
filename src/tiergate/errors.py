"""Errors that a user can act on. The command line prints them and exits 2."""


class TiergateError(Exception):
    """The gate could not do its job. The message names the cause and the way out."""


class UsageError(TiergateError):
    """The arguments do not make sense together."""


class ConfigError(TiergateError):
    """The config is not valid."""


class GitError(TiergateError):
    """Git is missing, or could not give what was asked of it."""


class InputError(TiergateError):
    """A patch, report or other supplied file could not be read."""


class UnreadableError(TiergateError):
    """One file of the repository could not be read. The gate names it and goes on."""


class OutputError(TiergateError):
    """A report could not be written."""


class MissingObjectError(UnreadableError):
    """Git lacks the file's content, as a partial clone may."""


class NothingToJudgeError(TiergateError):
    """The change is empty, which is no PASS."""
