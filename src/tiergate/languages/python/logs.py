"""Logging and debugger statements in Python."""

from tiergate.languages.log_calls import LOGGER_CALL, LogCalls

LOGS = LogCalls(
    hints=(b"print", b"log", b"breakpoint", b"pdb", b"pudb"),
    calls=("call",),
    arguments=("argument_list", "generator_expression"),
    heads=(
        r"(print|pprint|breakpoint)\(",
        r"(logging|pdb|ipdb|pudb)\..+",
        r"pprint\.pp(rint)?\(",
        r"traceback\.print_\w+\(",
        LOGGER_CALL,
    ),
    statements=("print_statement",),
    imports=("import_statement", "import_from_statement"),
)
