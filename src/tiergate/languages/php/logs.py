"""Logging and debugger statements in PHP."""

from tiergate.languages.log_calls import LOGGER_CALL, LogCalls

LOGS = LogCalls(
    hints=(b"dump", b"print", b"echo", b"log", b"dd"),
    calls=(
        "function_call_expression",
        "member_call_expression",
        "nullsafe_member_call_expression",
        "scoped_call_expression",
    ),
    arguments=("arguments",),
    heads=(r"\\?(?i:var_dump|print_r|error_log|dd|dump)\(", LOGGER_CALL),
    statements=("echo_statement", "print_intrinsic"),
    imports=("namespace_use_declaration",),
)
