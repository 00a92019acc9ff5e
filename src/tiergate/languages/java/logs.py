"""Logging and debugger statements in Java."""

from tiergate.languages.log_calls import LOGGER_CALL, LogCalls

LOGS = LogCalls(
    hints=(b"system.out", b"system.err", b"log", b"printstacktrace"),
    calls=("method_invocation",),
    arguments=("argument_list",),
    heads=(
        r"(java\.lang\.)?System\.(out|err)\.(print\w*|format)\(",
        r".+\.printStackTrace\(",
        r"Log\.[vdiwe]\(",
        LOGGER_CALL,
    ),
    imports=("import_declaration",),
)
