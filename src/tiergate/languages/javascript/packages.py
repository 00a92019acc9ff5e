"""What package.json files say: workspaces, entry points, `exports` and `imports`."""

from collections.abc import Iterator

from tiergate.languages.layout import child, follow, matching_folders, memoised, nearest, upwards
from tiergate.languages.manifests import Table, read_json, read_yaml, string, strings, table
from tiergate.languages.modules import Files

_MANIFEST = "package.json"
_DEPENDENCIES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_ENTRY_FIELDS = ("source", "module", "main", "types")


class Packages:
    def __init__(self, files: Files) -> None:
        self.files = files

    @memoised
    def manifest(self, package: str) -> Table:
        return read_json(self.files, child(package, _MANIFEST))

    @memoised
    def around(self, folder: str) -> str | None:
        """Return the package that holds a folder."""
        return nearest(self.files, folder, _MANIFEST)

    @memoised
    def named(self, folder: str, name: str) -> str | None:
        """Return the repository's package that a name means to the files of a folder."""
        for above in upwards(folder):
            if _MANIFEST in self.files.entries(above):
                manifest = self.manifest(above)
                if manifest.get("name") == name and "exports" in manifest:
                    return above
                for group in _DEPENDENCIES:
                    protocol, _, path = string(table(manifest, group).get(name)).partition(":")
                    if protocol in ("file", "link", "portal"):
                        return follow(above, path)
            if name in (members := self._members(above)):
                return members[name]
        return None

    def entry_points(self, package: str) -> list[str]:
        manifest = self.manifest(package)
        return [path for field in _ENTRY_FIELDS for path in strings(manifest.get(field))]

    def exported(self, package: str, subpath: str) -> list[str]:
        """Return what `exports` maps a subpath to. The package itself is the subpath ""."""
        exports = self.manifest(package).get("exports")
        by_subpath = table(exports)
        if not any(key.startswith(".") for key in by_subpath):
            by_subpath = {".": exports}
        return mapped(by_subpath, child(".", subpath))

    @memoised
    def _members(self, folder: str) -> dict[str, str]:
        """Map names to packages, if a folder is the root of a workspace."""
        members: dict[str, None] = {}
        for glob in sorted(self._workspace_globs(folder), key=lambda glob: glob.startswith("!")):
            for member in matching_folders(self.files, folder, glob.removeprefix("!")):
                if glob.startswith("!"):
                    members.pop(member, None)
                elif _MANIFEST in self.files.entries(member):
                    members[member] = None
        return {string(self.manifest(member).get("name")): member for member in members}

    def _workspace_globs(self, folder: str) -> Iterator[str]:
        entries = self.files.entries(folder)
        if _MANIFEST in entries:
            workspaces = self.manifest(folder).get("workspaces")
            yield from strings(table(workspaces).get("packages", workspaces))
        for name, read in (("pnpm-workspace.yaml", read_yaml), ("lerna.json", read_json)):
            if name in entries:
                yield from strings(read(self.files, child(folder, name)).get("packages"))


def split_package(specifier: str) -> tuple[str, str]:
    """Split `@scope/name/a/b` into the package's name and a subpath."""
    parts = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(parts[:length]), "/".join(parts[length:])


def mapped(patterns: Table, name: str) -> list[str]:
    """Look a name up in `exports`, `imports` or `paths`: its own key, else the longest pattern."""
    if name in patterns:
        return _alternatives(patterns[name])
    for pattern in sorted(patterns, key=lambda key: (key.find("*"), len(key)), reverse=True):
        prefix, star, suffix = pattern.partition("*")
        if star and name.startswith(prefix) and name[len(prefix) :].endswith(suffix):
            middle = name[len(prefix) :].removesuffix(suffix)
            return [path.replace("*", middle) for path in _alternatives(patterns[pattern])]
    return []


def _alternatives(value: object) -> list[str]:
    """Flatten fallbacks and conditions. Every condition is built from the same source."""
    found = []
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            found.append(value)
        elif isinstance(value, dict | list):
            pending.extend(reversed(value.values() if isinstance(value, dict) else value))
    return found
