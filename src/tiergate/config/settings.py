"""Every key of `.tiergate.yaml`, for validation, the JSON Schema and the template."""

from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from tiergate.config.agents import AgentMarks
from tiergate.config.catalog import RULE_CODES, default_config, evidence_measures
from tiergate.config.custom import DefinedRule, custom_setting
from tiergate.config.document import YamlValue, invalid
from tiergate.config.history import HistorySettings
from tiergate.config.iterations import IterationSettings
from tiergate.config.model import CONFIG_VERSION, Config, Forbidden, Profile
from tiergate.config.rule_settings import (
    build_override,
    overrides_setting,
    rules_setting,
    with_settings,
)
from tiergate.config.shapes import (
    GLOB,
    GLOBS,
    Choice,
    Flag,
    ListOf,
    Number,
    Section,
    Setting,
    Shape,
    Table,
    Text,
    regex_fault,
)
from tiergate.model import Role
from tiergate.registry import custom_registration

_SMALLEST_EVIDENCE = 0.01  # at zero, no change at all would count as both a gain and a loss


def read_config_document(root: YamlValue, name: str) -> Config:
    """Validate a config's YAML, or raise InvalidError. `name` is that of its file."""
    _refuse_newer_version(root)
    config: Config = config_section(_custom_rules(root)).read(root, "")
    custom = {code: rule._replace(config_name=name) for code, rule in config.custom.items()}
    return config._replace(custom=custom)


def _custom_rules(root: YamlValue) -> tuple[DefinedRule, ...]:
    """Come before the other keys, which may name them."""
    entry = root.value.get("custom") if isinstance(root.value, dict) else None
    return custom_setting().shape.read(entry.node, "custom") if entry else ()


def _refuse_newer_version(root: YamlValue) -> None:
    """Come first, or a newer format would be reported as a list of unknown keys."""
    if not isinstance(root.value, dict) or "version" not in root.value:
        return
    line, node = root.value["version"]
    version = Number(whole=True).read(node, "version")
    if version > CONFIG_VERSION:
        raise invalid(
            line,
            f"the config is version {version}, and this tiergate reads version {CONFIG_VERSION}. "
            "Upgrade tiergate.",
        )


def config_section(custom: Sequence[DefinedRule] = ()) -> Section:
    """Describe a config that defines these rules, whose ids are then keys in it too."""
    rules = [default_config().rules[code] for code in RULE_CODES]
    rules += [defined.settings for defined in custom]
    settings = {
        "version": Setting(
            Number(True, 1, CONFIG_VERSION), "The version of this format.", CONFIG_VERSION
        ),
        "profile": Setting(
            Choice(get_args(Profile)),
            "`strict` also rejects growth with no benefit and any new import between old modules.",
            "default",
        ),
        "rules": rules_setting(rules),
        "overrides": overrides_setting(rules),
        "custom": custom_setting(),
        "evidence": Setting(_evidence_section(), "The size of change that counts as evidence."),
        "roles": Setting(
            Section({role.value: Setting(ListOf(GLOB)) for role in Role}),
            "Globs of files whose role is guessed wrong, by the role that they should have.",
            example={"test": ["qa/"], "generated": ["*_client.ts"]},
        ),
        "exclude": Setting(
            ListOf(GLOB), "Globs of files that no rule reads.", example=["legacy/", "*.tmpl.py"]
        ),
        "not_judged": Setting(
            Choice(("note", "review")),
            "`review` sends changed code in a language that is not read to a person.",
            "note",
        ),
        "layers": Setting(
            ListOf(GLOBS),
            "Globs per layer, highest first. No layer may import a higher one.",
            example=["src/ui", ["src/billing", "src/search"], "src/core"],
        ),
        "forbidden": Setting(
            ListOf(_forbidden_section()),
            "Imports that violate R8.",
            example=[{"from": "src/core", "to": "src/plugins", "reason": "plugins are optional"}],
        ),
        "history": Setting(section_for(HistorySettings), "The history detectors and metrics."),
        "iterations": Setting(section_for(IterationSettings), "Recorded tries and their guards."),
        "agents": Setting(
            Table(section_for(AgentMarks)),
            "More coding agents to tell apart. One with a known name replaces that one's marks.",
            example={"builder": {"authors": ["^build-agent "], "environment": ["BUILDER_RUN"]}},
        ),
    }
    return Section(settings, _build_config)


def section_for(settings_class: type) -> Section:
    """Describe a named tuple by its fields' annotations and defaults."""
    defaults, settings = settings_class(), {}
    for name, hint in get_type_hints(settings_class, include_extras=True).items():
        annotation, about = get_args(hint) if get_origin(hint) is Annotated else (hint, {})
        shape = _shape_for(annotation, about)
        settings[name] = Setting(shape, about.get("help", ""), getattr(defaults, name))
    return Section(settings, settings_class)


def _shape_for(annotation: Any, metadata: Mapping[str, Any]) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation is bool:
        return Flag()
    if annotation in (int, float):
        bounds = {key: metadata[key] for key in ("minimum", "maximum") if key in metadata}
        return Number(annotation is int, **bounds)
    if annotation is str or (origin in (Union, UnionType) and set(arguments) == {str, NoneType}):
        return Text(regex_fault if metadata.get("regex") else None, optional=annotation is not str)
    if origin is Literal:
        return Choice(arguments)
    if origin is tuple:
        return ListOf(_shape_for(arguments[0], metadata))
    if origin is Mapping:
        return Table(_shape_for(arguments[1], metadata))
    return section_for(annotation)


def _evidence_section() -> Section:
    size = Number(False, minimum=_SMALLEST_EVIDENCE)
    return Section(
        {
            code: Setting(size, f"{measure.title} ({measure.unit})", measure.threshold)
            for code, measure in evidence_measures().items()
        }
    )


def _forbidden_section() -> Section:
    settings = {
        "from": Setting(GLOB, "The files that import."),
        "to": Setting(GLOB, "The files that they may not import."),
        "reason": Setting(Text(), "Shown in the finding."),
    }
    return Section(
        settings,
        lambda **given: Forbidden(given["from"], given["to"], given.get("reason", "")),
        required=("from", "to"),
    )


def _build_config(**given: Any) -> Config:
    defaults = default_config()
    given.pop("version", None)
    custom: Sequence[DefinedRule] = given.get("custom", ())
    given["custom"] = {defined.custom.id: defined.custom for defined in custom}
    given["registry"] = {
        **defaults.registry,
        **{c: custom_registration(c) for c in given["custom"]},
    }
    rules = {**defaults.rules, **{defined.custom.id: defined.settings for defined in custom}}
    rules = given["rules"] = rules | with_settings(rules, given.get("rules", {}))
    given["overrides"] = tuple(build_override(rules, each) for each in given.get("overrides", ()))
    given["evidence"] = {**defaults.evidence, **given.get("evidence", {})}
    given["roles"] = {Role(name): globs for name, globs in given.get("roles", {}).items()}
    return Config(**given)
