"""The key `custom` of `.tiergate.yaml`: a team's own rules. `patterns.py` compiles them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from tiergate.config.catalog import CODES
from tiergate.config.document import YamlValue, invalid
from tiergate.config.model import MAINTAINABILITY, CustomRule, Rule
from tiergate.config.rule_settings import CUSTOM_ID, SEVERITIES
from tiergate.config.shapes import (
    GLOBS,
    Choice,
    Flag,
    ListOf,
    Number,
    Schema,
    Section,
    Setting,
    Shape,
    Shorthand,
    Table,
    Text,
    one_or_more,
)
from tiergate.languages import LANGUAGES
from tiergate.model import Role

_MAX_ID_LENGTH = 64
# Reports use these as codes of their own.
_RESERVED = (*CODES, "HISTORY", "ESCALATE", "NOTE", "NOTHING", "SKIPPED", "VERDICT")
_ROLES = (Role.SOURCE, Role.TEST, Role.EXAMPLE, Role.MIGRATION)
_EXAMPLE = {
    "id": "no-raw-sql",
    "language": "python",
    "pattern": "$DB.execute($$$)",
    "paths": ["app/views/"],
    "message": "Views do not write SQL.",
}


class DefinedRule(NamedTuple):
    settings: Rule
    custom: CustomRule


@cache
def custom_setting() -> Setting:
    return Setting(_CustomRules(), "Your own rules, on ast-grep's patterns.", example=[_EXAMPLE])


class _CustomRules:
    def read(self, node: YamlValue, name: str) -> tuple[DefinedRule, ...]:
        if node.value is None:
            return ()
        entries = ListOf(_entry_section()).read(node, name)
        assert isinstance(node.value, list)
        rules, lines = [], dict[str, int]()
        for given, item in zip(entries, node.value, strict=True):
            code = given["id"]
            if first := lines.get(code.lower()):
                raise invalid(item.line, f"the id `{code}` is already used on line {first}.")
            lines[code.lower()] = item.line
            rules.append(DefinedRule(_settings(given), _custom_rule(given, item)))
        return tuple(rules)

    def schema(self) -> Schema:
        return ListOf(_entry_section()).schema()


@cache
def _entry_section() -> Section:
    languages = dict.fromkeys(name for each in LANGUAGES for name in (each.name, each.grammar))
    examples = {
        "invalid": Setting(one_or_more(Text()), "Code that the rule must match."),
        "valid": Setting(one_or_more(Text()), "Code that it must not match."),
    }
    rule = _AstGrepRule()
    settings = {
        "id": Setting(Text(_id_fault), "Its reason code, and its name in waivers and overrides."),
        "language": Setting(one_or_more(Choice(tuple(languages)))),
        "pattern": Setting(_pattern_shape(), "Code to match. `$A` is any node, `$$$` any number."),
        "rule": Setting(rule, "An ast-grep rule, in place of `pattern`."),
        "constraints": Setting(Table(rule), "A rule for each metavariable that must meet one."),
        "utils": Setting(Table(rule), "Rules that `matches` can name."),
        "paths": Setting(GLOBS, "Globs of the files that it reads."),
        "roles": Setting(one_or_more(Choice(tuple(map(str, _ROLES)))), "The roles that it reads."),
        "message": Setting(Text(), "What is wrong. `$A` stands for the code that it matched."),
        "why": Setting(Text(), "Why it matters."),
        "fix": Setting(Text(), "What to do instead."),
        "severity": Setting(Choice(SEVERITIES), "The default is review."),
        "examples": Setting(Section(examples), "`tiergate test-rules` runs them."),
    }
    return Section(settings, required=("id", "language", "message"))


def _id_fault(code: str) -> str | None:
    if code.upper() in _RESERVED or re.fullmatch(r"(?i)(R|HS|E|M)\d+", code):
        return "is a code of tiergate's own. Choose a name such as no-raw-sql."
    if len(code) > _MAX_ID_LENGTH or not re.fullmatch(CUSTOM_ID, code):
        return f"is no id. Use up to {_MAX_ID_LENGTH} letters, digits, - and _, as in no-raw-sql."
    return None


def _settings(given: dict[str, Any]) -> Rule:
    what, why, fix = (" ".join(given.get(key, "").split()) for key in ("message", "why", "fix"))
    return Rule(
        given["id"],
        title="custom rule",
        tier=MAINTAINABILITY,
        enabled=True,
        thresholds={},
        weights={"violated": 0, "improved": 0},
        what=what,
        why=why,
        fix=fix,
        tradeoff="The change lands as it is, against a rule that this project set for itself.",
        questions=("Why can this code not follow the rule?",),
        settled_by="Code that follows the rule, or a waiver that gives the reason.",
        severity=given.get("severity", "review"),
    )


def _custom_rule(given: dict[str, Any], item: YamlValue) -> CustomRule:
    assert isinstance(item.value, dict)
    keys = given.keys() & {"pattern", "rule"}
    if len(keys) != 1:
        raise invalid(item.line, f"{given['id']} needs either `pattern` or `rule`, and not both.")
    query: dict[str, Any] = {
        key: given[key] for key in ("rule", "constraints", "utils") if key in given
    }
    query.setdefault("rule", {"pattern": given.get("pattern")})
    return CustomRule(
        given["id"],
        given["language"],
        query,
        item.value[keys.pop()].line,
        dict(_pattern_lines(item)),
        given.get("paths", ()),
        given.get("roles", ()),
        **given.get("examples", {}),
    )


def _pattern_lines(node: YamlValue) -> Iterator[tuple[str, int]]:
    if isinstance(node.value, list):
        for item in node.value:
            yield from _pattern_lines(item)
    elif isinstance(node.value, dict):
        for key, (line, inner) in node.value.items():
            if key == "pattern" and isinstance(inner.value, str):
                yield inner.value, line
            yield from _pattern_lines(inner)


class _AstGrepRule(NamedTuple):
    """A rule that may hold others. ast-grep passes over some mistyped keys, so we check them."""

    is_relation: bool = False

    def read(self, node: YamlValue, name: str) -> Any:
        return _rule_section(self.is_relation).read(node, name)

    def schema(self) -> Schema:
        return {"type": "object"}


def _rule_section(is_relation: bool) -> Section:
    rule, relation = _AstGrepRule(), _AstGrepRule(is_relation=True)
    point = _keys({"line": Number(True, 0), "column": Number(True, 0)})
    position = _keys({"position": Text(), "ofRule": rule, "reverse": Flag()})
    shapes: dict[str, Shape] = {
        "pattern": _pattern_shape(),
        **dict.fromkeys(("kind", "regex", "matches"), Text()),
        "nthChild": Shorthand(position, Text(), str),
        "range": _keys({"start": point, "end": point}),
        **dict.fromkeys(("inside", "has", "precedes", "follows"), relation),
        **dict.fromkeys(("all", "any"), ListOf(rule)),
        "not": rule,
    }
    if is_relation:
        shapes |= {"stopBy": Shorthand(rule, Choice(("neighbor", "end")), str), "field": Text()}
    return _keys(shapes)


def _pattern_shape() -> Shape:
    in_context = _keys(dict.fromkeys(("context", "selector", "strictness"), Text()))
    return Shorthand(in_context._replace(required=("context",)), Text(), str)


def _keys(shapes: dict[str, Shape]) -> Section:
    return Section({key: Setting(shape) for key, shape in shapes.items()})
