import time
from collections import Counter
from typing import NamedTuple

from runtime.calls import Decision, ToolCall

READ_ONLY_TOOLS = ("read_file", "list_files", "search_code")
PROTECTED_FOLDERS = (".git/", "secrets/")

# Short enough that a change of policy is felt within a step or two.
DECISION_TTL_SECONDS = 30


class _Cached(NamedTuple):
    decision: Decision
    expires_at: float


_decisions: dict[str, _Cached] = {}
_lookups = Counter(hits=0, misses=0)


def cache_stats() -> dict[str, int]:
    return dict(_lookups)


def _cache_key(call: ToolCall, supervised: bool) -> str:
    params = sorted(call.params.items())
    return repr((call.tool, supervised, params))


def evaluate_call(call: ToolCall, supervised: bool) -> Decision:
    """Decide on a call.

    Agents repeat the same calls all the time, so remembering
    each decision should make the gate about ten times faster.
    """
    key = _cache_key(call, supervised)
    now = time.monotonic()
    cached = _decisions.get(key)
    if cached is not None and cached.expires_at > now:
        _lookups["hits"] += 1
        return cached.decision

    _lookups["misses"] += 1
    decision = _decide(call, supervised)
    _decisions[key] = _Cached(decision, now + DECISION_TTL_SECONDS)
    return decision


def _decide(call: ToolCall, supervised: bool) -> Decision:
    path = str(call.params.get("path", ""))
    for folder in PROTECTED_FOLDERS:
        if path.startswith(folder):
            return Decision(allowed=False, reason=f"{folder} is protected")
    if call.tool in READ_ONLY_TOOLS:
        return Decision(allowed=True, reason="read-only tool")
    if call.tool == "run_command" and not supervised:
        return Decision(allowed=False, reason="commands need a supervisor")
    return Decision(allowed=True, reason="no rule objects")
