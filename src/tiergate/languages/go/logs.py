"""Logging and debugger statements in Go."""

from tiergate.languages.log_calls import LOGGER_CALL, LogCalls

LOGS = LogCalls(
    hints=(b"print", b"log", b'"fmt"'),
    calls=("call_expression",),
    arguments=("argument_list",),
    heads=(r"fmt\.Print\w*\(", r"s?log\..+", r"print(ln)?\(", LOGGER_CALL),
    imports=("import_declaration",),
)
