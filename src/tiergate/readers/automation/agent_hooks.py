"""Reads the commands that coding agents' settings run at each of their events."""

import re
from collections.abc import Iterator

from tiergate.languages.modules import Files
from tiergate.readers.automation.documents import Table, listed, read_document, table, text_of
from tiergate.readers.automation.steps import JobStep

COPIED_SCRIPT = ".claude/hooks/tiergate"
RUNS_AGENT_HOOK = re.compile(r"tiergate\S* (?:agent|claude)-hook\b")
_COMMAND_KEYS = ("command", "bash", "powershell")


def switch_of(settings: Table) -> str | None:
    """Quote the setting that switches all of an agent's hooks off, if there is one."""
    if settings.get("disableAllHooks") is True:
        return "disableAllHooks: true"
    is_off = table(settings.get("hooksConfig")).get("enabled") is False
    return "hooksConfig.enabled: false" if is_off else None


def agent_steps(files: Files, path: str) -> Iterator[JobStep]:
    settings, folder = read_document(files, path), path.rpartition("/")[0]
    local = read_document(files, f"{folder}/settings.local.json")
    switches = tuple(filter(None, [switch_of(settings | local)]))
    disabled = listed(table(settings.get("hooksConfig")).get("disabled"))
    for event, groups in table(settings.get("hooks")).items():
        for group in map(table, listed(groups)):
            for hook in map(table, listed(group.get("hooks", group))):
                command = next((str(hook[key]) for key in _COMMAND_KEYS if key in hook), "")
                excuses = list(switches)
                if hook.get("name", command) in disabled:
                    excuses.append("hooksConfig.disabled")
                if hook.get("async") is True:
                    excuses.append("async: true")
                excuses += re.findall(r"(?<!2)> ?/dev/null", command)  # Its output is its answer.
                if copied := re.search(rf"{COPIED_SCRIPT}[\w.-]*", command):
                    command = command.replace(copied[0], text_of(files, copied[0]).strip())
                tools = sorted(str(group.get("matcher") or "*").split("|"))
                yield JobStep(
                    path,
                    event,
                    command,
                    events=frozenset({f"the {event} event of {folder}"}),
                    excuses=tuple(excuses),
                    conditions=() if "*" in tools else (f"matcher: [{', '.join(tools)}]",),
                )
