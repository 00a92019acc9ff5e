"""What a change does to the project's own dependencies."""

import posixpath

from tiergate.analysis.comparison import Comparison
from tiergate.config.globs import matches
from tiergate.git.file_diffs import only_changes_versions
from tiergate.model import Role
from tiergate.readers.dependencies import DependencyChange, declared_for_run_time, dependency_change
from tiergate.readers.ecosystems import ecosystem_of_manifest


def changed_dependencies(comparison: Comparison) -> DependencyChange:
    change = comparison.change
    files = [
        file for file, role in comparison.roles.items() if _is_ours(comparison, file.path, role)
    ]
    manifests = (
        f for f in files if any(map(ecosystem_of_manifest, (f.old_path or f.path, f.path)))
    )
    if all(only_changes_versions(change.repository, file) for file in manifests):
        return DependencyChange()
    paths = [
        path
        for file in files
        for path in (file.old_path, file.new_path)
        if path and not matches(path, comparison.config.exclude)
    ]
    return dependency_change(paths, change.before, change.after)


def established_dependencies(comparison: Comparison) -> set[tuple[str, str]]:
    """The ecosystem and name of each run-time dependency that any part of the project had."""
    before, roles = comparison.change.before, comparison.before.roles
    manifests = [
        path
        for path, _ in before.files()
        if ecosystem_of_manifest(path)
        and _is_ours(comparison, path, roles.of(path))
        and not matches(path, comparison.config.exclude)
    ]
    return declared_for_run_time(manifests, before)


def _is_ours(comparison: Comparison, path: str, role: Role) -> bool:
    """Leave out examples and fixtures. A file of no role is ours if code beside it would be."""
    if role is Role.OTHER:
        neighbour = posixpath.join(posixpath.dirname(path), "module.py")
        return comparison.after.roles.of(neighbour) is Role.SOURCE
    return role not in (Role.EXAMPLE, Role.VENDORED)
