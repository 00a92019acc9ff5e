import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from tiergate.config.load import default_config
from tiergate.config.parse import parse_config
from tiergate.config.schema import config_schema
from tiergate.config.template import commented_config

ROOT = Path(__file__).parents[2]
UNCOMMENTED = re.sub(r"(?m)^# ", "", commented_config())
MANUAL = "".join(
    (ROOT / f"docs/{page}.md").read_text("utf-8") for page in ("config", "custom-rules")
)
IN_THE_MANUAL = re.findall(r"(?s)```yaml\n(.*?)```", MANUAL)


def test_the_committed_schema_is_current():
    committed = json.loads((ROOT / "schemas/config.schema.json").read_text("utf-8"))
    Draft202012Validator.check_schema(committed)
    assert committed == config_schema(), (
        "run `tiergate explain --config-schema -o schemas/config.schema.json`"
    )


def test_the_template_sets_nothing():
    assert parse_config(commented_config()) == default_config()


def test_the_template_shows_the_real_defaults():
    without_examples = parse_config(re.sub(r"(?m)^custom:.*", "", UNCOMMENTED))._replace(
        roles={}, exclude=(), agents={}, layers=(), forbidden=(), overrides=()
    )
    assert without_examples == default_config()


@pytest.mark.parametrize("text", [UNCOMMENTED, *IN_THE_MANUAL], ids=lambda text: text[:20])
def test_the_schema_and_the_parser_accept_the_documented_configs(text):
    Draft202012Validator(config_schema()).validate(yaml.safe_load(text))
    assert parse_config(text) != default_config()


@pytest.mark.parametrize(
    "text", ["rule: {}", "rules: {R7: {max_lines: 0}}", "exclude: a", "forbidden: [{to: a}]"]
)
def test_the_schema_refuses_faults(text):
    assert not Draft202012Validator(config_schema()).is_valid(yaml.safe_load(text))
