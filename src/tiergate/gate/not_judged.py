"""The changed code files that the rules did not read, each with the reason."""

from collections.abc import Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.config.globs import matches
from tiergate.languages import is_page
from tiergate.model import Role, Skipped

_ASKS_FOR_REVIEW = "the config has `not_judged: review`"
_KINDS = {
    Role.EXAMPLE: "documentation, an example or a benchmark",
    Role.MIGRATION: "a migration",
    Role.GENERATED: "generated",
    Role.VENDORED: "vendored",
    Role.OTHER: "a declaration, a template, test data or a tool's settings",
}


def not_judged(comparison: Comparison) -> Iterator[Skipped]:
    """A deleted file is left out, since nothing of it remains to be read."""
    changed = (*comparison.source, *comparison.tests)
    read = {file.after.path for file in changed if file.after}
    faults = {file.path: file.why for file in (*comparison.unread, *comparison.unread_tests)}
    for file, role in comparison.roles.items():
        path = file.new_path
        is_unread = path and path not in read and role is not Role.MANIFEST
        if path and is_unread and comparison.after.roles.is_code(path):
            yield Skipped(path, faults.get(path) or _why(comparison, path, role))


def awaiting_a_person(comparison: Comparison) -> list[Skipped]:
    """With `not_judged: review`, the edited code that only its language keeps from the rules."""
    if comparison.config.not_judged != "review":
        return []
    roles = comparison.after.roles
    return [
        Skipped(file.new_path, f"{_why_unknown(file.new_path)}, and {_ASKS_FOR_REVIEW}")
        for file in comparison.change.files
        if file.new_path
        and file.new_blob != file.old_blob
        and roles.lacks_only_a_language(file.new_path)
    ]


def _why_unknown(path: str) -> str:
    if is_page(path):
        return "scripts inside a page are not read"
    return "it is in a language that is not read"


def _why(comparison: Comparison, path: str, role: Role) -> str:
    roles = comparison.after.roles
    if matches(path, comparison.config.exclude):
        return "the config excludes it"
    if roles.configured(path) is role:
        return f"the config gives it the role {role}"
    if roles.marked(path) is role:
        return f".gitattributes marks it as {_KINDS[role]}"
    if role is Role.OTHER and roles.language_of(path) is None:
        return _why_unknown(path)
    by_path = roles.of(path) is role
    why = (
        f"by its path, it is {_KINDS[role]}"
        if by_path
        else "by its header or its minified text, it is generated"
    )
    if any(file.after and file.after.path == path for file in comparison.generated):
        readers = (
            code for code, rule in comparison.config.registry.items() if rule.reads_generated
        )
        why += f"; only {' and '.join(readers)} read it"
    return why
