"""Logging and debugger statements in JavaScript and TypeScript."""

from tiergate.languages.log_calls import LOGGER_CALL, LogCalls

LOGS = LogCalls(
    hints=(b"console", b"log", b"debugger"),
    calls=("call_expression",),
    arguments=("arguments",),
    heads=(r"((window|globalThis|self)\.)?console\??\.\w+(\?\.)?\(", LOGGER_CALL),
    statements=("debugger_statement",),
    imports=("import_statement",),
)
