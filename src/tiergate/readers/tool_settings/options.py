"""Reads a command's options as settings."""

import re
from collections.abc import Iterator, Sequence

from tiergate.readers.tool_settings.entries import ConfigEntry

_JOINED = re.compile(r"(-[DAWP])([\w.:-]+)(?:=(.*))?")  # `-Dwarnings`, `-DskipTests=true`
_SYNONYMS = {"-Dmaven.test.skip": "-DskipTests", "-Dmaven.test.skip.exec": "-DskipTests"}
_LINT_LEVELS = {"-D": "deny", "-W": "warn", "-A": "allow", "--deny": "deny", "--allow": "allow"}
# The options whose value selects tests by name or by tag, and the part of it that leaves some out.
_NEGATIONS = {
    "-k": r"\bnot +\(?([\w.]+)",
    "-m": r"\bnot +\(?([\w.]+)",
    "--tag": r"~([\w:]+)",
    "-Dtest": r"!([\w*.#]+)",
}


def entries_of_options(words: Sequence[str]) -> Iterator[ConfigEntry]:
    for word, following in zip(words, [*words[1:], "-"], strict=False):
        if not word.startswith("-"):
            continue
        flag, equals, value = word.partition("=")
        if not equals:
            value = "true" if re.match(r"-(?!\d)", following) else following
        if joined := _JOINED.fullmatch(word):
            if joined[2] == "warnings" or "::" in joined[2]:
                flag, value = joined[1], joined[2]
            else:
                value = joined[3] or "true"
        flag = _SYNONYMS.get(flag, flag)
        if flag in _NEGATIONS:
            yield from (
                ConfigEntry((flag, "not"), name) for name in re.findall(_NEGATIONS[flag], value)
            )
        elif flag in _LINT_LEVELS:
            yield ConfigEntry(("lint", value), _LINT_LEVELS[flag])
        elif flag == "-x" and value != "true":
            yield ConfigEntry((flag, value), "true")
        else:
            yield ConfigEntry((flag,), value)
