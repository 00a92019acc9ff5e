"""What a change does to the run-time dependencies. Cheap to import: the readers load on demand."""

import posixpath
from collections.abc import Iterable
from typing import NamedTuple

from tiergate.languages.modules import Files
from tiergate.model import Skipped
from tiergate.readers.ecosystems import ecosystem_of_manifest, is_lock_file
from tiergate.readers.packages import Dependency


class DependencyChange(NamedTuple):
    added: tuple[Dependency, ...] = ()
    dropped: tuple[Dependency, ...] = ()
    net_packages: int | None = 0  # None when a file could not be read
    unread: tuple[Skipped, ...] = ()


def is_dependency_file(path: str) -> bool:
    return ecosystem_of_manifest(path) is not None or is_lock_file(path)


def declared_for_run_time(manifests: Iterable[str], files: Files) -> set[tuple[str, str]]:
    """Return the ecosystem and name of all that these manifests, and those beside them, declare."""
    from tiergate.readers.sides import DependencyFiles, Project

    side = DependencyFiles(files, changed=frozenset(), unread={})
    return {
        (ecosystem.module, name)
        for path in manifests
        if (ecosystem := ecosystem_of_manifest(path))
        for manifest in side.manifests(Project(ecosystem, posixpath.dirname(path))).values()
        for name in manifest.run_time
    }


def dependency_change(paths: Iterable[str], before: Files, after: Files) -> DependencyChange:
    """Compare the two sides. `paths` are the changed files, under their old and new names."""
    changed = frozenset(paths)
    if not any(map(ecosystem_of_manifest, changed)):
        return DependencyChange()
    from tiergate.readers.new_dependencies import new_dependencies
    from tiergate.readers.sides import DependencyFiles

    unread: dict[str, str] = {}
    old, new = DependencyFiles(before, changed, unread), DependencyFiles(after, changed, unread)
    # A dropped dependency is one that the reverse change would add.
    (added, gained), (dropped, lost) = new_dependencies(old, new), new_dependencies(new, old)
    return DependencyChange(
        added=tuple(added),
        dropped=tuple(dropped),
        net_packages=None if unread else gained - lost,
        unread=tuple(Skipped(path, why) for path, why in sorted(unread.items())),
    )
