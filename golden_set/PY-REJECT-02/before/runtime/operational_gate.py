import time
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from runtime.calls import Decision, ToolCall


@dataclass
class Grant:
    expires_at: float
    needs_supervisor: bool


@dataclass
class Policy:
    paused: bool
    supervised: bool
    disabled_tools: list[str]
    protected_folders: list[str]
    secret_files: list[str]
    secret_markers: list[str]
    hosts: list[str]
    max_characters: int
    grants: dict[str, Grant]


def _check_path(name: str, params: dict, policy: Policy, concerns: list[str]) -> None:
    candidate = PurePosixPath(str(params.get(name, "")))
    if not candidate.parts:
        concerns.append(f"{name} is empty")
    elif candidate.is_absolute() or ".." in candidate.parts:
        concerns.append(f"{name} leaves the workspace")
    elif candidate.parts[0] in policy.protected_folders:
        concerns.append(f"{name} is in a protected folder")
    for pattern in policy.secret_files:
        if candidate.match(pattern):
            concerns.append(f"{name} may hold secrets")


def _check_text(name: str, params: dict, policy: Policy, concerns: list[str]) -> None:
    text = str(params.get(name, ""))
    if not text.strip():
        concerns.append(f"{name} is blank")
    elif len(text) > policy.max_characters:
        concerns.append(f"{name} is too long")
    if "\0" in text:
        concerns.append(f"{name} is not text")
    for marker in policy.secret_markers:
        if marker in text:
            concerns.append(f"{name} holds a secret")


def _check_url(name: str, params: dict, policy: Policy, concerns: list[str]) -> None:
    address = urlsplit(str(params.get(name, "")))
    if address.scheme != "https":
        concerns.append(f"{name} does not use HTTPS")
    if address.password:
        concerns.append(f"{name} holds a password")
    if address.hostname is None:
        concerns.append(f"{name} names no host")
    elif address.hostname not in policy.hosts:
        concerns.append(f"{name} names an unknown host")


def _check_grant(name: str, policy: Policy, concerns: list[str]) -> None:
    grant = policy.grants.get(name)
    if grant is None:
        concerns.append(f"{name} access was never granted")
    else:
        if grant.expires_at < time.time():
            concerns.append(f"{name} access has expired")
        if grant.needs_supervisor and not policy.supervised:
            concerns.append(f"{name} access needs a supervisor")


def evaluate_call(call: ToolCall, policy: Policy) -> Decision:
    """Collect every concern about a call, so that the agent can mend them all at once."""
    tool, params = call.tool, call.params
    concerns: list[str] = []
    if policy.paused:
        concerns.append("the agent is paused")
    if tool in policy.disabled_tools:
        concerns.append(f"{tool} is switched off")

    if tool == "read_file":
        _check_path("path", params, policy, concerns)
        if params.get("binary"):
            concerns.append("binary files would flood the context")
        if params.get("whole"):
            concerns.append("large files must be read in parts")

    elif tool == "list_files":
        _check_path("folder", params, policy, concerns)
        if params.get("follow_links"):
            concerns.append("links may lead out of the workspace")
        if params.get("hidden"):
            concerns.append("hidden files may hold secrets")

    elif tool == "search_code":
        _check_text("query", params, policy, concerns)
        _check_path("root", params, policy, concerns)
        if params.get("ignored"):
            concerns.append("ignored files may hold secrets")
        if params.get("history"):
            concerns.append("old commits may hold secrets")

    elif tool == "write_file":
        _check_grant("write", policy, concerns)
        _check_path("file", params, policy, concerns)
        _check_text("content", params, policy, concerns)
        if params.get("executable"):
            concerns.append("new programs need a person")
        if params.get("owner"):
            concerns.append("the owner may not be changed")

    elif tool == "edit_file":
        _check_grant("edit", policy, concerns)
        _check_path("target", params, policy, concerns)
        _check_text("replacement", params, policy, concerns)
        if params.get("everywhere"):
            concerns.append("an edit must name one place")
        if params.get("regex"):
            concerns.append("patterns are hard to review")

    elif tool == "move_file":
        _check_grant("move", policy, concerns)
        _check_path("origin", params, policy, concerns)
        _check_path("new_path", params, policy, concerns)
        if params.get("overwrite"):
            concerns.append("a move may not replace a file")
        if params.get("parents"):
            concerns.append("new folders need a person")

    elif tool == "copy_file":
        _check_path("original", params, policy, concerns)
        _check_path("duplicate", params, policy, concerns)
        if params.get("as_link"):
            concerns.append("a link may outlive its target")
        if params.get("keep_mode"):
            concerns.append("a copy may not inherit permissions")

    elif tool == "http_get":
        _check_url("url", params, policy, concerns)
        if params.get("follow_redirects"):
            concerns.append("a redirect may lead to an unknown host")
        if params.get("insecure"):
            concerns.append("certificates must be checked")

    elif tool == "http_post":
        _check_grant("network", policy, concerns)
        _check_url("endpoint", params, policy, concerns)
        _check_text("body", params, policy, concerns)
        if params.get("cookies"):
            concerns.append("cookies may carry a login")
        if params.get("repeat"):
            concerns.append("a repeated post may act twice")

    elif tool == "download":
        _check_grant("download", policy, concerns)
        _check_url("source", params, policy, concerns)
        _check_path("destination", params, policy, concerns)
        if params.get("unpack"):
            concerns.append("an archive may hold any path")
        if params.get("mirror"):
            concerns.append("a mirror has no known size")

    elif tool == "upload":
        _check_grant("upload", policy, concerns)
        _check_path("attachment", params, policy, concerns)
        _check_url("receiver", params, policy, concerns)
        if params.get("public"):
            concerns.append("uploads must stay private")
        if params.get("replace"):
            concerns.append("an upload may not replace another")

    elif tool == "run_command":
        _check_grant("shell", policy, concerns)
        _check_text("command", params, policy, concerns)
        _check_path("cwd", params, policy, concerns)
        if params.get("background"):
            concerns.append("a background job would outlive the step")
        if params.get("env"):
            concerns.append("the environment may not be changed")

    elif tool == "send_message":
        _check_grant("notify", policy, concerns)
        _check_text("message", params, policy, concerns)
        if params.get("broadcast"):
            concerns.append("only the operator may be messaged")
        if params.get("urgent"):
            concerns.append("the agent may not page anyone")

    else:
        concerns.append(f"{tool} is not a known tool")
    return Decision(allowed=not concerns, reason="; ".join(concerns))
