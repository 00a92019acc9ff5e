"""The findings of R5."""

from collections.abc import Iterator, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.dependencies import changed_dependencies, established_dependencies
from tiergate.analysis.findings import finding, quoted
from tiergate.analysis.words import COMMON_IN_PACKAGE_NAMES, words_of
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding
from tiergate.readers.ecosystems import ecosystem_of_manifest
from tiergate.readers.packages import Dependency

_TELLING_LETTERS = 3  # a shorter word turns up inside other words by chance


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    added, dropped, *_ = comparison.once(changed_dependencies)
    for new in added:
        heavy = comparison.config.rule_at(rule.code, new.manifest).thresholds["heavy_packages"]
        if new.brings and new.brings >= heavy and not _is_established(comparison, new):
            about = "about " if new.is_estimate else ""
            message = f"{quoted(new.name)} adds {about}{new.brings} packages to what is installed"
            yield finding(rule, Effect.VIOLATED, new.manifest, new.line, message, amount=new.brings)
    if dropped and not added and any(changed.added for changed in comparison.source):
        gone = _imports_gone(comparison)
        for old in dropped:
            if any(_belongs_to(module, old.name) for module in gone):
                message = f"code of the project's own replaces {quoted(old.name)}"
                yield finding(rule, Effect.IMPROVED, old.manifest, old.line, message)


def _is_established(comparison: Comparison, dependency: Dependency) -> bool:
    """A team that uses a package in one part of its repository has made that decision already."""
    ecosystem = ecosystem_of_manifest(dependency.manifest)
    established = comparison.once(established_dependencies)
    return ecosystem is not None and (ecosystem.module, dependency.name) in established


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


def measure(comparison: Comparison, findings: Sequence[Finding]) -> int | None:
    """The rise in installed packages, or None if a manifest or lock file could not be read."""
    return comparison.once(changed_dependencies).net_packages
