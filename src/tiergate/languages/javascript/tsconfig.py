"""What tsconfig.json and jsconfig.json say about where modules live."""

from collections.abc import Iterator
from typing import NamedTuple

from tiergate.languages.javascript.packages import Packages, mapped, split_package
from tiergate.languages.layout import child, follow, holds, memoised, parent, upwards
from tiergate.languages.manifests import Table, read_json, string, strings, table, tables
from tiergate.languages.modules import Files

_NAMES = ("tsconfig.json", "jsconfig.json")
_OWN_FOLDER = "${configDir}"


class _Option(NamedTuple):
    value: object
    folder: str  # of the file that set it, which its paths are relative to


class TsConfigs:
    def __init__(self, files: Files, packages: Packages) -> None:
        self.files = files
        self.packages = packages

    def aliased(self, folder: str, specifier: str) -> Iterator[str]:
        """Yield the paths that `paths` gives a specifier."""
        for config in self._governing(folder):
            if paths := self._options(config).get("paths"):
                base = self._folder_option(config, "baseUrl")
                for alias in mapped(table(paths.value), specifier):
                    path = _follow(config, paths.folder if base is None else base, alias)
                    if path is not None:
                        yield path

    def folders(self, folder: str, option: str) -> Iterator[str]:
        """Yield the values of an option that names a folder, such as `baseUrl`."""
        for config in self._governing(folder):
            if (value := self._folder_option(config, option)) is not None:
                yield value

    @memoised
    def suffixes(self, folder: str) -> tuple[str, ...]:
        """Return `moduleSuffixes`, in the order in which they are tried."""
        options = (
            self._options(config).get("moduleSuffixes") for config in self._governing(folder)
        )
        return next((tuple(strings(option.value)) for option in options if option), ())

    def _folder_option(self, config: str, name: str) -> str | None:
        option = self._options(config).get(name)
        if option is None or not isinstance(option.value, str):
            return None
        return _follow(config, option.folder, option.value)

    @memoised
    def _governing(self, folder: str) -> tuple[str, ...]:
        """Return the nearest config, and those beside it that it hands its files over to."""
        for above in upwards(folder):
            for name in _NAMES:
                if name in self.files.entries(above):
                    config = child(above, name)
                    listed = tables(self._content(config).get("references"))
                    others = (self._locate(above, string(item.get("path"))) for item in listed)
                    beside = [path for path in others if path and parent(path) == above]
                    own = [path for path in beside if self._includes(path, folder)]
                    own.sort(key=lambda path: self._includes(path, above))  # the narrower first
                    return (*own, config) if own else (config, *beside)
        return ()

    def _includes(self, config: str, folder: str) -> bool:
        """Judge by the folders that `include` names before any wildcard."""
        globs = strings(self._content(config).get("include"))
        roots = (_follow(config, parent(config), glob.partition("*")[0]) for glob in globs)
        return any(root is not None and holds(root, folder) for root in roots)

    @memoised
    def _options(self, config: str) -> dict[str, _Option]:
        """Merge `compilerOptions` along `extends`, where later files win and loops end."""
        options: dict[str, _Option] = {}
        seen = set()
        pending = [config]
        while pending:
            path = pending.pop()
            if path in seen:
                continue
            seen.add(path)
            content = self._content(path)
            for name, value in table(content, "compilerOptions").items():
                options.setdefault(name, _Option(value, parent(path)))
            bases = (self._locate(parent(path), base) for base in strings(content.get("extends")))
            pending.extend(filter(None, bases))
        return options

    def _locate(self, folder: str, written: str) -> str | None:
        name, subpath = split_package(written)
        package = None if written.startswith(".") else self.packages.named(folder, name)
        if package is not None:
            folder, written = package, next(iter(self.packages.exported(package, subpath)), subpath)
        path = follow(folder, written)
        if path is None:
            return None
        candidates = (path, f"{path}.json", child(path, "tsconfig.json"))
        return next(filter(self.files.is_file, candidates), None)

    @memoised
    def _content(self, config: str) -> Table:
        return read_json(self.files, config)


def _follow(config: str, folder: str, written: str) -> str | None:
    if written.startswith(_OWN_FOLDER):
        return follow(parent(config), written.replace(_OWN_FOLDER, "."))
    return follow(folder, written)
