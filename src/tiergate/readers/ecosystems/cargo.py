"""Cargo.toml and Cargo.lock."""

import posixpath
import re
from itertools import filterfalse

from tiergate.languages.manifests import Table, read_toml, string, strings, table, tables
from tiergate.readers.formats import parse_toml
from tiergate.readers.packages import Lock, Manifest, PackageFile, folders_above

_SECTIONS = ("dependencies", "dev-dependencies", "build-dependencies")
# Cargo.lock lists the crates of every target, unmarked. These are the bindings through which a
# portable crate reaches Windows, Apple's systems, WebAssembly, Android and the rarer systems.
_BINDS_ANOTHER_PLATFORM = re.compile(
    r"(windows|winapi|winreg|schannel|webview2-com|objc2?|block2|cocoa|core-foundation|"
    r"core-graphics|security-framework|system-configuration|fsevent|kqueue|wasi|wasip\d|"
    r"wasm-bindgen|js-sys|web-sys|android|ndk|jni|redox|libredox|hermit-abi|r-efi)([-_].*)?"
    r"|.*[-_](windows|wincon|haiku)"
)


def read_manifest(source: PackageFile) -> Manifest:
    document = parse_toml(source.text)
    manifest = Manifest(string(table(document, "package").get("name")))
    shared = _workspace_dependencies(source) if "workspace" in source.text else {}
    for scope in (document, *table(document, "target").values()):
        for section in _SECTIONS:
            for key, value in table(scope, section).items():
                details = table(value)
                features = strings(details.get("features"))
                if details.get("workspace"):
                    features += strings(table(shared, key).get("features"))
                    details = {**table(shared, key), **details}
                is_needed = not details.get("optional") and "path" not in details
                manifest.declare(
                    string(details.get("package")) or key,
                    run_time=section == "dependencies" and is_needed,
                    written=key,
                    extras=features,
                )
    return manifest


def read_lock(source: PackageFile) -> Lock:
    lock = Lock()
    for package in tables(parse_toml(source.text).get("package")):
        needs = [need.partition(" ")[0] for need in strings(package.get("dependencies"))]
        name = string(package.get("name"))
        lock.add(name, filterfalse(_BINDS_ANOTHER_PLATFORM.fullmatch, needs))
    return lock


def _workspace_dependencies(source: PackageFile) -> Table:
    for folder in folders_above(source.path):
        document = read_toml(source.files, posixpath.join(folder, "Cargo.toml"))
        if "workspace" in document:
            return table(document, "workspace", "dependencies")
    return {}
