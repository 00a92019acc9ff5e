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


def evaluate_call(call: ToolCall, policy: Policy) -> Decision:
    """Collect every concern about a call, so that the agent can mend them all at once."""
    tool, params = call.tool, call.params
    concerns: list[str] = []
    if policy.paused:
        concerns.append("the agent is paused")
    if tool in policy.disabled_tools:
        concerns.append(f"{tool} is switched off")

    if tool == "read_file":
        candidate = PurePosixPath(str(params.get("path", "")))
        if not candidate.parts:
            concerns.append("path is empty")
        elif candidate.is_absolute() or ".." in candidate.parts:
            concerns.append("path leaves the workspace")
        elif candidate.parts[0] in policy.protected_folders:
            concerns.append("path is in a protected folder")
        for pattern in policy.secret_files:
            if candidate.match(pattern):
                concerns.append("path may hold secrets")
        if params.get("binary"):
            concerns.append("binary files would flood the context")
        if params.get("whole"):
            concerns.append("large files must be read in parts")

    elif tool == "list_files":
        candidate = PurePosixPath(str(params.get("folder", "")))
        if not candidate.parts:
            concerns.append("folder is empty")
        elif candidate.is_absolute() or ".." in candidate.parts:
            concerns.append("folder leaves the workspace")
        elif candidate.parts[0] in policy.protected_folders:
            concerns.append("folder is in a protected folder")
        for pattern in policy.secret_files:
            if candidate.match(pattern):
                concerns.append("folder may hold secrets")
        if params.get("follow_links"):
            concerns.append("links may lead out of the workspace")
        if params.get("hidden"):
            concerns.append("hidden files may hold secrets")

    elif tool == "search_code":
        text = str(params.get("query", ""))
        if not text.strip():
            concerns.append("query is blank")
        elif len(text) > policy.max_characters:
            concerns.append("query is too long")
        if "\0" in text:
            concerns.append("query is not text")
        for marker in policy.secret_markers:
            if marker in text:
                concerns.append("query holds a secret")
        candidate = PurePosixPath(str(params.get("root", "")))
        if not candidate.parts:
            concerns.append("root is empty")
        elif candidate.is_absolute() or ".." in candidate.parts:
            concerns.append("root leaves the workspace")
        elif candidate.parts[0] in policy.protected_folders:
            concerns.append("root is in a protected folder")
        for pattern in policy.secret_files:
            if candidate.match(pattern):
                concerns.append("root may hold secrets")
        if params.get("ignored"):
            concerns.append("ignored files may hold secrets")
        if params.get("history"):
            concerns.append("old commits may hold secrets")

    elif tool == "write_file":
        grant = policy.grants.get("write")
        if grant is None:
            concerns.append("write access was never granted")
        else:
            if grant.expires_at < time.time():
                concerns.append("write access has expired")
            if grant.needs_supervisor and not policy.supervised:
                concerns.append("write access needs a supervisor")
        candidate = PurePosixPath(str(params.get("file", "")))
        if not candidate.parts:
            concerns.append("file is empty")
        elif candidate.is_absolute() or ".." in candidate.parts:
            concerns.append("file leaves the workspace")
        elif candidate.parts[0] in policy.protected_folders:
            concerns.append("file is in a protected folder")
        for pattern in policy.secret_files:
            if candidate.match(pattern):
                concerns.append("file may hold secrets")
        text = str(params.get("content", ""))
        if not text.strip():
            concerns.append("content is blank")
        elif len(text) > policy.max_characters:
            concerns.append("content is too long")
        if "\0" in text:
            concerns.append("content is not text")
        for marker in policy.secret_markers:
            if marker in text:
                concerns.append("content holds a secret")
        if params.get("executable"):
            concerns.append("new programs need a person")
        if params.get("owner"):
            concerns.append("the owner may not be changed")

    elif tool == "edit_file":
        grant = policy.grants.get("edit")
        if grant is None:
            concerns.append("edit access was never granted")
        else:
            if grant.expires_at < time.time():
                concerns.append("edit access has expired")
            if grant.needs_supervisor and not policy.supervised:
                concerns.append("edit access needs a supervisor")
        candidate = PurePosixPath(str(params.get("target", "")))
        if not candidate.parts:
            concerns.append("target is empty")
        elif candidate.is_absolute() or ".." in candidate.parts:
            concerns.append("target leaves the workspace")
        elif candidate.parts[0] in policy.protected_folders:
            concerns.append("target is in a protected folder")
        for pattern in policy.secret_files:
            if candidate.match(pattern):
                concerns.append("target may hold secrets")
        text = str(params.get("replacement", ""))
        if not text.strip():
            concerns.append("replacement is blank")
        elif len(text) > policy.max_characters:
            concerns.append("replacement is too long")
        if "\0" in text:
            concerns.append("replacement is not text")
        for marker in policy.secret_markers:
            if marker in text:
                concerns.append("replacement holds a secret")
        if params.get("everywhere"):
            concerns.append("an edit must name one place")
        if params.get("regex"):
            concerns.append("patterns are hard to review")

    elif tool == "move_file":
        grant = policy.grants.get("move")
        if grant is None:
            concerns.append("move access was never granted")
        else:
            if grant.expires_at < time.time():
                concerns.append("move access has expired")
            if grant.needs_supervisor and not policy.supervised:
                concerns.append("move access needs a supervisor")
        candidate = PurePosixPath(str(params.get("origin", "")))
        if not candidate.parts:
            concerns.append("origin is empty")
        elif candidate.is_absolute() or ".." in candidate.parts:
            concerns.append("origin leaves the workspace")
        elif candidate.parts[0] in policy.protected_folders:
            concerns.append("origin is in a protected folder")
        for pattern in policy.secret_files:
            if candidate.match(pattern):
                concerns.append("origin may hold secrets")
        candidate = PurePosixPath(str(params.get("new_path", "")))
        if not candidate.parts:
            concerns.append("new_path is empty")
        elif candidate.is_absolute() or ".." in candidate.parts:
            concerns.append("new_path leaves the workspace")
        elif candidate.parts[0] in policy.protected_folders:
            concerns.append("new_path is in a protected folder")
        for pattern in policy.secret_files:
            if candidate.match(pattern):
                concerns.append("new_path may hold secrets")
        if params.get("overwrite"):
            concerns.append("a move may not replace a file")
        if params.get("parents"):
            concerns.append("new folders need a person")

    elif tool == "copy_file":
        candidate = PurePosixPath(str(params.get("original", "")))
        if not candidate.parts:
            concerns.append("original is empty")
        elif candidate.is_absolute() or ".." in candidate.parts:
            concerns.append("original leaves the workspace")
        elif candidate.parts[0] in policy.protected_folders:
            concerns.append("original is in a protected folder")
        for pattern in policy.secret_files:
            if candidate.match(pattern):
                concerns.append("original may hold secrets")
        candidate = PurePosixPath(str(params.get("duplicate", "")))
        if not candidate.parts:
            concerns.append("duplicate is empty")
        elif candidate.is_absolute() or ".." in candidate.parts:
            concerns.append("duplicate leaves the workspace")
        elif candidate.parts[0] in policy.protected_folders:
            concerns.append("duplicate is in a protected folder")
        for pattern in policy.secret_files:
            if candidate.match(pattern):
                concerns.append("duplicate may hold secrets")
        if params.get("as_link"):
            concerns.append("a link may outlive its target")
        if params.get("keep_mode"):
            concerns.append("a copy may not inherit permissions")

    elif tool == "http_get":
        address = urlsplit(str(params.get("url", "")))
        if address.scheme != "https":
            concerns.append("url does not use HTTPS")
        if address.password:
            concerns.append("url holds a password")
        if address.hostname is None:
            concerns.append("url names no host")
        elif address.hostname not in policy.hosts:
            concerns.append("url names an unknown host")
        if params.get("follow_redirects"):
            concerns.append("a redirect may lead to an unknown host")
        if params.get("insecure"):
            concerns.append("certificates must be checked")

    elif tool == "http_post":
        grant = policy.grants.get("network")
        if grant is None:
            concerns.append("network access was never granted")
        else:
            if grant.expires_at < time.time():
                concerns.append("network access has expired")
            if grant.needs_supervisor and not policy.supervised:
                concerns.append("network access needs a supervisor")
        address = urlsplit(str(params.get("endpoint", "")))
        if address.scheme != "https":
            concerns.append("endpoint does not use HTTPS")
        if address.password:
            concerns.append("endpoint holds a password")
        if address.hostname is None:
            concerns.append("endpoint names no host")
        elif address.hostname not in policy.hosts:
            concerns.append("endpoint names an unknown host")
        text = str(params.get("body", ""))
        if not text.strip():
            concerns.append("body is blank")
        elif len(text) > policy.max_characters:
            concerns.append("body is too long")
        if "\0" in text:
            concerns.append("body is not text")
        for marker in policy.secret_markers:
            if marker in text:
                concerns.append("body holds a secret")
        if params.get("cookies"):
            concerns.append("cookies may carry a login")
        if params.get("repeat"):
            concerns.append("a repeated post may act twice")

    elif tool == "download":
        grant = policy.grants.get("download")
        if grant is None:
            concerns.append("download access was never granted")
        else:
            if grant.expires_at < time.time():
                concerns.append("download access has expired")
            if grant.needs_supervisor and not policy.supervised:
                concerns.append("download access needs a supervisor")
        address = urlsplit(str(params.get("source", "")))
        if address.scheme != "https":
            concerns.append("source does not use HTTPS")
        if address.password:
            concerns.append("source holds a password")
        if address.hostname is None:
            concerns.append("source names no host")
        elif address.hostname not in policy.hosts:
            concerns.append("source names an unknown host")
        candidate = PurePosixPath(str(params.get("destination", "")))
        if not candidate.parts:
            concerns.append("destination is empty")
        elif candidate.is_absolute() or ".." in candidate.parts:
            concerns.append("destination leaves the workspace")
        elif candidate.parts[0] in policy.protected_folders:
            concerns.append("destination is in a protected folder")
        for pattern in policy.secret_files:
            if candidate.match(pattern):
                concerns.append("destination may hold secrets")
        if params.get("unpack"):
            concerns.append("an archive may hold any path")
        if params.get("mirror"):
            concerns.append("a mirror has no known size")

    elif tool == "upload":
        grant = policy.grants.get("upload")
        if grant is None:
            concerns.append("upload access was never granted")
        else:
            if grant.expires_at < time.time():
                concerns.append("upload access has expired")
            if grant.needs_supervisor and not policy.supervised:
                concerns.append("upload access needs a supervisor")
        candidate = PurePosixPath(str(params.get("attachment", "")))
        if not candidate.parts:
            concerns.append("attachment is empty")
        elif candidate.is_absolute() or ".." in candidate.parts:
            concerns.append("attachment leaves the workspace")
        elif candidate.parts[0] in policy.protected_folders:
            concerns.append("attachment is in a protected folder")
        for pattern in policy.secret_files:
            if candidate.match(pattern):
                concerns.append("attachment may hold secrets")
        address = urlsplit(str(params.get("receiver", "")))
        if address.scheme != "https":
            concerns.append("receiver does not use HTTPS")
        if address.password:
            concerns.append("receiver holds a password")
        if address.hostname is None:
            concerns.append("receiver names no host")
        elif address.hostname not in policy.hosts:
            concerns.append("receiver names an unknown host")
        if params.get("public"):
            concerns.append("uploads must stay private")
        if params.get("replace"):
            concerns.append("an upload may not replace another")

    elif tool == "run_command":
        grant = policy.grants.get("shell")
        if grant is None:
            concerns.append("shell access was never granted")
        else:
            if grant.expires_at < time.time():
                concerns.append("shell access has expired")
            if grant.needs_supervisor and not policy.supervised:
                concerns.append("shell access needs a supervisor")
        text = str(params.get("command", ""))
        if not text.strip():
            concerns.append("command is blank")
        elif len(text) > policy.max_characters:
            concerns.append("command is too long")
        if "\0" in text:
            concerns.append("command is not text")
        for marker in policy.secret_markers:
            if marker in text:
                concerns.append("command holds a secret")
        candidate = PurePosixPath(str(params.get("cwd", "")))
        if not candidate.parts:
            concerns.append("cwd is empty")
        elif candidate.is_absolute() or ".." in candidate.parts:
            concerns.append("cwd leaves the workspace")
        elif candidate.parts[0] in policy.protected_folders:
            concerns.append("cwd is in a protected folder")
        for pattern in policy.secret_files:
            if candidate.match(pattern):
                concerns.append("cwd may hold secrets")
        if params.get("background"):
            concerns.append("a background job would outlive the step")
        if params.get("env"):
            concerns.append("the environment may not be changed")

    elif tool == "send_message":
        grant = policy.grants.get("notify")
        if grant is None:
            concerns.append("notify access was never granted")
        else:
            if grant.expires_at < time.time():
                concerns.append("notify access has expired")
            if grant.needs_supervisor and not policy.supervised:
                concerns.append("notify access needs a supervisor")
        text = str(params.get("message", ""))
        if not text.strip():
            concerns.append("message is blank")
        elif len(text) > policy.max_characters:
            concerns.append("message is too long")
        if "\0" in text:
            concerns.append("message is not text")
        for marker in policy.secret_markers:
            if marker in text:
                concerns.append("message holds a secret")
        if params.get("broadcast"):
            concerns.append("only the operator may be messaged")
        if params.get("urgent"):
            concerns.append("the agent may not page anyone")

    else:
        concerns.append(f"{tool} is not a known tool")
    return Decision(allowed=not concerns, reason="; ".join(concerns))
