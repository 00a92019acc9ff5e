"""Making findings."""

from itertools import takewhile
from operator import eq
from typing import Any

from tiergate.analysis.side import SourceFile
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding

_MAX_QUOTED = 60
_WORDS_OF_CONTEXT = 2


def finding(rule: Rule, effect: Effect, path: str, line: int, message: str, **more: Any) -> Finding:
    texts = {"why": rule.why, "fix": rule.fix} if effect is Effect.VIOLATED else {}
    fields: dict[str, Any] = {"title": rule.title, "end_line": line, **texts, **more}
    return Finding(rule.code, effect, path, line, message, **fields)


def at(
    rule: Rule, effect: Effect, file: SourceFile, line: int, message: str, **more: Any
) -> Finding:
    """A finding in a source file, which names the function that holds it."""
    function = file.outline.function_at(line)
    more.setdefault("symbol", function.name if function else "")
    return finding(rule, effect, file.path, line, message, **more)


def quoted(code: str) -> str:
    code = " ".join(code.split())
    return f"`{code if len(code) <= _MAX_QUOTED else code[: _MAX_QUOTED - 3] + '...'}`"


def quoted_pair(old: str, new: str) -> tuple[str, str]:
    """Quote two versions of some code. If they start alike, quote from where they differ."""
    if quoted(old) != quoted(new):
        return quoted(old), quoted(new)
    was, now = old.split(), new.split()
    alike = sum(takewhile(bool, map(eq, was, now)))
    start = max(0, alike - _WORDS_OF_CONTEXT)
    return quoted(" ".join(["...", *was[start:]])), quoted(" ".join(["...", *now[start:]]))
