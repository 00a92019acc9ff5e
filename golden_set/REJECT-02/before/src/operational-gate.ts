import type { Decision, ToolCall } from "./types";

export interface Policy {
  paused: boolean;
  supervised: boolean;
  disabledTools: string[];
  protectedFolders: string[];
  secretMarkers: string[];
  hosts: string[];
  maxCharacters: number;
  grants: Record<string, { expiresAt: number; needsSupervisor: boolean } | undefined>;
}

function allow(reason: string): Decision {
  return { allowed: true, reason };
}

function deny(reason: string): Decision {
  return { allowed: false, reason };
}

function checkPath(name: string, value: unknown, policy: Policy): Decision | undefined {
  if (typeof value !== "string" || value === "") {
    return deny(`${name} must be a path`);
  }
  if (value.startsWith("/") || value.split("/").includes("..")) {
    return deny(`${name} leaves the workspace`);
  }
  for (const folder of policy.protectedFolders) {
    if (value.startsWith(folder)) {
      return deny(`${name} is in a protected folder`);
    }
  }
  return undefined;
}

function checkText(name: string, value: unknown, policy: Policy): Decision | undefined {
  if (typeof value !== "string") {
    return deny(`${name} must be text`);
  }
  if (value.length > policy.maxCharacters) {
    return deny(`${name} is too long`);
  }
  for (const marker of policy.secretMarkers) {
    if (value.includes(marker)) {
      return deny(`${name} holds a secret`);
    }
  }
  return undefined;
}

function checkUrl(name: string, value: unknown, policy: Policy): Decision | undefined {
  if (typeof value !== "string" || !URL.canParse(value)) {
    return deny(`${name} must be a URL`);
  }
  const address = new URL(value);
  if (address.protocol !== "https:" || address.password !== "") {
    return deny(`${name} must use HTTPS, without a password`);
  }
  if (!policy.hosts.includes(address.hostname)) {
    return deny(`${name} names an unknown host`);
  }
  return undefined;
}

function checkGrant(name: string, policy: Policy): Decision | undefined {
  const grant = policy.grants[name];
  if (grant === undefined) {
    return deny(`${name} access was never granted`);
  }
  if (grant.expiresAt < Date.now()) {
    return deny(`${name} access has expired`);
  }
  if (grant.needsSupervisor && !policy.supervised) {
    return deny(`${name} access needs a supervisor`);
  }
  return undefined;
}

export function evaluateCall(call: ToolCall, policy: Policy): Decision {
  const { tool, params } = call;
  if (policy.paused) {
    return deny("the agent is paused");
  }
  if (policy.disabledTools.includes(tool)) {
    return deny(`${tool} is switched off`);
  }
  switch (tool) {
    case "read_file": {
      const refusal = checkPath("path", params.path, policy);
      if (refusal) return refusal;
      return allow("reads inside the workspace");
    }
    case "list_files": {
      const refusal = checkPath("folder", params.folder, policy);
      if (refusal) return refusal;
      if (params.followLinks === true) {
        return deny("links may lead out of the workspace");
      }
      return allow("lists inside the workspace");
    }
    case "search_code": {
      const refusal =
        checkText("query", params.query, policy) ??
        checkPath("root", params.root, policy);
      if (refusal) return refusal;
      return allow("searches inside the workspace");
    }
    case "write_file": {
      const refusal =
        checkGrant("write", policy) ??
        checkPath("file", params.file, policy) ??
        checkText("content", params.content, policy);
      if (refusal) return refusal;
      if (params.executable === true) {
        return deny("new programs need a person");
      }
      return allow("writes inside the workspace");
    }
    case "edit_file": {
      const refusal =
        checkGrant("edit", policy) ??
        checkPath("target", params.target, policy) ??
        checkText("replacement", params.replacement, policy);
      if (refusal) return refusal;
      if (params.search === "") {
        return deny("an empty search matches everywhere");
      }
      return allow("edits inside the workspace");
    }
    case "move_file": {
      const refusal =
        checkGrant("move", policy) ??
        checkPath("from", params.from, policy) ??
        checkPath("to", params.to, policy);
      if (refusal) return refusal;
      if (params.overwrite === true) {
        return deny("a move may not replace a file");
      }
      return allow("moves inside the workspace");
    }
    case "http_get": {
      const refusal = checkUrl("url", params.url, policy);
      if (refusal) return refusal;
      if (params.followRedirects === true) {
        return deny("a redirect may lead to an unknown host");
      }
      return allow("reads from a known host");
    }
    case "http_post": {
      const refusal =
        checkGrant("network", policy) ??
        checkUrl("endpoint", params.endpoint, policy) ??
        checkText("body", params.body, policy);
      if (refusal) return refusal;
      return allow("posts to a known host");
    }
    case "download": {
      const refusal =
        checkGrant("download", policy) ??
        checkUrl("source", params.source, policy) ??
        checkPath("destination", params.destination, policy);
      if (refusal) return refusal;
      if (params.unpack === true) {
        return deny("an archive may hold any path");
      }
      return allow("downloads from a known host");
    }
    case "upload": {
      const refusal =
        checkGrant("upload", policy) ??
        checkPath("attachment", params.attachment, policy) ??
        checkUrl("receiver", params.receiver, policy);
      if (refusal) return refusal;
      return allow("uploads to a known host");
    }
    case "run_command": {
      const refusal =
        checkGrant("shell", policy) ??
        checkText("command", params.command, policy) ??
        checkPath("cwd", params.cwd, policy);
      if (refusal) return refusal;
      if (params.background === true) {
        return deny("a background job would outlive the step");
      }
      return allow("runs under a grant");
    }
    case "send_message": {
      const refusal = checkGrant("notify", policy) ?? checkText("message", params.message, policy);
      if (refusal) return refusal;
      if (params.channel !== "operator") {
        return deny("only the operator may be messaged");
      }
      return allow("tells the operator");
    }
    default:
      return deny(`${tool} is not a known tool`);
  }
}
