"""Closes an import cycle.

The imports that exist are read with tiergate's resolvers. The closing import is spelt here, so one
that the gate cannot resolve is a miss.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from random import Random

from benchmarks.recall.corpus import Corpus, Plant, shuffled
from benchmarks.recall.snippets import fill
from benchmarks.recall.source import SourceFile, edited
from tiergate.languages.modules import Files, Resolver
from tiergate.languages.parsing import parse

_NEW_MODULES = {"go": "planted/planted.go", "java": "planted/Planted.java"}


def cycle(corpus: Corpus, random: Random) -> Iterator[Plant]:
    """Import a module that already leads to the importer, directly or through others."""
    if not corpus.files:
        return
    language = next(iter(corpus.files.values())).language
    resolver: Resolver = language.description.resolver()(corpus.snapshot)
    graph = _import_graph(corpus, resolver)
    importers = _reversed(graph)
    unit_of = {path: resolver.unit_of(path) for path in corpus.files}
    unused = []
    for importer in shuffled(corpus.files.values(), random):
        unit = unit_of[importer.path]
        leading_here = _reach(importers, unit) - _reach(graph, unit)
        targets = [file for path, file in corpus.files.items() if unit_of[path] in leading_here]
        plants = (_closing(importer, file, corpus.snapshot) for file in shuffled(targets, random))
        if plant := next(filter(None, plants), None):
            yield plant
        else:
            unused.append(importer)
    yield from filter(None, (_through_a_new_module(file, corpus.snapshot) for file in unused))


def _import_graph(corpus: Corpus, resolver: Resolver) -> dict[str, set[str]]:
    graph: dict[str, set[str]] = defaultdict(set)
    for path, file in _all_files(corpus):
        parsed = parse(file.raw, file.language)
        find_imports = file.language.description.import_finder()
        for found in find_imports(parsed.tree.root_node, parsed.source):
            if not (found.type_only or found.deferred):
                targets = resolver.resolve(path, found)
                graph[resolver.unit_of(path)].update(resolver.unit_of(t.module) for t in targets)
    return graph


def _all_files(corpus: Corpus) -> Iterator[tuple[str, SourceFile]]:
    """Include the files that are not fit to edit: an old cycle may run through them."""
    for path in corpus.paths:
        yield path, corpus.files.get(path) or SourceFile(path, corpus.snapshot.read(path) or b"")


def _reversed(graph: Mapping[str, set[str]]) -> dict[str, set[str]]:
    importers = defaultdict(set)
    for importer, modules in graph.items():
        for module in modules:
            importers[module].add(importer)
    return importers


def _reach(graph: Mapping[str, set[str]], start: str) -> set[str]:
    reached, pending = {start}, [start]
    while pending:
        new = graph.get(pending.pop(), set()) - reached
        reached |= new
        pending += new
    return reached


def _closing(importer: SourceFile, target: SourceFile, files: Files) -> Plant | None:
    raw = _with_import(importer, target, files)
    return Plant(f"{importer.path} imports {target.path}", {importer.path: raw}) if raw else None


def _through_a_new_module(file: SourceFile, files: Files) -> Plant | None:
    """For a repository with few imports: first commit a module that imports a real one."""
    if file.language.name == "rust":  # where a new file is no module until its parent says so
        return None
    name = _NEW_MODULES.get(file.language.name, "planted" + posixpath.splitext(file.path)[1])
    path = posixpath.join(posixpath.dirname(file.path), name)
    client = SourceFile(path, fill(file.snippets.new_module, package=file.package).encode())
    raw, plant = _with_import(client, file, files), _closing(file, client, files)
    return plant._replace(setup={path: raw}) if raw and plant else None


def _with_import(importer: SourceFile, target: SourceFile, files: Files) -> bytes | None:
    module = _specifier(importer, target, files)
    if module is None:
        return None
    code, needs = (
        fill(part, module=module, name=module.rpartition(".")[2])
        for part in importer.snippets.imports
    )
    use = f"\n{code}\n".encode() if code else b""
    return edited(importer.raw, importer.importing(needs)) + use


def _specifier(importer: SourceFile, target: SourceFile, files: Files) -> str | None:
    """Spell the target as the importer would have to, or give None where that is not plain."""
    stem = posixpath.splitext(target.path)[0]
    match importer.language.name:
        case "python":
            return _python_module(importer.path, stem, files)
        case "go":
            return _go_package(importer.path, target, files)
        case "rust":
            return _rust_module(importer.path, stem)
        case "java":
            name = posixpath.basename(stem)
            return f"{target.package}.{name}" if target.package and name.isidentifier() else None
    extension = target.path.removeprefix(stem)
    # With its extension, a file is not taken for the folder of the same name.
    relative = posixpath.relpath(f"/{target.path}", posixpath.dirname(f"/{importer.path}"))
    relative = relative.removesuffix(extension)
    spelt_out = extension if extension in (".mjs", ".cjs", ".mts", ".cts", ".rake") else ""
    return (relative if relative.startswith("../") else f"./{relative}") + spelt_out


def _python_module(importer: str, stem: str, files: Files) -> str | None:
    def root_of(path: str) -> str:
        """The folder above the outermost package: one inside it needs no `__init__.py`."""
        root = folder = posixpath.dirname(path)
        while folder:
            is_package, folder = files.is_file(f"{folder}/__init__.py"), posixpath.dirname(folder)
            root = folder if is_package else root
        return root

    # A package loads before its modules, so importing it from within adds nothing.
    is_own_package = stem.endswith("/__init__") and importer.startswith(posixpath.dirname(stem))
    if is_own_package or root_of(importer) != root_of(stem):
        return None
    parts = stem.removeprefix(root_of(stem)).removesuffix("/__init__").strip("/").split("/")
    return ".".join(parts) if all(part.isidentifier() for part in parts) else None


def _go_package(importer: str, target: SourceFile, files: Files) -> str | None:
    def root_of(path: str) -> str:
        folder = posixpath.dirname(path)
        while folder and not files.is_file(f"{folder}/go.mod"):
            folder = posixpath.dirname(folder)
        return folder

    root = root_of(target.path)
    module = re.search(rb"(?m)^module\s+(\S+)", files.read(posixpath.join(root, "go.mod")) or b"")
    if not module or root != root_of(importer) or target.package == "main":
        return None
    inside = posixpath.dirname(target.path).removeprefix(root).strip("/")
    return f"{module[1].decode()}/{inside}".rstrip("/")


def _rust_module(importer: str, stem: str) -> str | None:
    crate, found, inside = f"/{stem}".rpartition("/src/")
    parts = inside.removesuffix("/mod").split("/")
    is_same_crate = found and f"/{importer}".startswith(crate + found) and "/bin/" not in importer
    is_ancestor = f"/{importer}".startswith(f"{crate}{found}{'/'.join(parts)}/")
    if not is_same_crate or is_ancestor or parts[0] in ("main", "lib", "bin"):
        return None
    return "::".join(["crate", *parts])
