"""Where a JavaScript or TypeScript import leads."""

from collections.abc import Iterable, Iterator
from itertools import chain

from tiergate.languages.javascript.packages import Packages, mapped, split_package
from tiergate.languages.javascript.tsconfig import TsConfigs
from tiergate.languages.layout import base_name, child, follow, holds, internal_to, memoised, parent
from tiergate.languages.manifests import table
from tiergate.languages.modules import Files, Import, Resolver, Target

_TYPED = (".ts", ".tsx", ".mts", ".cts")
_PLAIN = (".js", ".jsx", ".mjs", ".cjs")
_COMPONENTS = (".vue", ".svelte", ".astro")
# SvelteKit, Nuxt and Vue's tools define these in files that are not committed, or in code.
_FRAMEWORK_ALIASES = {"$lib": ("src/lib",), "@": ("src", "app", "."), "~": ("src", "app", ".")}
_COMPILED_FROM = {
    "js": (".ts", ".tsx", ".jsx"),
    "jsx": (".tsx",),
    "mjs": (".mts",),
    "cjs": (".cts",),
}
_DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")
_PLATFORMS = ("", ".native", ".ios", ".android", ".web")  # as React Native's bundler has them
_BUILD_FOLDERS = frozenset(
    {"build", "cjs", "commonjs", "dist", "es", "esm", "lib", "mjs", "out", "types", "umd"}
)
_NODE_MODULES = """
    assert async_hooks buffer child_process cluster console constants crypto dgram dns domain
    events fs http http2 https inspector module net os path perf_hooks process querystring
    readline repl stream string_decoder timers tls tty url util v8 vm worker_threads zlib
"""
_BUILT_IN = frozenset(_NODE_MODULES.split())


class JavaScriptResolver(Resolver):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._packages = Packages(files)
        self._configs = TsConfigs(files, self._packages)

    def resolve(self, importer: str, imported: Import) -> tuple[Target, ...]:
        folder, typed = parent(importer), importer.endswith(_TYPED)
        specifier = imported.specifier.partition("?")[0]  # a bundler's query
        module = self._by_path(folder, specifier, typed)
        published = None if module else self._published(folder, specifier)
        module = module or published or self._inside_package(folder, specifier)
        if module is None or module == importer:
            return ()
        return (Target(module, imported.names, "" if published else internal_to(importer, module)),)

    @memoised
    def _by_path(self, folder: str, specifier: str, typed: bool) -> str | None:
        only_folder = specifier.rpartition("/")[2] in ("", ".", "..")
        suffixes = self._configs.suffixes(folder) or _PLATFORMS
        for path in self._paths(folder, specifier):
            module = None if only_folder else self._variant(path, suffixes, typed)
            if module := module or self._folder(path, suffixes, typed):
                return module
        if specifier.startswith("#") and (package := self._packages.around(folder)) is not None:
            imports = table(self._packages.manifest(package), "imports")
            return self._source(package, mapped(imports, specifier))
        return None

    def _paths(self, folder: str, specifier: str) -> Iterator[str]:
        bases: Iterable[str] = [folder]
        if not _is_relative(specifier):
            aliased = list(self._configs.aliased(folder, specifier))
            yield from aliased or self._aliased_by_framework(folder, specifier)
            bases = [] if specifier in _BUILT_IN else self._configs.folders(folder, "baseUrl")
        yield from (path for base in bases if (path := follow(base, specifier)) is not None)

    def _aliased_by_framework(self, folder: str, specifier: str) -> Iterator[str]:
        alias, _, rest = specifier.partition("/")
        if alias in _FRAMEWORK_ALIASES and (package := self._packages.around(folder)) is not None:
            paths = (follow(package, f"{root}/{rest}") for root in _FRAMEWORK_ALIASES[alias])
            yield from filter(None, paths)

    @memoised
    def _published(self, folder: str, specifier: str) -> str | None:
        """Resolve what a package of the repository offers: its `exports` or its entry point."""
        package, subpath = self._package(folder, specifier)
        if package is None:
            return None
        paths = self._packages.exported(package, subpath)
        if not subpath:
            paths += [*self._packages.entry_points(package), "index"]
        return self._source(package, paths)

    def _inside_package(self, folder: str, specifier: str) -> str | None:
        package, subpath = self._package(folder, specifier)
        return None if package is None else self._source(package, [subpath])

    def _package(self, folder: str, specifier: str) -> tuple[str | None, str]:
        name, subpath = split_package(specifier)
        if not name or _is_relative(specifier) or specifier in _BUILT_IN:
            return None, ""
        return self._packages.named(folder, name), subpath

    def _source(self, package: str, written: list[str]) -> str | None:
        """Find the first of a package's paths, or the source that it is built from."""
        paths = [path for item in written if (path := follow(package, item)) is not None]
        sources = (source for path in paths for source in self._built_from(package, path))
        candidates = chain(sources, paths)
        found = (
            self._file(path, True) or self._file(child(path, "index"), True) for path in candidates
        )
        return next(filter(None, found), None)

    def _built_from(self, package: str, path: str) -> Iterator[str]:
        if not holds(package, path):
            return
        roots = [*self._configs.folders(package, "rootDir"), child(package, "src"), package]
        stem = _without_extension(path)
        for output in self._configs.folders(package, "outDir"):
            if output and holds(output, stem):
                yield from (child(root, stem[len(output) + 1 :]) for root in roots)
        parts = stem[len(package) :].lstrip("/").split("/")
        if not self._file(path, True) or parts[0] in ("build", "dist", "out"):
            yield child(package, "src/" + "/".join(parts))
            while len(parts) > 1 and parts[0] in _BUILD_FOLDERS:
                del parts[0]
                yield from (child(root, "/".join(parts)) for root in roots)

    @memoised
    def _file(self, path: str, typed: bool) -> str | None:
        """Find the code file that a path means. Declarations and assets load no code."""
        stem, _, extension = path.rpartition(".")
        exact = [path] if path.endswith(_TYPED + _PLAIN + _COMPONENTS) else []
        sources = [stem + source for source in _COMPILED_FROM.get(extension, ())]
        if typed:
            candidates = sources + exact + [path + added for added in _TYPED + _PLAIN]
        else:
            candidates = exact + sources + [path + added for added in _PLAIN + _TYPED]
        found = next(filter(self.files.is_file, (*candidates, f"{path}.vue")), None)
        return None if found is None or found.endswith(_DECLARATIONS) else found

    def _variant(self, path: str, suffixes: tuple[str, ...], typed: bool) -> str | None:
        """Find the file, or the one that stands in for it on a platform, such as `a.ios.ts`."""
        stem = _without_extension(path)
        if f"/{base_name(stem)}" not in self._listing(parent(stem)):
            return None  # Each name that is tried starts so, and most imports name a library.
        found = (self._file(stem + suffix + path[len(stem) :], typed) for suffix in suffixes)
        return next(filter(None, found), None)

    @memoised
    def _listing(self, folder: str) -> str:
        return "/" + "/".join(self.files.entries(folder))

    def _folder(self, path: str, suffixes: tuple[str, ...], typed: bool) -> str | None:
        is_package = "package.json" in self.files.entries(path)
        entry = self._source(path, self._packages.entry_points(path)) if is_package else None
        return entry or self._variant(child(path, "index"), suffixes, typed)


def _is_relative(specifier: str) -> bool:
    return specifier.partition("/")[0] in (".", "..")


def _without_extension(path: str) -> str:
    suffix = next(filter(path.endswith, _DECLARATIONS + _TYPED + _PLAIN), "")
    return path.removesuffix(suffix)
