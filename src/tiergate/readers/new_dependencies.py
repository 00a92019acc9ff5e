"""Finds the run-time dependencies that one side has and the other lacks, and what each brings."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Set
from typing import NamedTuple

from tiergate.readers.ecosystems import Ecosystem, ecosystem_of_manifest
from tiergate.readers.packages import Dependency, Lock, Manifest, folders_above, without_extras
from tiergate.readers.sides import DependencyFiles, Project

_WORD = r"@?[\w][\w./-]*"
_TOML_KEY_PARTS = r"^.*dependencies\.|\.(workspace|version)$"  # around a name in a dotted key
_LIST_HEADING = r"(?<![\w-])(dependencies|require|install_requires)\b"


class _Declaration(NamedTuple):
    name: str
    project: Project
    manifest: str
    line: int


def new_dependencies(old: DependencyFiles, new: DependencyFiles) -> tuple[list[Dependency], int]:
    """Return the new direct dependencies, and how many packages they come to in all."""
    by_lock: dict[tuple[Ecosystem, str | None], dict[str, _Declaration]] = {}
    for each in _newly_declared(old, new):
        if not _is_pinned_in(old, each):
            lock = _nearest_lock(new, each)
            by_lock.setdefault((each.project.ecosystem, lock), {}).setdefault(each.name, each)
    added = [
        dependency
        for (_, lock), group in by_lock.items()
        for dependency in _counted(old, new, lock, list(group.values()))
    ]
    return added, sum(1 if each.brings is None else each.brings for each in added)


def _counted(
    old: DependencyFiles, new: DependencyFiles, lock_path: str | None, group: list[_Declaration]
) -> Iterator[Dependency]:
    """Yield one dependency for each package that is new, or whose new extras bring something."""
    by_package: dict[str, list[_Declaration]] = {}
    for each in group:
        by_package.setdefault(without_extras(each.name), []).append(each)
    counts, is_estimate = _package_counts(old, new, lock_path, group) if lock_path else ({}, False)
    for package, declarations in by_package.items():
        first, brings = declarations[0], counts.get(package)
        if first.name == package:
            yield Dependency(package, first.manifest, first.line, brings, is_estimate)
        elif brings:
            extras = ",".join(each.name[len(package) + 1 : -1] for each in declarations)
            yield Dependency(
                f"{package}[{extras}]", first.manifest, first.line, brings, is_estimate
            )


def _newly_declared(old: DependencyFiles, new: DependencyFiles) -> Iterator[_Declaration]:
    folders: dict[Ecosystem, set[str]] = {}
    for path in sorted(new.changed):
        if ecosystem := ecosystem_of_manifest(path):
            folders.setdefault(ecosystem, set()).add(posixpath.dirname(path))
    for ecosystem in folders:
        projects = [Project(ecosystem, folder) for folder in sorted(folders[ecosystem])]
        moved = {name for each in projects for name in old.declared(each) - new.declared(each)}
        own = {m.own_name for each in projects for m in new.manifests(each).values()}
        for project in projects:
            if not _was_computed_before(old, new, project):
                yield from _new_in(new, project, known=old.declared(project) | moved | own)


def _was_computed_before(old: DependencyFiles, new: DependencyFiles, project: Project) -> bool:
    """Say whether a manifest was unreadable before, so that its old entries would look new."""
    now = new.manifests(project)
    return any(
        manifest.is_computed and not now.get(path, Manifest()).is_computed
        for path, manifest in old.manifests(project).items()
    )


def _new_in(side: DependencyFiles, project: Project, known: Set[str]) -> Iterator[_Declaration]:
    for path, manifest in side.manifests(project).items():
        names = [name for name in manifest.run_time if name not in known]
        lines = _first_lines(side.text(path)) if names else {}
        for name in names:
            yield _Declaration(name, project, path, lines.get(manifest.run_time[name], 1))


def _first_lines(text: str) -> dict[str, int]:
    """Map each word to its first line, looking from the list of dependencies on."""
    lines = list(enumerate(text.split("\n"), 1))
    start = next((at for at, line in lines if re.search(_LIST_HEADING, line)), 1) - 1
    first: dict[str, int] = {}
    for number, line in lines[start:] + lines[:start]:
        if not line.lstrip().startswith(("#", "//")):
            for word in re.findall(_WORD, line):
                first.setdefault(re.sub(_TOML_KEY_PARTS, "", word), number)
    return first


def _nearest_lock(side: DependencyFiles, declaration: _Declaration) -> str | None:
    for folder in folders_above(declaration.manifest):
        if lock := side.lock_in(folder, declaration.manifest, declaration.project.ecosystem):
            return lock
    return None


def _is_pinned_in(old: DependencyFiles, declaration: _Declaration) -> bool:
    """Say whether the manifest used to be a generated lock file that already listed the name."""
    if not old.manifests(declaration.project).get(declaration.manifest, Manifest()).is_lock:
        return False
    lock = old.lock(declaration.manifest, declaration.project.ecosystem)
    return lock is not None and declaration.name in lock.needs


def _package_counts(
    old: DependencyFiles, new: DependencyFiles, path: str, group: list[_Declaration]
) -> tuple[Counter[str], bool]:
    """Count the newly installed packages of each dependency, and say whether that is a guess."""
    counts: Counter[str] = Counter()
    earlier = _earlier_lock(old, posixpath.dirname(path), group[0])
    lock = new.lock(path, group[0].project.ecosystem) if earlier else None
    if earlier is None or lock is None:
        return counts, False
    fresh = lock.shipped - earlier.needs.keys()
    # Where the lock file does not list an extra's needs apart, they are among its package's.
    names = [each.name if each.name in lock.needs else without_extras(each.name) for each in group]
    for name, share in lock.attribute([name for name in names if name in lock.needs]).items():
        counts[without_extras(name)] += len(share & fresh)
    if lock.has_graph:
        return counts, False
    with_new_extras = {without_extras(each.name) for each in group if each.name not in lock.needs}
    owners = [name for name in counts if counts[name] or name in with_new_extras]
    indirect = len(fresh.difference(*map(new.declared, {each.project for each in group})))
    for turn, name in enumerate(owners):
        counts[name] += len(range(turn, indirect, len(owners)))
    return counts, len(owners) > 1


def _earlier_lock(old: DependencyFiles, folder: str, declaration: _Declaration) -> Lock | None:
    ecosystem = declaration.project.ecosystem
    if path := old.lock_in(folder, declaration.manifest, ecosystem):
        return old.lock(path, ecosystem)
    # A first lock file lists what was there all along, unless there was nothing to lock.
    project = Project(ecosystem, folder)
    had_nothing = (
        declaration.project == project and old.manifests(project) and not old.declared(project)
    )
    return Lock() if had_nothing else None
