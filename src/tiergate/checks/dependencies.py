"""R5: a little code of one's own is better than a heavy dependency."""

from collections.abc import Iterator

from tiergate.checks.findings import finding, quoted
from tiergate.config.globs import matches
from tiergate.config.model import Rule
from tiergate.facts.comparison import Comparison
from tiergate.facts.words import words_of
from tiergate.model import Effect, Finding, Role
from tiergate.readers.dependencies import DependencyChange, dependency_change

_NOT_OURS = (Role.EXAMPLE, Role.VENDORED)


def changed_dependencies(comparison: Comparison) -> DependencyChange:
    change, exclude = comparison.change, comparison.config.exclude
    paths = [
        path
        for file, role in comparison.roles.items()
        if role not in _NOT_OURS and not _is_a_test_fixture(comparison, file.path, role)
        for path in (file.old_path, file.new_path)
        if path and not matches(path, exclude)
    ]
    return dependency_change(paths, change.before, change.after)


def _is_a_test_fixture(comparison: Comparison, path: str, role: Role) -> bool:
    """A manifest is the project's own if code beside it would be source."""
    if role is not Role.OTHER:
        return False
    return (
        comparison.after.roles.of(f"{path.rpartition('/')[0]}/a.py".lstrip("/")) is not Role.SOURCE
    )


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    added, dropped, *_ = comparison.once(changed_dependencies)
    for dependency in added:
        if (dependency.brings or 0) >= rule.thresholds["heavy_packages"]:
            message = (
                f"{quoted(dependency.name)} brings {dependency.brings} packages into the lock file"
            )
            yield finding(
                rule,
                Effect.VIOLATED,
                dependency.manifest,
                dependency.line,
                message,
                amount=dependency.brings,
            )
    for dependency in () if added else dropped:
        if _is_replaced(comparison, dependency.name):
            message = f"code of the project's own replaces {quoted(dependency.name)}"
            yield finding(rule, Effect.IMPROVED, dependency.manifest, dependency.line, message)


def _is_replaced(comparison: Comparison, package: str) -> bool:
    """Source stopped importing it, and gained code. A package's modules share a word with it."""
    words = {word for word in words_of(package) if len(word) > 2} - {
        "com",
        "org",
        "github",
        "python",
    }
    before, after = (
        {imported.specifier for file, _ in side for imported in file.blob.imports}
        for side in comparison.touched_code
    )
    gone = " ".join(before - after).lower()
    was_used = any(word in gone or word.removeprefix("py") in gone for word in words or [package])
    return was_used and any(changed.added for changed in comparison.source)
