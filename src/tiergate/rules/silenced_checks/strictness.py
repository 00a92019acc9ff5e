"""Decides whether a setting's change lowers the bar, raises it, or only moves it."""

import math
import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import quoted
from tiergate.analysis.identity import Sides
from tiergate.languages import language_of
from tiergate.model import Effect, Role
from tiergate.readers.automation.check_commands import TEST, CheckCommand
from tiergate.readers.tool_settings.known import Meaning
from tiergate.readers.tool_settings.settings import ToolConfig, ToolSetting
from tiergate.rules.silenced_checks.selection import KeptFiles

# The strictness of a setting that is not written. A level's and a rule's depend on the tool.
_DEFAULTS = {
    Meaning.FLOOR: 0,
    Meaning.CEILING: -math.inf,
    Meaning.STRICT: 0,
    Meaning.PART_OF_STRICT: 0,
    Meaning.ENFORCES: 1,
    Meaning.LAX: 1,
}
_OWN_PART_OF_A_NAME = re.compile(r"^(test_)?.*?(?=(?:[._](?:test|spec)|Test)?\.\w+$)")
_RUNNERS = ("jest", "vitest", "mocha", "playwright", "phpunit")
_COMMON_WORDS = frozenset({"test", "tests", "spec", "src", "rootdir", "py", "js", "ts", "tsx"})


class SettingChange(NamedTuple):
    effect: Effect
    setting: ToolSetting
    wording: str
    is_removal: bool = False  # the setting is one of the earlier side


class StrictnessJudge:
    def __init__(
        self,
        comparison: Comparison,
        pairs: Sequence[Sides[ToolConfig | None]],
        new_checks: Sequence[CheckCommand],
        their_options: Sequence[ToolConfig],
    ) -> None:
        self._comparison = comparison
        self._files = KeptFiles(comparison)
        self._new_tests = [" ".join(c.words) for c in new_checks if c.kind == TEST and not c.excuse]
        self._new_configs = [new for old, new in pairs if new and not old]
        self._has_a_new_runner = bool(self._new_tests) or any(
            config.tool in _RUNNERS for config in self._new_configs
        )
        self._gained = [s for old, new in pairs for s in _only_in(new, old)]
        self._gained += [setting for config in their_options for setting in config.settings]
        self._lost = [s for old, new in pairs for s in _only_in(old, new)]

    def changes(self, old: ToolConfig | None, new: ToolConfig | None) -> Iterator[SettingChange]:
        was, now = _by_identity(old), _by_identity(new)
        for identity in was | now:
            before, after = was.get(identity), now.get(identity)
            if before and after:
                change = _moved(before, after, after)
            elif after and new:
                change = self._added(after, old, new)
            else:
                change = self._removed(before, old, new) if before and old else None
            if change:
                yield change

    def _added(
        self, setting: ToolSetting, old: ToolConfig | None, new: ToolConfig
    ) -> SettingChange | None:
        if setting.meaning is Meaning.TESTS_IN:
            return self._singled_out(setting, old, new)
        if _successor(setting, self._lost):
            return None  # It is judged where it came from.
        if setting.meaning in (Meaning.TESTS_OUT, Meaning.NAMES_OUT):
            return self._deselected(setting, old, new)
        if old is None:
            return None  # A tool that is new demands more than none, however it is set.
        if setting.is_item or setting.meaning is Meaning.RULE_LEVEL:
            return self._suppressed(setting, old, new)
        default = _unwritten(setting, old)
        if default is None or default == setting.strictness:
            return None
        effect = Effect.IMPROVED if setting.strictness > default else Effect.VIOLATED
        return SettingChange(effect, setting, f"{_name(setting)} is set to {setting.value}")

    def _removed(
        self, setting: ToolSetting, old: ToolConfig, new: ToolConfig | None
    ) -> SettingChange | None:
        successor = _successor(setting, self._gained)
        if successor and setting.meaning is not Meaning.TESTS_IN:
            return _moved(setting, successor, setting, is_removal=True)
        if new is None:
            is_replaced = self._new_configs or not self._comparison.change.after.entries(old.folder)
            is_key = setting.meaning in (Meaning.FLOOR, Meaning.STRICT) and old.tool != "tsc"
            if is_replaced or not is_key:
                return None
        elif any(each.meaning is Meaning.INHERITS for each in _only_in(new, old)) and not (
            new.inherited
        ):
            return None  # What it now inherits from cannot be read, and may hold the setting.
        elif setting.is_item:
            return self._unlisted(setting, old, new)
        default = _unwritten(setting, new)
        if default is None or default == setting.strictness:
            return None
        effect = Effect.VIOLATED if setting.strictness > default else Effect.IMPROVED
        return SettingChange(effect, setting, f"{_name(setting)} ({setting.value}) is gone", True)

    def _deselected(
        self, setting: ToolSetting, old: ToolConfig | None, new: ToolConfig
    ) -> SettingChange | None:
        if _is_a_second_config(old, new) or self._is_run_elsewhere(setting):
            return None
        wording = f"the tests {quoted(setting.value)} are deselected"
        if setting.meaning is Meaning.NAMES_OUT:
            has_tests = bool(self._files.matching(Role.TEST, new.folder, ["."]))
            is_lost = has_tests and not self._names_only_new_tests(setting.value)
        else:
            run = self._files.matching(Role.TEST, new.folder, new.targets or ["."])
            is_lost = bool(run & self._newly_left_out(Role.TEST, setting, old, new))
        return SettingChange(Effect.VIOLATED, setting, wording) if is_lost else None

    def _singled_out(
        self, setting: ToolSetting, old: ToolConfig | None, new: ToolConfig
    ) -> SettingChange | None:
        """A runner that found the tests by itself is told to run a file, and not those like it."""
        folder, name = posixpath.split(setting.value)
        is_one_file = "*" not in name and language_of(name)
        if not is_one_file or _is_a_second_config(old, new) or _values(old, setting.meaning):
            return None
        alike = posixpath.join(folder, _OWN_PART_OF_A_NAME.sub(r"\1*", name, count=1))
        if not self._unselected(alike, new):
            return None
        return SettingChange(Effect.VIOLATED, setting, f"only {quoted(setting.value)} is selected")

    def _unselected(self, pattern: str, config: ToolConfig) -> set[str]:
        """The tests that a pattern stands for, and that no list or new command takes up."""
        kept = _values(config, Meaning.TESTS_IN)
        kept += [each.value for each in self._gained if each.meaning is Meaning.TESTS_IN]
        if self._has_a_new_runner or any("$" in each for each in kept):
            return set()
        named = self._files.matching(Role.TEST, config.folder, [pattern])
        return named - self._files.matching(Role.TEST, config.folder, kept)

    def _suppressed(
        self, setting: ToolSetting, old: ToolConfig, new: ToolConfig
    ) -> SettingChange | None:
        # To take up more rules and leave some of them out is still to demand more.
        widening = (Meaning.RULES_ON, Meaning.INHERITS)
        if setting.strictness or any(each.meaning in widening for each in _only_in(new, old)):
            return None
        if not self._covers_kept_files(setting, new):
            return None
        if setting.meaning is Meaning.SOURCE_OUT:
            if not self._newly_left_out(Role.SOURCE, setting, old, new):
                return None
            wording = f"the source {quoted(setting.value)} is left out, with no reason"
        else:
            name = quoted(setting.value) if setting.is_item else _name(setting)
            wording = f"the rule {name} is switched off, with no reason"
        return SettingChange(Effect.VIOLATED, setting, wording)

    def _covers_kept_files(self, setting: ToolSetting, config: ToolConfig) -> bool:
        """An override names the files that it is for, which may all be new."""
        scopes = [key for key in setting.keys[:-1] if "*" in key or language_of(key)]
        if config.tool != "eslint" or not scopes:
            return True
        roles = (Role.SOURCE, Role.TEST)
        return any(self._files.matching(role, config.folder, scopes) for role in roles)

    def _unlisted(
        self, setting: ToolSetting, old: ToolConfig, new: ToolConfig
    ) -> SettingChange | None:
        meaning, name = setting.meaning, quoted(setting.value)
        others = _values(new, meaning)
        if meaning is Meaning.RULES_ON and not set(others) - set(_values(old, meaning)):
            return SettingChange(Effect.VIOLATED, setting, f"{name} is no longer enabled", True)
        if meaning is Meaning.TESTS_OUT and self._newly_left_out(Role.TEST, setting, new, old):
            return SettingChange(Effect.IMPROVED, setting, f"the tests {name} run again", True)
        if meaning is Meaning.TESTS_IN and others and self._unselected(setting.value, new):
            wording = f"the tests {name} are no longer selected"
            return SettingChange(Effect.VIOLATED, setting, wording, True)
        return None

    def _newly_left_out(
        self, role: Role, setting: ToolSetting, other: ToolConfig | None, own: ToolConfig
    ) -> set[str]:
        """The files that an item stands for, and that the other side's list does not."""
        if "::" in setting.value:  # It names one test of a file.
            other = None
        named = self._files.matching(role, own.folder, [setting.value])
        listed = _values(other, setting.meaning) if named else []
        return named - self._files.matching(role, own.folder, listed)

    def _is_run_elsewhere(self, setting: ToolSetting) -> bool:
        """The change gives these tests to another command or another runner."""
        words = set(re.findall(r"[a-z\d_]+", setting.value.lower())) - _COMMON_WORDS
        takers = [
            *self._new_tests,
            *(s.value for s in self._gained if s.meaning is Meaning.TESTS_IN),
        ]
        takers += [config.path for config in self._new_configs]
        has_new_runner = any(config.tool == "playwright" for config in self._new_configs)
        return has_new_runner or any(
            words & set(re.findall(r"[a-z\d_]+", taker.lower()))
            for taker in takers
            if f"not {setting.value}" not in taker and f"={setting.value}" not in taker
        )

    def _names_only_new_tests(self, name: str) -> bool:
        added = [file.after for file in self._comparison.tests if file.after and not file.before]
        families = {file.blob.language.family for file in added if file.holds(name)}
        before = self._comparison.before
        holders = before.paths_with_words([name], families) if families else []
        return bool(families) and not any(
            before.roles.of(path) is Role.TEST and (file := before.file(path)) and file.holds(name)
            for path in holders
        )


def _is_a_second_config(old: ToolConfig | None, new: ToolConfig) -> bool:
    """A new config may be for a run of its own, unless its tool reads it in every run."""
    return old is None and new.tool not in ("pytest", "rspec")


def _by_identity(config: ToolConfig | None) -> dict[tuple[str, ...], ToolSetting]:
    """Where a key is given twice, as a rule's level and then its options are, the first counts."""
    found: dict[tuple[str, ...], ToolSetting] = {}
    for setting in config.settings if config else ():
        found.setdefault(setting.identity, setting)
    return found


def _only_in(config: ToolConfig | None, other: ToolConfig | None) -> list[ToolSetting]:
    theirs = _by_identity(other)
    return [each for identity, each in _by_identity(config).items() if identity not in theirs]


def _values(config: ToolConfig | None, meaning: Meaning) -> list[str]:
    return [each.value for each in config.settings if each.meaning is meaning] if config else []


def _successor(setting: ToolSetting, others: Sequence[ToolSetting]) -> ToolSetting | None:
    """Find the same setting in another file, section or spelling."""
    alike = [other for other in others if other.meaning is setting.meaning]
    same = [other for other in alike if _last_name(other) == _last_name(setting)]
    fallback = alike if setting.meaning is Meaning.FLOOR else []
    return max(same or fallback, key=lambda other: other.strictness, default=None)


def _last_name(setting: ToolSetting) -> str:
    names = [name for name in setting.identity if name not in ("enabled", "errorlevel")]
    return "".join(names[-1:]).lstrip("-")


def _unwritten(setting: ToolSetting, config: ToolConfig | None) -> float | None:
    """Return the strictness that a config has for a setting that it does not write."""
    written = [*reversed(config.settings), *reversed(config.inherited)] if config else []
    wider = [each for each in written if len(each.keys) <= len(setting.keys)]
    names = [_last_name(setting)] * (setting.meaning is not Meaning.FLOOR)
    names += ["strict"] * (setting.meaning is Meaning.PART_OF_STRICT)
    for name in names:
        for each in wider:
            is_outer = len(each.keys) < len(setting.keys) or each.keys[:-1] == setting.keys[:-1]
            if is_outer and _last_name(each) == name:
                return each.strictness
    if setting.meaning is Meaning.LEVEL and config and config.tool == "pyright":
        return 2  # `standard`
    return _DEFAULTS.get(setting.meaning)


def _moved(
    before: ToolSetting, after: ToolSetting, shown: ToolSetting, *, is_removal: bool = False
) -> SettingChange | None:
    if before.strictness == after.strictness:
        return None
    effect = Effect.VIOLATED if after.strictness < before.strictness else Effect.IMPROVED
    wording = f"{_name(shown)} goes from {before.value} to {after.value}"
    return SettingChange(effect, shown, wording, is_removal)


def _name(setting: ToolSetting) -> str:
    keys = [key for key in setting.keys if key and key != "compilerOptions"]
    return quoted(".".join(keys[-2:]))
