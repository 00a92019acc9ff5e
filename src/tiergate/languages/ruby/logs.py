"""Logging and debugger statements in Ruby."""

from tiergate.languages.log_calls import LOGGER_CALL, LogCalls

LOGS = LogCalls(
    hints=(b"puts", b"p ", b"p(", b"log", b"binding", b"byebug", b"debugger"),
    calls=("call",),
    arguments=("argument_list", "block", "do_block"),
    heads=(
        r"((Kernel|STDOUT|STDERR|\$stdout|\$stderr)\.)?(puts|p|pp)\(",
        r"binding\.(pry|irb|break)\(?",
        r"(byebug|debugger)\(",
        LOGGER_CALL,
    ),
    bare_names=(b"byebug", b"debugger", b"puts"),
)
