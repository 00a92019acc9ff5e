"""M1, and the counts that are shown beside it."""

from collections.abc import Callable

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import Unit
from tiergate.analysis.lines import growth
from tiergate.config.globs import matches
from tiergate.languages import language_of
from tiergate.model import Role, Surface
from tiergate.readers.ecosystems import is_lock_file

_CONFIGURATION = (
    *(".json", ".jsonc", ".yaml", ".yml", ".toml", ".xml"),
    *(".ini", ".cfg", ".conf", ".properties", ".env"),
)


def physical_lines(comparison: Comparison) -> int:
    return sum(
        len(hunk.added) - len(hunk.removed)
        for file, role in comparison.roles.items()
        if _is_maintained(comparison, file.path, role)
        for hunk in file.hunks
    )


def is_unknown_source(comparison: Comparison, path: str, role: Role) -> bool:
    """Code in a language that the gate does not read."""
    roles = comparison.after.roles
    is_unknown = role is Role.OTHER and roles.is_code(path) and not roles.language_of(path)
    return is_unknown and not matches(path, comparison.config.exclude)


def _is_maintained(comparison: Comparison, path: str, role: Role) -> bool:
    """Source, tests and configuration count; what tools write does not."""
    if role is Role.OTHER and _is_configuration(path):
        return not is_lock_file(path) and not matches(path, comparison.config.exclude)
    if role is Role.MANIFEST:
        return not is_lock_file(path)
    return role in (Role.SOURCE, Role.TEST) or is_unknown_source(comparison, path, role)


def _is_configuration(path: str) -> bool:
    language, name = language_of(path), path.rpartition("/")[2]
    if language:
        return name in language.description.conventions().settings
    return name.endswith(_CONFIGURATION)


def surface(comparison: Comparison) -> Surface:
    before, after = ([u for u in side if u.function.name] for side in comparison.functions.touched)

    def net(count: Callable[[Unit], int]) -> int:
        return sum(map(count, after)) - sum(map(count, before))

    return Surface(
        code_lines=comparison.once(growth).total,
        modules=sum(bool(changed.after) - bool(changed.before) for changed in comparison.source),
        exports=exports(comparison.unbatched) + comparison.batch_totals.exports,
        functions=len(after) - len(before),
        parameters=net(lambda unit: unit.function.parameters),
    )


def exports(comparison: Comparison) -> int:
    before, after = (sum(map(_is_exported, side)) for side in comparison.functions.touched)
    return after - before


def _is_exported(unit: Unit) -> bool:
    node = unit.node if unit.function.name and not unit.function.is_nested else None
    return node is not None and not unit.file.blob.syntax.is_private(node.syntax, node.text)
