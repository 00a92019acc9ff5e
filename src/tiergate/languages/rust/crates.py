"""What Cargo.toml files say: where crates start, and which are the repository's own."""

from tiergate.languages.layout import (
    base_name,
    child,
    follow,
    memoised,
    nearest,
    parent,
    upwards,
)
from tiergate.languages.manifests import Table, read_toml, string, table, tables
from tiergate.languages.modules import Files

_MANIFEST = "Cargo.toml"
_GROUPS = ("dependencies", "dev-dependencies", "build-dependencies")
_TARGET_FOLDERS = ("src/bin", "examples", "tests", "benches")


class Crates:
    def __init__(self, files: Files) -> None:
        self.files = files

    @memoised
    def starts_crate(self, file: str) -> bool:
        if base_name(file) in ("lib.rs", "main.rs"):
            return True
        package = self._package_of(parent(file))
        if package is None:
            return False
        found_by_cargo = parent(file) in (child(package, name) for name in _TARGET_FOLDERS)
        return found_by_cargo or file == child(package, "build.rs") or file in self._listed(package)

    def listed_roots(self, folder: str) -> list[str]:
        """Return the files of a folder that its manifest names as a crate's root."""
        package = self._package_of(folder)
        listed = [] if package is None else self._listed(package)
        return [file for file in listed if parent(file) == folder]

    def library(self, importer: str, name: str) -> str | None:
        """Return the root file of the repository's library that a crate name means to a file."""
        package = self._package_of(parent(importer))
        return None if package is None else self._libraries(package).get(name)

    @memoised
    def _libraries(self, package: str) -> dict[str, str]:
        manifest = self._manifest(package)
        packages = {self._library_name(package): package}
        for section in (manifest, *table(manifest, "target").values()):
            for group in _GROUPS:
                for key in table(section, group):
                    folder, dependency = self._inherited(package, key, table(section, group, key))
                    path = string(dependency.get("path"))
                    if path and (other := follow(folder, path)) is not None:
                        name = key if "package" in dependency else self._library_name(other) or key
                        packages[name] = other
        roots = {name.replace("-", "_"): self._library_root(at) for name, at in packages.items()}
        return {name: root for name, root in roots.items() if root and self.files.is_file(root)}

    def _inherited(self, package: str, key: str, dependency: Table) -> tuple[str, Table]:
        """Return a dependency's settings, and the folder that its path starts from."""
        if dependency.get("workspace") is True:
            for above in upwards(package):
                if shared := table(self._manifest(above), "workspace", "dependencies", key):
                    return above, shared
        return package, dependency

    def _library_name(self, package: str) -> str:
        manifest = self._manifest(package)
        return string(table(manifest, "lib").get("name") or table(manifest, "package").get("name"))

    def _library_root(self, package: str) -> str | None:
        path = string(table(self._manifest(package), "lib").get("path"))
        return follow(package, path or "src/lib.rs")

    @memoised
    def _listed(self, package: str) -> list[str]:
        manifest = self._manifest(package)
        targets = [table(manifest, "lib")]
        for kind in ("bin", "example", "test", "bench"):
            targets += tables(manifest.get(kind))
        paths = (string(target.get("path")) for target in targets)
        return [file for path in paths if path and (file := follow(package, path))]

    @memoised
    def _package_of(self, folder: str) -> str | None:
        return nearest(self.files, folder, _MANIFEST)

    @memoised
    def _manifest(self, package: str) -> Table:
        return read_toml(self.files, child(package, _MANIFEST))
