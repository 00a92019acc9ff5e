"""R5: a little code of one's own is better than a heavy dependency."""

import posixpath
from collections.abc import Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.words import COMMON_IN_PACKAGE_NAMES, words_of
from tiergate.config.globs import matches
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding, Role
from tiergate.readers.dependencies import DependencyChange, dependency_change
from tiergate.rules.findings import finding, quoted

_TELLING_LETTERS = 3  # a shorter word turns up inside other words by chance


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    added, dropped, *_ = comparison.once(changed_dependencies)
    for new in added:
        if new.brings and new.brings >= rule.thresholds["heavy_packages"]:
            message = f"{quoted(new.name)} brings {new.brings} packages into the lock file"
            yield finding(rule, Effect.VIOLATED, new.manifest, new.line, message, amount=new.brings)
    if dropped and not added and any(changed.added for changed in comparison.source):
        gone = _imports_gone(comparison)
        for old in dropped:
            if any(_belongs_to(module, old.name) for module in gone):
                message = f"code of the project's own replaces {quoted(old.name)}"
                yield finding(rule, Effect.IMPROVED, old.manifest, old.line, message)


def changed_dependencies(comparison: Comparison) -> DependencyChange:
    change = comparison.change
    paths = [
        path
        for file, role in comparison.roles.items()
        if _is_ours(comparison, file.path, role)
        for path in (file.old_path, file.new_path)
        if path and not matches(path, comparison.config.exclude)
    ]
    return dependency_change(paths, change.before, change.after)


def _is_ours(comparison: Comparison, path: str, role: Role) -> bool:
    """Leave out examples and fixtures. A file of no role is ours if code beside it would be."""
    if role is Role.OTHER:
        neighbour = posixpath.join(posixpath.dirname(path), "module.py")
        return comparison.after.roles.of(neighbour) is Role.SOURCE
    return role not in (Role.EXAMPLE, Role.VENDORED)


def _imports_gone(comparison: Comparison) -> set[str]:
    before, after = (
        {imported.specifier for file, _ in side for imported in file.blob.imports}
        for side in comparison.touched_code
    )
    return before - after


def _belongs_to(module: str, package: str) -> bool:
    """A package's modules share a word with it, as `yaml` does with `PyYAML`."""
    words = {
        word.removeprefix("py") for word in words_of(package) if word not in COMMON_IN_PACKAGE_NAMES
    }
    telling = {word for word in words if len(word) >= _TELLING_LETTERS}
    if not telling:
        return words_of(module)[:1] == words_of(package)[:1]
    return any(word in module.lower() for word in telling)
