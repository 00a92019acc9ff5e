"""Violations that a comment or a commit trailer sets aside, with a reason."""

import sys
from collections.abc import Iterator, Sequence

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.findings import finding
from tiergate.analysis.identity import Sides, Unit, pair_off
from tiergate.analysis.side import SourceFile
from tiergate.config.model import Config
from tiergate.gate.precedence import CRITICAL
from tiergate.gate.waiver_sources import Waiver, in_comments, in_manifest, in_settings, in_trailers
from tiergate.model import Effect, Finding, Place, Role
from tiergate.registry import Covers


def apply_waivers(
    comparison: Comparison, findings: Sequence[Finding]
) -> tuple[list[Finding], bool]:
    """Return the findings with some set aside, and whether the change brings a new waiver."""
    config = comparison.config
    before, after = _in_comments(comparison, findings)
    pairs, _, new = pair_off(before, after, lambda w: (w.codes, w.reason, w.holder))
    new += _outside_code(comparison, findings)
    valid_old = [waiver for _, waiver in pairs if not fault_of(config, waiver)]
    valid_new = [waiver for waiver in new if not fault_of(config, waiver)]
    judged = _with_critical_pairs(
        [_set_aside(config, found, valid_old, valid_new) for found in findings]
    )
    notes = [_note(config, waiver) for waiver in new]
    return judged + notes, bool(valid_new)


def _in_comments(comparison: Comparison, findings: Sequence[Finding]) -> Sides[list[Waiver]]:
    waivers: Sides[list[Waiver]] = Sides([], [])
    for changed in comparison.source:
        for file, side in zip((changed.before, changed.after), waivers, strict=True):
            side += _with_holders(comparison, file) if file else ()
    # Other code is not matched across sides, so it names no holder.
    for changed in (*comparison.tests, *_other_code(comparison, findings)):
        for file, side in zip((changed.before, changed.after), waivers, strict=True):
            side += in_comments(file) if file else ()
    return waivers


def _other_code(comparison: Comparison, findings: Sequence[Finding]) -> Iterator[ChangedFile]:
    """The migrations and examples in which a custom rule found something."""
    paths = {found.path for found in findings}
    for file, role in comparison.roles.items():
        if role in (Role.EXAMPLE, Role.MIGRATION) and file.path in paths:
            before = comparison.before.file(file.old_path) if file.old_path else None
            yield ChangedFile(before, comparison.after.file(file.path), file.hunks)


def _outside_code(comparison: Comparison, findings: Sequence[Finding]) -> Iterator[Waiver]:
    """These hold for one change, so they are always new."""
    registry = comparison.config.registry
    yield from in_trailers(comparison.change.messages, registry)
    for found in findings:
        if _is_violation(found) and registry[found.code].covers is Covers.DEPENDENCY:
            yield from in_manifest(comparison.change.after, found.path, found.line, registry)
    paths = {
        f.path for f in findings if _is_violation(f) and registry[f.code].covers is Covers.REMOVAL
    }
    for file, role in comparison.roles.items():
        if file.path in paths and role not in (Role.SOURCE, Role.TEST):
            yield from in_settings(comparison.change.after, file, registry)


def _with_holders(comparison: Comparison, file: SourceFile) -> Iterator[Waiver]:
    """Name each waiver's function, so that one which moves to another function counts as new."""
    functions = comparison.functions
    for waiver in in_comments(file):
        last = waiver.covers[-1]
        is_old = file.side is comparison.before
        twin = functions.twin(functions.unit_at(file, last)) if is_old else None
        function = twin.function if twin else file.outline.function_at(last)
        yield waiver._replace(holder=function.name if function else "")


def _waivable(config: Config, waiver: Waiver) -> list[str]:
    rules = filter(None, map(config.registry.get, waiver.codes))
    return sorted(rule.code for rule in rules if rule.covers is not Covers.WHOLE_CHANGE)


def fault_of(config: Config, waiver: Waiver) -> str:
    """Say why a waiver waives nothing, or return "" if it is valid."""
    if not _waivable(config, waiver):
        return "names no rule that can be waived"
    return "" if waiver.reason else "gives no reason"


def _note(config: Config, waiver: Waiver) -> Finding:
    if fault := fault_of(config, waiver):
        message = f"the waiver of {', '.join(sorted(waiver.codes))} {fault}, so it waives nothing"
    else:
        message = f"waives {', '.join(_waivable(config, waiver))}: {waiver.reason}"
    return finding(config.rules["WAIVER"], Effect.NOTE, waiver.path, waiver.line, message)


def _set_aside(
    config: Config, found: Finding, old: Sequence[Waiver], new: Sequence[Waiver]
) -> Finding:
    """A new waiver may stand at either copy, but an old one does not let more copies be made."""
    if not _is_violation(found):
        return found
    own = [Place(found.path, found.line, found.end_line)]
    covers = config.registry[found.code].covers
    if covers is Covers.IMPORT:
        own += [place for place in found.related if place.path == found.path]
    either = [*own, *found.related] if covers is Covers.COPY else own
    if covers is Covers.REMOVAL and found.excerpt:
        either = [Place(place.path, 1, sys.maxsize) for place in (*own, *found.related)]
        own = []  # An old waiver speaks of the code that now stands on those lines.
    for waivers, places in ((new, either), (old, own)):
        for waiver in waivers:
            if found.code in waiver.codes and any(stands_at(waiver, place) for place in places):
                return found._replace(effect=Effect.WAIVED, waiver=waiver.reason, critical=False)
    return found


def _is_violation(found: Finding) -> bool:
    """One that the config lowers to a note can be waived too."""
    return found.effect is Effect.VIOLATED or found.severity == "note"


def stands_at(waiver: Waiver, place: Place) -> bool:
    return waiver.path in ("", place.path) and (
        place.line in waiver.covers or place.line <= waiver.line <= place.end_line
    )


def _with_critical_pairs(findings: list[Finding]) -> list[Finding]:
    """An action is critical only while both of its rules stand violated."""
    standing = {(found.code, found.path, found.line) for found in findings if found.critical}

    def is_paired(found: Finding) -> bool:
        return all((code, found.path, found.line) in standing for code in CRITICAL)

    return [f._replace(critical=is_paired(f)) if f.critical else f for f in findings]


def waived_functions(comparison: Comparison, findings: Sequence[Finding]) -> set[Unit]:
    """The functions that a waiver sets aside whole, which evidence and deltas leave out."""
    places = {
        (found.path, found.line, found.symbol)
        for found in findings
        if found.effect is Effect.WAIVED
        and comparison.config.registry[found.code].covers is Covers.FUNCTION
    }
    return {
        unit
        for unit in comparison.functions.touched.after
        if (unit.file.path, unit.function.line, unit.function.name) in places
    }
