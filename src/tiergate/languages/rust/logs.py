"""Logging and debugger statements in Rust."""

from tiergate.languages.log_calls import LogCalls

LOGS = LogCalls(
    hints=(b"print", b"dbg", b"log", b"trac", b"debug", b"info", b"warn", b"error"),
    calls=("macro_invocation",),
    arguments=("token_tree",),
    heads=(
        r"(std::)?(e?print(ln)?|dbg)!\(",
        r"((::)?(log|tracing)::)?(log|trace|debug|info|warn|error)!\(",
    ),
    imports=("use_declaration",),
)
