"""Turns the text of a config into a Config, or into an error that names each faulty line."""

from functools import lru_cache

from tiergate.config.catalog import default_config
from tiergate.config.custom import DefinedRule, custom_setting
from tiergate.config.document import InvalidError, YamlValue, invalid, read_document
from tiergate.config.model import CONFIG_FILE, Config
from tiergate.config.settings import CONFIG_VERSION, config_section
from tiergate.config.shapes import Number
from tiergate.errors import ConfigError

_SHOWN_PROBLEMS = 10


@lru_cache(maxsize=8)  # a replay meets the same text at every commit
def parse_config(text: str, name: str = CONFIG_FILE) -> Config:
    try:
        root = read_document(text)
        if root.value is None:
            return default_config()
        _refuse_newer_version(root)
        config: Config = config_section(_custom_rules(root)).read(root, "")
    except InvalidError as error:
        lines = [f"{name}:{line}: {message}" for line, message in error.problems]
        if len(lines) > _SHOWN_PROBLEMS:
            lines[_SHOWN_PROBLEMS:] = [f"and {len(lines) - _SHOWN_PROBLEMS} more."]
        raise ConfigError("\n  ".join(lines)) from None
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
