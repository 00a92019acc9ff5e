"""What `tiergate explain` shows. In Markdown, and with every code, it is the rule reference."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

import yaml

from tiergate.config.catalog import (
    Measure,
    evidence_measures,
    metric_measures,
    reference_of,
)
from tiergate.config.examples import Example, examples_of, expand
from tiergate.config.model import Config, Rule
from tiergate.report import escape
from tiergate.report.style import Style
from tiergate.report.tables import markdown_table, text_table
from tiergate.report.verdict.markdown import prose

FORMATS = ("text", "markdown", "json")
_WIDTH = 100
_REFERENCE_HEADER = """\
# Rules

<!-- Made from rules/ by `tiergate explain --defaults --format markdown -o docs/rules.md`. -->

`tiergate explain CODE` shows an entry of this page with your repository's thresholds.
[The gate](gate.md) says how findings become a verdict, and [the config](config.md) how to change
a number. Every example here runs as a test.
"""


def measures(config: Config) -> dict[str, Measure]:
    evidence = {
        code: measure._replace(threshold=config.evidence[code])
        for code, measure in evidence_measures().items()
    }
    return {**evidence, **metric_measures()}


def render(codes: Sequence[str], config: Config, format: str, colour: bool) -> str:
    """Explain the codes given, or with none, list them all."""
    topics: dict[str, Rule | Measure] = {**config.rules, **measures(config)}
    chosen = [topics[code] for code in codes or topics]
    if format == "json":
        described = [_as_json(topic, config) for topic in chosen]
        return escape.json_document({"schema_version": 1, "codes": described})
    summary = [(topic.code, topic.title, _kind(topic)) for topic in chosen]
    if format == "markdown":
        table = "\n".join(markdown_table(("Code", "Name", "Kind"), summary)) + "\n"
        entries = ["\n".join(_as_markdown(topic, config)) for topic in chosen]
        return "\n".join(entries if codes else [_REFERENCE_HEADER, table, *entries])
    if not codes:
        return "\n".join([*text_table(summary), "", "Run `tiergate explain CODE` for one in full."])
    return "\n\n".join("\n".join(_as_text(topic, config, Style(colour))) for topic in chosen)


def _kind(topic: Rule | Measure) -> str:
    if isinstance(topic, Measure):
        return "evidence" if topic.threshold else "metric"
    kind = {0: "reason for review", 1: "hard stop"}.get(topic.tier, f"tier {topic.tier}")
    if not topic.enabled:
        return f"{kind}, switched off"
    return f"{kind}, severity {topic.severity}" if topic.severity else kind


def _overrides(code: str, config: Config) -> list[tuple[tuple[str, ...], Rule]]:
    return [(each.paths, each.rules[code]) for each in config.overrides if code in each.rules]


def _difference(rule: Rule, top_level: Rule) -> str:
    if not rule.enabled:
        return "off"
    changed = [f"`{k}: {v}`" for k, v in rule.thresholds.items() if v != top_level.thresholds[k]]
    if rule.severity != top_level.severity:
        changed.append(f"`severity: {rule.severity or 'default'}`")
    return ", ".join(changed) or "on"


def _paragraphs(topic: Rule | Measure, config: Config) -> Iterator[tuple[str, str]]:
    yield "What", topic.what
    if isinstance(topic, Measure):
        if topic.threshold:
            yield "Threshold", f"{topic.threshold:g} ({topic.unit})"
        return
    custom = config.custom.get(topic.code)
    reference = {} if custom else reference_of(topic.code)
    yield from (pair for pair in (("Why", topic.why), ("Fix", topic.fix)) if pair[1])
    if custom:
        where = f" in {', '.join(map(escape.markdown_code, custom.paths))}" if custom.paths else ""
        roles = f", with the role {' or '.join(custom.roles)}" if custom.roles else ""
        yield "Reads", f"Files of {' and '.join(custom.languages)}{where}{roles}."
    if "improved_by" in reference:
        yield "Improved by", reference["improved_by"]
    for name, value in topic.thresholds.items():
        yield "Threshold", f"`{name}: {value}`. {reference['thresholds'][name]}"
    for paths, rule in _overrides(topic.code, config):
        yield (
            "Override",
            f"In {', '.join(map(escape.markdown_code, paths))}: {_difference(rule, topic)}.",
        )
    if any(topic.weights.values()):
        yield "Risk (M2)", ", ".join(f"{name} {points:+}" for name, points in topic.weights.items())
    yield "Trade-off", topic.tradeoff
    yield "Ask", " ".join(topic.questions)
    yield "Settled by", topic.settled_by
    if topic.tier > 1:
        yield (
            "Waive",
            f"`tiergate: allow {topic.code} <reason>` in a comment at the place, or the commit "
            f"trailer `Gate-Waive: {topic.code} <reason>` when a range is judged.",
        )


def _examples(topic: Rule | Measure, config: Config) -> Iterator[tuple[str, Mapping[str, str]]]:
    """Yield each example's heading, and its files by their captions."""
    if custom := config.custom.get(topic.code):
        query = yaml.safe_dump(custom.query, sort_keys=False, allow_unicode=True).rstrip()
        yield "Looks for", {f"{custom.config_name}:{custom.line}": query}
        for heading, examples in (("Fires", custom.invalid), ("Stays quiet", custom.valid)):
            if examples:
                yield heading, {f"example {n}": code.rstrip() for n, code in enumerate(examples, 1)}
    elif isinstance(topic, Rule):
        fires, quiet = examples_of(topic.code)
        yield f"Fires ({fires.decision}). {fires.about}", _files(fires)
        yield f"Stays quiet. {quiet.about}", _files(quiet)


def _files(example: Example) -> dict[str, str]:
    files = {
        f"{path}, {'before' if path in example.after else 'unchanged'}": text
        for path, text in example.before.items()
        if text
    }
    for path, text in example.after.items():
        state = "deleted" if text is None else "after" if path in example.before else "new"
        files[f"{path}, {state}"] = text or ""
    return {caption: expand(text, abridged=True).rstrip() for caption, text in files.items()}


def _lines(code: str) -> list[str]:
    return code.expandtabs(4).split("\n")


def _as_text(topic: Rule | Measure, config: Config, style: Style) -> Iterator[str]:
    yield f"{style.bold(f'{topic.code} {topic.title}')}  {style.dim(_kind(topic))}\n"
    margin = " " * len("  Improved by  ")
    for label, text in _paragraphs(topic, config):
        lines = textwrap.wrap(text, _WIDTH - len(margin), break_on_hyphens=False)
        yield style.dim(f"  {label}".ljust(len(margin))) + f"\n{margin}".join(
            map(escape.terminal, lines)
        )
    for heading, files in _examples(topic, config):
        yield "\n" + style.bold(heading)
        for caption, code in files.items():
            yield "\n  " + style.dim(escape.terminal(caption))
            if code:
                yield textwrap.indent("\n".join(map(escape.terminal, _lines(code))), "    ")


def _as_markdown(topic: Rule | Measure, config: Config) -> Iterator[str]:
    yield f"## {topic.code}: {topic.title}\n"
    for label, text in _paragraphs(topic, config):  # Only our own texts are written in Markdown.
        yield f"- **{label}:** {prose(text) if topic.code in config.custom else text}"
    yield ""
    for heading, files in _examples(topic, config):
        yield f"<details><summary>{heading}</summary>\n"
        for caption, code in files.items():
            yield f"{escape.markdown(caption)}\n"
            if code:
                yield "\n".join([*escape.markdown_block(_lines(code), ""), ""])
        yield "</details>\n"


def _as_json(topic: Rule | Measure, config: Config) -> dict[str, object]:
    overrides = [
        {
            "paths": paths,
            "enabled": rule.enabled,
            "severity": rule.severity,
            "thresholds": rule.thresholds,
        }
        for paths, rule in _overrides(topic.code, config)
    ]
    described = {**topic._asdict(), "kind": _kind(topic), "overrides": overrides}
    if custom := config.custom.get(topic.code):
        keys = ("languages", "query", "paths", "roles", "invalid", "valid")
        described["custom"] = {key: getattr(custom, key) for key in keys}
    return described
