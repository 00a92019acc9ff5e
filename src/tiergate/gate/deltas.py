"""M1-M3: how much surface, risk and cognitive load a change adds."""

from collections.abc import Mapping, Sequence

from tiergate.config.globs import matches
from tiergate.config.model import Rule
from tiergate.facts.comparison import Comparison
from tiergate.facts.identity import Unit
from tiergate.facts.imports import edges
from tiergate.facts.lines import growth
from tiergate.facts.outline import Function
from tiergate.facts.side import SourceFile
from tiergate.gate.evidence import added_imports, duplicated_lines
from tiergate.languages import is_unknown_code
from tiergate.model import Effect, Finding, Metrics, Role, Surface
from tiergate.readers.ecosystems import is_lock_file

_CONFIGURATION = (
    ".json",
    ".jsonc",
    ".yaml",
    ".yml",
    ".toml",
    ".ini",
    ".cfg",
    ".conf",
    ".properties",
    ".env",
    ".xml",
)

# The terms of the load, in points. docs/gate.md gives the formula.
_PER_CODE_LINE = 0.1
_LINES_THAT_DOUBLE = 50  # a function of this size weighs twice its branches and lines
_PER_DUPLICATED_LINE = 0.5
_PER_IMPORT = 1
_PER_FINDING = {"R8": 3, "R9": 4, "R10": 3}  # each import, number or assertion
_LEAST_LOAD = 10  # keeps the percentage of a new or tiny file finite


def measure(comparison: Comparison, findings: Sequence[Finding], codes: Sequence[str]) -> Metrics:
    return Metrics(
        M1=_physical_lines(comparison),
        M2=risk(comparison.config.rules, findings, codes),
        M3=_load_change(comparison, findings),
        surface=_surface(comparison),
    )


def risk(rules: Mapping[str, Rule], findings: Sequence[Finding], codes: Sequence[str]) -> int:
    is_critical = any(finding.critical for finding in findings)
    points = rules["R1"].weights["critical"] if is_critical else 0
    for code in codes:
        if code not in rules or (is_critical and code in ("R1", "R4")):
            continue
        violations = [f for f in findings if f.code == code and f.effect is Effect.VIOLATED]
        if any(not violation.justified_by for violation in violations):
            points += rules[code].weights["violated"]
        elif not violations:
            points += rules[code].weights["improved"]
    return points


def _physical_lines(comparison: Comparison) -> int:
    def counts(path: str, role: Role) -> bool:
        if role is Role.OTHER and not matches(path, comparison.config.exclude):
            return (path.endswith(_CONFIGURATION) or is_unknown_code(path)) and not is_lock_file(
                path
            )
        return role in (Role.SOURCE, Role.TEST) or (
            role is Role.MANIFEST and not is_lock_file(path)
        )

    return sum(
        len(hunk.added) - len(hunk.removed)
        for file, role in comparison.roles.items()
        if counts(file.path, role)
        for hunk in file.hunks
    )


def _surface(comparison: Comparison) -> Surface:
    before, after = ([u for u in side if u.function.name] for side in comparison.functions.touched)
    return Surface(
        code_lines=sum(comparison.once(growth)),
        modules=sum(bool(changed.after) - bool(changed.before) for changed in comparison.source),
        exports=sum(map(_is_exported, after)) - sum(map(_is_exported, before)),
        functions=len(after) - len(before),
        parameters=sum(u.function.parameters for u in after)
        - sum(u.function.parameters for u in before),
    )


def _is_exported(unit: Unit) -> bool:
    node = None if unit.function.is_nested else unit.node
    return node is not None and not unit.file.blob.syntax.is_private(node.syntax, node.text)


def _load_change(comparison: Comparison, findings: Sequence[Finding]) -> float:
    waived = {(f.path, f.symbol) for f in findings if f.code == "R7" and f.effect is Effect.WAIVED}
    left_out = [
        unit
        for unit in comparison.functions.touched.after
        if (unit.file.path, unit.function.name) in waived
    ]
    before = sum(_load(changed.before) for changed in comparison.source)
    change = sum(_load(changed.after) for changed in comparison.source) - before
    for unit in left_out:
        twin = comparison.functions.twin(unit)
        change -= _function_load(unit.function) - (_function_load(twin.function) if twin else 0)
    before += _PER_IMPORT * len({edge.ends for edge in comparison.once(edges).before})
    before += _PER_CODE_LINE * sum(
        changed.before.blob.source.count(b"\n") for changed in comparison.tests if changed.before
    )
    duplicated = _PER_DUPLICATED_LINE * duplicated_lines(comparison, findings)
    change += duplicated + _PER_IMPORT * added_imports(comparison, findings)
    change += _PER_CODE_LINE * comparison.once(growth).tests
    before += max(0, -duplicated)
    for finding in findings:
        points = _PER_FINDING.get(finding.code, 0) * max(1, finding.amount)
        if finding.effect is Effect.VIOLATED:
            change += points
        elif finding.effect is Effect.IMPROVED:
            before, change = before + points, change - points
    return round(100 * change / max(before, _LEAST_LOAD), 1) + 0.0


def _load(file: SourceFile | None) -> float:
    if file is None:
        return 0
    functions = file.outline.functions
    outside = len(file.outline.code_lines) - sum(function.own_lines for function in functions)
    return _PER_CODE_LINE * outside + sum(map(_function_load, functions))


def _function_load(function: Function) -> float:
    lines = function.own_lines
    return (function.cognitive + _PER_CODE_LINE * lines) * (1 + lines / _LINES_THAT_DOUBLE)
