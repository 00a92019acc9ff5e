"""The JSON Schema of `.tiergate.yaml`, for editors."""

from tiergate.config.model import CONFIG_FILE
from tiergate.config.settings import config_section
from tiergate.config.shapes import Schema


def config_schema() -> Schema:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": CONFIG_FILE,
        **config_section().schema(),
    }
