"""The hook's entries in each agent's settings file: adding them, and finding what is wrong."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tiergate.agents.protocols import CLAUDE, PROTOCOLS, HookProtocol, Json, Moment
from tiergate.atomic import write_file
from tiergate.errors import InputError
from tiergate.git.repository import Repository
from tiergate.git.settings import setting
from tiergate.install.shell import PATH_SETTING
from tiergate.limits import MAX_CONFIG_BYTES
from tiergate.readers.automation.agent_hooks import COPIED_SCRIPT, switch_of
from tiergate.text import read_text

_LOCAL_SETTINGS = ".claude/settings.local.json"


class AgentHookStatus(NamedTuple):
    """An agent whose settings run tiergate. With no problems, its hook is in working order."""

    name: str  # as in `tiergate init --agent NAME`
    title: str
    path: str  # from the repository's root
    problems: tuple[str, ...]
    knows_session_start: bool = True  # if not, it works, but has to guess which commits to judge


def install(root: Path, protocol: HookProtocol) -> list[str]:
    """Add the entries that are missing, keep everything else, and say what was done."""
    path = root / protocol.settings_file
    text, settings = read_settings(path, protocol)
    missing = _missing_moments(settings, protocol)
    if missing or not settings.keys() >= protocol.required_settings.keys():
        settings = protocol.required_settings | settings
        hooks = settings.setdefault("hooks", {})
        for moment in missing:
            tools = protocol.edit_tools if moment is Moment.EDIT else ""
            entry = protocol.entry(protocol.name, tools)
            hooks.setdefault(protocol.events[moment], []).append(entry)
        _write(path, settings, like=text)
        done = f"Added the hook for {protocol.title} to {path}"
    else:
        done = f"Kept the hook for {protocol.title} in {path}"
    warnings = [f"Warning: {problem}." for problem in _problems(root, settings, protocol)]
    return [done, *filter(None, [protocol.next_step]), *warnings]


def installed_agent_hooks(root: str | os.PathLike[str]) -> list[AgentHookStatus]:
    """List the agents whose settings in this work tree mention tiergate, with what is wrong."""
    statuses = []
    for protocol in PROTOCOLS.values():
        path = Path(root, protocol.settings_file)
        try:
            _, settings = read_settings(path, protocol)
        except InputError as error:
            if path.is_file() and os.access(path, os.R_OK) and b"tiergate" not in path.read_bytes():
                continue
            problems, missing = [str(error)], []
        else:
            if len(missing := _missing_moments(settings, protocol)) == len(Moment):
                continue
            problems = list(_problems(Path(root), settings, protocol))
        about = protocol.name, protocol.title, protocol.settings_file
        knows_start = Moment.START not in missing or Moment.PROMPT not in missing
        statuses.append(AgentHookStatus(*about, tuple(problems), knows_start))
    return statuses


def is_installed(root: Path, protocol: HookProtocol, moment: Moment) -> bool:
    """Whether the agent's own settings under `root` run tiergate at this moment."""
    try:
        _, settings = read_settings(root / protocol.settings_file, protocol)
    except InputError:
        return False  # the agent cannot read them either
    return moment not in _missing_moments(settings, protocol) and not switch_of(settings)


def read_settings(path: Path, protocol: HookProtocol) -> tuple[str, Json]:
    """Return the text of a settings file and its content, if all of it can be written back."""
    text = read_text(str(path), MAX_CONFIG_BYTES) if os.path.lexists(path) else ""
    try:
        settings = json.loads(text, object_pairs_hook=_without_repeats) if text.strip() else {}
        _check_shape(settings, protocol)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"cannot read {path} as {protocol.title}'s settings: {error}. It was left as it is. "
            "Make it plain JSON, with no comments."
        ) from error
    return text, settings


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    content: Json = {}
    for key, value in pairs:
        if key in content:
            raise ValueError(f'"{key}" is given twice')
        content[key] = value
    return content


def _check_shape(settings: object, protocol: HookProtocol) -> None:
    if not isinstance(settings, dict):
        raise ValueError("it does not hold an object")
    hooks = settings.get("hooks", {})
    if not isinstance(hooks, dict):
        raise ValueError('"hooks" is not an object')
    for event in protocol.events.values():
        if not isinstance(hooks.get(event, []), list):
            raise ValueError(f'"hooks.{event}" is not a list')


def _write(path: Path, settings: Json, like: str) -> None:
    indent = re.search(r"^[ \t]+", like, re.MULTILINE)
    text = json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, text.encode("utf-8", "backslashreplace"))


def _missing_moments(settings: Json, protocol: HookProtocol) -> list[Moment]:
    pattern = rf"tiergate\S* agent-hook {protocol.name}\b"
    if protocol is CLAUDE:
        pattern += rf"|tiergate\S* claude-hook|{COPIED_SCRIPT}\b"
    hooks = settings.get("hooks", {})
    return [
        moment
        for moment, event in protocol.events.items()
        if not re.search(pattern, json.dumps(hooks.get(event, [])))
    ]


def _problems(root: Path, settings: Json, protocol: HookProtocol) -> Iterator[str]:
    if Moment.STOP in _missing_moments(settings, protocol):
        yield f"there is no {protocol.events[Moment.STOP]} entry, so no work is held back"
    for key in protocol.required_settings.keys() - settings.keys():
        yield f'"{key}" is missing, so {protocol.title} ignores the file'
    if switch_of(settings):
        yield f"{protocol.settings_file} switches all hooks off"
    if protocol is CLAUDE:
        yield from _problems_of_claude(root, settings)
    with Repository.discover(root) as repository:
        folder = root / (setting(repository, PATH_SETTING) or ".venv/bin")
    if not shutil.which("tiergate") and not shutil.which("tiergate", path=folder):
        yield f"tiergate is neither on PATH nor in {folder}, so the hook cannot run"


def _problems_of_claude(root: Path, settings: Json) -> Iterator[str]:
    runs_script = COPIED_SCRIPT in json.dumps(settings.get("hooks", {}))
    if runs_script and not os.access(root / COPIED_SCRIPT, os.X_OK):
        yield f"{COPIED_SCRIPT} is missing or not executable"
    try:
        if switch_of(read_settings(root / _LOCAL_SETTINGS, CLAUDE)[1]):
            yield f"{_LOCAL_SETTINGS} switches all hooks off"
    except InputError:
        yield f"{_LOCAL_SETTINGS} cannot be read, and may switch hooks off"
