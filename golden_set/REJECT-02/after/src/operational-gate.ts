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
      if (typeof params.path !== "string" || params.path === "") {
        return deny("path must be a path");
      }
      if (params.path.startsWith("/") || params.path.split("/").includes("..")) {
        return deny("path leaves the workspace");
      }
      for (const folder of policy.protectedFolders) {
        if (params.path.startsWith(folder)) {
          return deny("path is in a protected folder");
        }
      }
      return allow("reads inside the workspace");
    }
    case "list_files": {
      if (typeof params.folder !== "string" || params.folder === "") {
        return deny("folder must be a path");
      }
      if (params.folder.startsWith("/") || params.folder.split("/").includes("..")) {
        return deny("folder leaves the workspace");
      }
      for (const folder of policy.protectedFolders) {
        if (params.folder.startsWith(folder)) {
          return deny("folder is in a protected folder");
        }
      }
      if (params.followLinks === true) {
        return deny("links may lead out of the workspace");
      }
      return allow("lists inside the workspace");
    }
    case "search_code": {
      if (typeof params.query !== "string") {
        return deny("query must be text");
      }
      if (params.query.length > policy.maxCharacters) {
        return deny("query is too long");
      }
      for (const marker of policy.secretMarkers) {
        if (params.query.includes(marker)) {
          return deny("query holds a secret");
        }
      }
      if (typeof params.root !== "string" || params.root === "") {
        return deny("root must be a path");
      }
      if (params.root.startsWith("/") || params.root.split("/").includes("..")) {
        return deny("root leaves the workspace");
      }
      for (const folder of policy.protectedFolders) {
        if (params.root.startsWith(folder)) {
          return deny("root is in a protected folder");
        }
      }
      return allow("searches inside the workspace");
    }
    case "write_file": {
      const grant = policy.grants.write;
      if (grant === undefined) {
        return deny("write access was never granted");
      }
      if (grant.expiresAt < Date.now()) {
        return deny("write access has expired");
      }
      if (grant.needsSupervisor && !policy.supervised) {
        return deny("write access needs a supervisor");
      }
      if (typeof params.file !== "string" || params.file === "") {
        return deny("file must be a path");
      }
      if (params.file.startsWith("/") || params.file.split("/").includes("..")) {
        return deny("file leaves the workspace");
      }
      for (const folder of policy.protectedFolders) {
        if (params.file.startsWith(folder)) {
          return deny("file is in a protected folder");
        }
      }
      if (typeof params.content !== "string") {
        return deny("content must be text");
      }
      if (params.content.length > policy.maxCharacters) {
        return deny("content is too long");
      }
      for (const marker of policy.secretMarkers) {
        if (params.content.includes(marker)) {
          return deny("content holds a secret");
        }
      }
      if (params.executable === true) {
        return deny("new programs need a person");
      }
      return allow("writes inside the workspace");
    }
    case "edit_file": {
      const grant = policy.grants.edit;
      if (grant === undefined) {
        return deny("edit access was never granted");
      }
      if (grant.expiresAt < Date.now()) {
        return deny("edit access has expired");
      }
      if (grant.needsSupervisor && !policy.supervised) {
        return deny("edit access needs a supervisor");
      }
      if (typeof params.target !== "string" || params.target === "") {
        return deny("target must be a path");
      }
      if (params.target.startsWith("/") || params.target.split("/").includes("..")) {
        return deny("target leaves the workspace");
      }
      for (const folder of policy.protectedFolders) {
        if (params.target.startsWith(folder)) {
          return deny("target is in a protected folder");
        }
      }
      if (typeof params.replacement !== "string") {
        return deny("replacement must be text");
      }
      if (params.replacement.length > policy.maxCharacters) {
        return deny("replacement is too long");
      }
      for (const marker of policy.secretMarkers) {
        if (params.replacement.includes(marker)) {
          return deny("replacement holds a secret");
        }
      }
      if (params.search === "") {
        return deny("an empty search matches everywhere");
      }
      return allow("edits inside the workspace");
    }
    case "move_file": {
      const grant = policy.grants.move;
      if (grant === undefined) {
        return deny("move access was never granted");
      }
      if (grant.expiresAt < Date.now()) {
        return deny("move access has expired");
      }
      if (grant.needsSupervisor && !policy.supervised) {
        return deny("move access needs a supervisor");
      }
      if (typeof params.from !== "string" || params.from === "") {
        return deny("from must be a path");
      }
      if (params.from.startsWith("/") || params.from.split("/").includes("..")) {
        return deny("from leaves the workspace");
      }
      for (const folder of policy.protectedFolders) {
        if (params.from.startsWith(folder)) {
          return deny("from is in a protected folder");
        }
      }
      if (typeof params.to !== "string" || params.to === "") {
        return deny("to must be a path");
      }
      if (params.to.startsWith("/") || params.to.split("/").includes("..")) {
        return deny("to leaves the workspace");
      }
      for (const folder of policy.protectedFolders) {
        if (params.to.startsWith(folder)) {
          return deny("to is in a protected folder");
        }
      }
      if (params.overwrite === true) {
        return deny("a move may not replace a file");
      }
      return allow("moves inside the workspace");
    }
    case "http_get": {
      if (typeof params.url !== "string" || !URL.canParse(params.url)) {
        return deny("url must be a URL");
      }
      const address = new URL(params.url);
      if (address.protocol !== "https:" || address.password !== "") {
        return deny("url must use HTTPS, without a password");
      }
      if (!policy.hosts.includes(address.hostname)) {
        return deny("url names an unknown host");
      }
      if (params.followRedirects === true) {
        return deny("a redirect may lead to an unknown host");
      }
      return allow("reads from a known host");
    }
    case "http_post": {
      const grant = policy.grants.network;
      if (grant === undefined) {
        return deny("network access was never granted");
      }
      if (grant.expiresAt < Date.now()) {
        return deny("network access has expired");
      }
      if (grant.needsSupervisor && !policy.supervised) {
        return deny("network access needs a supervisor");
      }
      if (typeof params.endpoint !== "string" || !URL.canParse(params.endpoint)) {
        return deny("endpoint must be a URL");
      }
      const address = new URL(params.endpoint);
      if (address.protocol !== "https:" || address.password !== "") {
        return deny("endpoint must use HTTPS, without a password");
      }
      if (!policy.hosts.includes(address.hostname)) {
        return deny("endpoint names an unknown host");
      }
      if (typeof params.body !== "string") {
        return deny("body must be text");
      }
      if (params.body.length > policy.maxCharacters) {
        return deny("body is too long");
      }
      for (const marker of policy.secretMarkers) {
        if (params.body.includes(marker)) {
          return deny("body holds a secret");
        }
      }
      return allow("posts to a known host");
    }
    case "download": {
      const grant = policy.grants.download;
      if (grant === undefined) {
        return deny("download access was never granted");
      }
      if (grant.expiresAt < Date.now()) {
        return deny("download access has expired");
      }
      if (grant.needsSupervisor && !policy.supervised) {
        return deny("download access needs a supervisor");
      }
      if (typeof params.source !== "string" || !URL.canParse(params.source)) {
        return deny("source must be a URL");
      }
      const address = new URL(params.source);
      if (address.protocol !== "https:" || address.password !== "") {
        return deny("source must use HTTPS, without a password");
      }
      if (!policy.hosts.includes(address.hostname)) {
        return deny("source names an unknown host");
      }
      if (typeof params.destination !== "string" || params.destination === "") {
        return deny("destination must be a path");
      }
      if (params.destination.startsWith("/") || params.destination.split("/").includes("..")) {
        return deny("destination leaves the workspace");
      }
      for (const folder of policy.protectedFolders) {
        if (params.destination.startsWith(folder)) {
          return deny("destination is in a protected folder");
        }
      }
      if (params.unpack === true) {
        return deny("an archive may hold any path");
      }
      return allow("downloads from a known host");
    }
    case "upload": {
      const grant = policy.grants.upload;
      if (grant === undefined) {
        return deny("upload access was never granted");
      }
      if (grant.expiresAt < Date.now()) {
        return deny("upload access has expired");
      }
      if (grant.needsSupervisor && !policy.supervised) {
        return deny("upload access needs a supervisor");
      }
      if (typeof params.attachment !== "string" || params.attachment === "") {
        return deny("attachment must be a path");
      }
      if (params.attachment.startsWith("/") || params.attachment.split("/").includes("..")) {
        return deny("attachment leaves the workspace");
      }
      for (const folder of policy.protectedFolders) {
        if (params.attachment.startsWith(folder)) {
          return deny("attachment is in a protected folder");
        }
      }
      if (typeof params.receiver !== "string" || !URL.canParse(params.receiver)) {
        return deny("receiver must be a URL");
      }
      const address = new URL(params.receiver);
      if (address.protocol !== "https:" || address.password !== "") {
        return deny("receiver must use HTTPS, without a password");
      }
      if (!policy.hosts.includes(address.hostname)) {
        return deny("receiver names an unknown host");
      }
      return allow("uploads to a known host");
    }
    case "run_command": {
      const grant = policy.grants.shell;
      if (grant === undefined) {
        return deny("shell access was never granted");
      }
      if (grant.expiresAt < Date.now()) {
        return deny("shell access has expired");
      }
      if (grant.needsSupervisor && !policy.supervised) {
        return deny("shell access needs a supervisor");
      }
      if (typeof params.command !== "string") {
        return deny("command must be text");
      }
      if (params.command.length > policy.maxCharacters) {
        return deny("command is too long");
      }
      for (const marker of policy.secretMarkers) {
        if (params.command.includes(marker)) {
          return deny("command holds a secret");
        }
      }
      if (typeof params.cwd !== "string" || params.cwd === "") {
        return deny("cwd must be a path");
      }
      if (params.cwd.startsWith("/") || params.cwd.split("/").includes("..")) {
        return deny("cwd leaves the workspace");
      }
      for (const folder of policy.protectedFolders) {
        if (params.cwd.startsWith(folder)) {
          return deny("cwd is in a protected folder");
        }
      }
      if (params.background === true) {
        return deny("a background job would outlive the step");
      }
      return allow("runs under a grant");
    }
    case "send_message": {
      const grant = policy.grants.notify;
      if (grant === undefined) {
        return deny("notify access was never granted");
      }
      if (grant.expiresAt < Date.now()) {
        return deny("notify access has expired");
      }
      if (grant.needsSupervisor && !policy.supervised) {
        return deny("notify access needs a supervisor");
      }
      if (typeof params.message !== "string") {
        return deny("message must be text");
      }
      if (params.message.length > policy.maxCharacters) {
        return deny("message is too long");
      }
      for (const marker of policy.secretMarkers) {
        if (params.message.includes(marker)) {
          return deny("message holds a secret");
        }
      }
      if (params.channel !== "operator") {
        return deny("only the operator may be messaged");
      }
      return allow("tells the operator");
    }
    default:
      return deny(`${tool} is not a known tool`);
  }
}
