"""Finds the run-time dependencies that one side has and the other lacks, and what each brings."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from tiergate.readers.ecosystems import Ecosystem, ecosystem_of_manifest
from tiergate.readers.packages import Dependency, Lock, Manifest, folders_above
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
    dependencies, total = [], 0
    for (_, lock), group in by_lock.items():
        brought = _transitive_packages(old, new, lock, list(group.values())) if lock else {}
        total += len(set().union(*(brought.get(name, {name}) for name in group)))
        dependencies += [
            Dependency(
                name, each.manifest, each.line, len(brought[name]) if name in brought else None
            )
            for name, each in group.items()
        ]
    return dependencies, total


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


def _transitive_packages(
    old: DependencyFiles, new: DependencyFiles, path: str, group: list[_Declaration]
) -> dict[str, set[str]]:
    """Map each new dependency in the lock file to the packages that it adds there."""
    earlier = _earlier_lock(old, posixpath.dirname(path), group[0])
    lock = new.lock(path, group[0].project.ecosystem) if earlier else None
    if earlier is None or lock is None:
        return {}
    fresh = lock.shipped - earlier.needs.keys()
    brought = {
        each.name: lock.reach([each.name]) & fresh for each in group if each.name in lock.needs
    }
    declared = set().union(*map(new.declared, {each.project for each in group}))
    _divide_evenly(_without_dependents(lock, fresh, declared), brought, lock)
    return brought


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


def _without_dependents(lock: Lock, fresh: set[str], declared: Iterable[str]) -> set[str]:
    """Return the new packages that nothing is recorded to need, as in a lock with no graph."""
    return fresh - lock.reach(declared) - set().union(*lock.needs.values())


def _divide_evenly(packages: set[str], brought: dict[str, set[str]], lock: Lock) -> None:
    """Divide packages among the new dependencies whose own requirements are not recorded."""
    owners = [name for name in brought if brought[name] and not lock.needs[name]]
    ordered = sorted(packages)
    for turn, name in enumerate(owners):
        brought[name].update(ordered[turn :: len(owners)])
