import contextlib
import re
from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.damage import damaged
from tiergate.config.load import default_config
from tiergate.config.model import Forbidden
from tiergate.config.parse import parse_config
from tiergate.config.settings import section_for
from tiergate.config.yaml_reader import read_document
from tiergate.errors import ConfigError
from tiergate.model import Role

FULL = """\
version: 1
profile: strict
rules:
  R7: {max_lines: 200, weights: {violated: 70}}
  R9: off
  R3: {enabled: false}
evidence: {E1: 2.5}
roles:
  test: &checks [qa/, "*.check.ts"]
exclude: [3.10, no, off]
layers:
  - ui
  - *checks
forbidden:
  - {from: core, to: plugins, reason: optional}
history:
  session_gap_minutes: 45
iterations:
  circuit_breaker: 5
"""


def test_every_section_is_applied_over_the_defaults():
    config, defaults = parse_config(FULL), default_config()
    assert config.strict
    assert config.rules["R7"].thresholds == {**defaults.rules["R7"].thresholds, "max_lines": 200}
    assert config.rules["R7"].weights == {"violated": 70, "improved": -15}
    assert [code for code, rule in config.rules.items() if not rule.enabled] == ["R3", "R9"]
    assert config.evidence == {**defaults.evidence, "E1": 2.5}
    assert config.roles == {Role.TEST: ("qa/", "*.check.ts")}
    assert config.exclude == ("3.10", "no", "off")
    assert config.layers == (("ui",), ("qa/", "*.check.ts"))
    assert config.forbidden == (Forbidden("core", "plugins", "optional"),)
    assert (config.history.session_gap_minutes, config.iterations.circuit_breaker) == (45, 5)
    assert defaults.rules["R7"].thresholds["max_lines"] == 150


@pytest.mark.parametrize(
    "text", ["", "# nothing\n", "---\n", "{}", "rules:\nexclude:\n", "version: 1\n---\n"]
)
def test_a_config_that_sets_nothing_is_the_default(text):
    assert parse_config(text) == default_config()


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60)
)
FAULTS = [
    ("profile: strict\nexlude: []", 2, "Did you mean `exclude`?"),
    ("rules:\n  R7:\n    max_line: 9", 3, "Did you mean `max_lines`?"),
    ("rules:\n  r7: off", 2, "Did you mean `R7`?"),
    ("rules:\n  UNPARSED: off", 2, "The keys here are R1"),
    ("rules:\nR7: off", 2, "Indent it under `rules:`"),
    ("rules: {R9:off}", 1, "space after the colon"),
    ("rules:\n  R7: 200", 2, "R7: {max_lines: 150}"),
    ("rules:\n  R7: {max_lines: many}", 2, "must be a whole number"),
    ("rules:\n  R7: {max_lines: yes}", 2, "must be a whole number"),
    ("rules:\n  R7: {max_lines: 1.5}", 2, "must be a whole number"),
    ("rules:\n  R7: {max_lines: }", 2, "not empty"),
    ("rules:\n  R7: {max_lines: '200'}", 2, "Remove the quotes"),
    ("rules:\n  R7: {max_lines: -1}", 2, "at least 1"),
    ("rules:\n  R7: {max_lines: 1e30}", 2, "at most"),
    ("evidence: {E1: nan}", 1, "must be a number"),
    ("rules: [R7]", 1, "not a list"),
    ("- profile", 1, "keys with values"),
    ("profile: strcit", 1, "Did you mean `strict`?"),
    ("roles: {tests: [qa]}", 1, "Did you mean `test`?"),
    ("exclude: old", 1, "[brackets]"),
    ("exclude: ['']", 1, "Fill it in"),
    ("exclude: [[a]]", 1, "must be text"),
    ("exclude:\n  - *.py", 2, "Put quotes"),
    ("exclude:\n  - **/old", 2, "Put quotes"),
    ("exclude:\n  - *old", 2, "Put quotes"),
    ("exclude:\n  - !keep.py", 2, "Put quotes"),
    ("exclude:\n  - {a,b}/c", 2, "Put quotes"),
    ("exclude:\n  - src\\old", 2, "Separate folders with /"),
    ("exclude:\n  - ../old", 2, "from the root"),
    ("exclude:\n  - \u201cold\u201d", 2, "straight quotes"),
    ("exclude:\n  - a" + "{a,b}" * 40, 2, "braces"),
    ("exclude:\n  - a{" + "," * 200_000, 2, "characters long"),
    ("forbidden:\n  - from: core", 2, "has no `to`"),
    ("history:\n  bots: ['(']", 2, "not a regular expression"),
    ('history:\n  bots: ["\\d"]', 2, "single quotes"),
    ("profile: strict\nprofile: default", 2, "already set on line 1"),
    ("rules:\n\tR9: off", 2, "not tabs"),
    ("exclude: [a,\n  b\nprofile: strict", 1, "brackets and quotes close"),
    ("rules:\n    R9: off\n  R3: off", 3, "indentation"),
    ("<<<<<<< ours\nprofile: strict\n=======", 2, "merge conflict"),
    ("profile: strict\n---\nprofile: default", 3, "second document"),
    ("```yaml\nprofile: strict\n```", 1, "fence"),
    ("version:\u00a01\nprofile: strict", 2, "no-break"),
    ("? [a]\n: b", 1, "must be a word"),
    ("\nprofile: \x01", 2, "control character"),
    ('"\\e[31m": 1', 1, "\\x1b[31m"),
    ("profile: !!python/object/apply:os.getcwd []", 1, "tag"),
    ("novelty: 1\nversion: 2", 2, "Upgrade tiergate"),
    ("exclude: &a [*a]", 1, "no anchor"),
    ("exclude: " + "[" * 50 + "]" * 50, 1, "levels deep"),
    ("exclude: " + "[" * 200_000, 1, ""),  # some builds of libyaml refuse it first
    (ALIAS_BOMB, 1, "aliases included"),
]


@pytest.mark.parametrize(("text", "line", "advice"), FAULTS, ids=[case[0][:40] for case in FAULTS])
def test_a_fault_names_its_line_and_the_fix(text, line, advice):
    with pytest.raises(ConfigError, match=rf"^\.tiergate\.yaml:{line}: .*{re.escape(advice)}"):
        parse_config(text)


def test_several_faults_are_reported_together_up_to_a_limit():
    with pytest.raises(ConfigError, match=r"(?s):1: .*:10: [^\n]*\n  and 5 more\.$"):
        parse_config("".join(f"key{n}: 1\n" for n in range(15)))


class Inner(NamedTuple):
    share: Annotated[float, {"maximum": 1}] = 0.5


class Outer(NamedTuple):
    flag: bool = True
    command: str | None = "make"
    mode: Literal["on", "off"] = "on"
    groups: Mapping[str, tuple[str, ...]] = {}
    inner: Inner = Inner()


def test_a_named_tuple_is_read_by_its_annotations():
    text = "flag: no\ncommand: null\nmode: off\ngroups: {a: [no]}\ninner: {share: 1}"
    read = section_for(Outer).read(read_document(text), "outer")
    assert read == Outer(False, None, "off", {"a": ("no",)}, Inner(1.0))


@settings(max_examples=300)
@given(damaged(FULL) | st.text())
def test_any_text_is_a_config_or_a_config_error(text):
    with contextlib.suppress(ConfigError):
        assert parse_config(text).rules.keys() == default_config().rules.keys()
