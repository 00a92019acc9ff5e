"""Cargo.toml and Cargo.lock."""

import posixpath

from tiergate.languages.manifests import Table, read_toml, string, strings, table, tables
from tiergate.readers.formats import parse_toml
from tiergate.readers.packages import Lock, Manifest, PackageFile, folders_above

_SECTIONS = ("dependencies", "dev-dependencies", "build-dependencies")


def read_manifest(source: PackageFile) -> Manifest:
    document = parse_toml(source.text)
    manifest = Manifest(string(table(document, "package").get("name")))
    shared = _workspace_dependencies(source) if "workspace" in source.text else {}
    for scope in (document, *table(document, "target").values()):
        for section in _SECTIONS:
            for key, value in table(scope, section).items():
                details = table(value)
                if details.get("workspace"):
                    details = {**table(shared, key), **details}
                is_needed = not details.get("optional") and "path" not in details
                manifest.declare(
                    string(details.get("package")) or key,
                    run_time=section == "dependencies" and is_needed,
                    written=key,
                )
    return manifest


def read_lock(source: PackageFile) -> Lock:
    lock = Lock()
    for package in tables(parse_toml(source.text).get("package")):
        needs = [need.partition(" ")[0] for need in strings(package.get("dependencies"))]
        lock.add(string(package.get("name")), needs)
    return lock


def _workspace_dependencies(source: PackageFile) -> Table:
    for folder in folders_above(source.path):
        document = read_toml(source.files, posixpath.join(folder, "Cargo.toml"))
        if "workspace" in document:
            return table(document, "workspace", "dependencies")
    return {}
