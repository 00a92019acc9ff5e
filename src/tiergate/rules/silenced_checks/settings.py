"""Pairs the tools' configs of two sides, and words what they demand less or more."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import finding, quoted
from tiergate.analysis.identity import Sides, pair_off
from tiergate.analysis.side import Side
from tiergate.config.model import Rule
from tiergate.errors import UnreadableError
from tiergate.git.change import FileChange
from tiergate.languages.manifests import read_text
from tiergate.languages.suppressions import is_reason
from tiergate.model import Effect, Finding
from tiergate.readers.automation.check_commands import TEST, CheckCommand
from tiergate.readers.automation.documents import line_of, text_of
from tiergate.readers.tool_settings import tool_of
from tiergate.readers.tool_settings.entries import (
    ConfigEntry,
    entries_of_code,
    entries_of_text,
    language_of_config,
)
from tiergate.readers.tool_settings.known import Meaning
from tiergate.readers.tool_settings.options import entries_of_options
from tiergate.readers.tool_settings.settings import ToolConfig, configs_of, settings_of
from tiergate.rules.silenced_checks.steps import PairedChecks, landmarks_of
from tiergate.rules.silenced_checks.strictness import SettingChange, StrictnessJudge

# These are suppressions by another means, so a reason makes them innocent too.
_SUPPRESSIONS = (Meaning.RULE_LEVEL, Meaning.RULES_OFF, Meaning.SOURCE_OUT)
_COMMENT = re.compile(r"(?:^|\s)(?:#|//|/\*|<!--)\s(.*)")
_NAMED_IN_A_MESSAGE = 3


def setting_findings(
    comparison: Comparison, rule: Rule, edited: Sequence[FileChange], checks: PairedChecks
) -> Iterator[Finding]:
    pairs = _paired_files(comparison, edited)
    pairs += [
        Sides(_options(old), _options(new)) for old, new in checks.pairs if old.words != new.words
    ]
    judge = StrictnessJudge(comparison, pairs, checks.new, list(map(_options, checks.new)))
    for old, new in pairs:
        grouped: dict[tuple[Effect, Meaning], list[SettingChange]] = {}
        for change in judge.changes(old, new):
            if not (new and _is_explained(comparison, old, new, change)):
                grouped.setdefault((change.effect, change.setting.meaning), []).append(change)
        for changes in grouped.values():
            if config := (old if changes[0].is_removal else new):
                yield _finding(comparison, rule, config, changes)


def _paired_files(
    comparison: Comparison, edited: Sequence[FileChange]
) -> list[Sides[ToolConfig | None]]:
    before: list[ToolConfig] = []
    after: list[ToolConfig] = []
    for file in edited:
        try:
            sides = _read(comparison.before, file.old_path), _read(comparison.after, file.new_path)
        except UnreadableError as error:
            comparison.notes.append(f"R12 did not read {file.path}: {error}.")
        else:
            before += sides[0]
            after += sides[1]
    moves = {file.old_path: file.path for file in edited}
    pairs, gone, new = pair_off(
        before,
        after,
        lambda config: (config.tool, moves.get(config.path, config.path)),
        lambda config: (config.tool, config.folder),
    )
    return [
        *(Sides[ToolConfig | None](*pair) for pair in pairs),
        *(Sides[ToolConfig | None](config, None) for config in gone),
        *(Sides[ToolConfig | None](None, config) for config in new),
    ]


def _read(side: Side, path: str | None) -> list[ToolConfig]:
    if path is None or (tool := tool_of(path)) is None:
        return []
    language, blob = language_of_config(path), side.snapshot.blob_id(path)
    if language and blob:
        entries = list(entries_of_code(side.blobs.blob(blob, language).code))
    else:
        entries = entries_of_text(path.rpartition("/")[2], text_of(side.snapshot, path))
    return configs_of(side.snapshot, path, tool, entries)


def _options(command: CheckCommand) -> ToolConfig:
    leading = list(takewhile(lambda word: not word.startswith("-"), command.words[1:]))
    targets = [word.removesuffix("/...") for word in leading if "/" in word]
    if command.name == posixpath.basename(command.words[0]) and command.kind == TEST:
        targets = [word for word in leading if word != "run"]  # `pytest tests`, and no task's name
    entries = [ConfigEntry(("targets",), target) for target in targets if command.kind == TEST]
    settings = list(settings_of("options", [*entries, *entries_of_options(command.words)]))
    config = ToolConfig(command.name, command.step.path, command.folder, settings)
    return config._replace(landmarks=landmarks_of(command), targets=targets)


def _place(text: str, config: ToolConfig, change: SettingChange) -> int:
    setting = change.setting
    return line_of(text, [*config.landmarks, *setting.keys, setting.value * setting.is_item])


def _is_explained(
    comparison: Comparison, old: ToolConfig | None, new: ToolConfig, change: SettingChange
) -> bool:
    """Look for a new comment on the setting's line, or above the run of new lines that holds it."""
    if change.setting.meaning not in _SUPPRESSIONS or change.effect is not Effect.VIOLATED:
        return False
    text = read_text(comparison.change.after, new.path)
    was = set(read_text(comparison.change.before, old.path).split("\n") if old else ())
    above = text.split("\n")[: 0 if change.is_removal else _place(text, new, change)]
    for distance, line in enumerate(reversed(above)):
        comment = _COMMENT.search(line)
        if comment and line not in was and (not distance or not line[: comment.start()].strip()):
            return is_reason(comment[1]) and "tiergate:" not in line
        if distance > 1 and line in was:
            break
    return False


def _finding(
    comparison: Comparison, rule: Rule, config: ToolConfig, changes: Sequence[SettingChange]
) -> Finding:
    first, sides = changes[0], comparison.change
    text = read_text(sides.before if first.is_removal else sides.after, config.path)
    line = _place(text, config, first)
    said = list(dict.fromkeys(change.wording for change in changes))
    more = len(said) - _NAMED_IN_A_MESSAGE
    tool = quoted(config.tool) if config.landmarks else config.tool
    message = f"{tool}: {'; '.join(said[:_NAMED_IN_A_MESSAGE])}"
    message += f"; and {more} more" if more > 0 else ""
    excerpt = "".join(text.split("\n")[line - 1 : line]) if first.is_removal else ""
    symbol = ".".join(first.setting.keys[-1:])
    return finding(rule, first.effect, config.path, line, message, excerpt=excerpt, symbol=symbol)
