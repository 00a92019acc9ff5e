"""Turns the text of a config into a Config, or into an error that names each faulty line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from tiergate.config.catalog import default_config
from tiergate.config.custom import DefinedRule, custom_setting
from tiergate.config.document import InvalidError, YamlValue, invalid, pack, unpack
from tiergate.config.model import CONFIG_FILE, Config
from tiergate.config.settings import CONFIG_VERSION, config_section
from tiergate.config.shapes import Number
from tiergate.errors import ConfigError
from tiergate.store.cache import FactsCache

_SHOWN_PROBLEMS = 10


@lru_cache(maxsize=8)  # a replay meets the same text at every commit
def parse_config(text: str, name: str = CONFIG_FILE) -> Config:
    with _problems_in(name):
        return _config_of(_read_yaml(text), name)


def parse_config_blob(blob: str, read: Callable[[], str], name: str, cache: FactsCache) -> Config:
    """Read a blob's YAML only once. Its settings are still validated every time."""
    key = f"{blob} yaml"
    packed = cache.get(key)
    with _problems_in(name):
        root = unpack(packed) if packed else _read_yaml(read())
        config = _config_of(root, name)
    if not packed:
        cache.put(key, pack(root))
    return config


def _read_yaml(text: str) -> YamlValue:
    from tiergate.config.yaml_reader import read_document  # PyYAML is slow to import.

    return read_document(text)


@contextmanager
def _problems_in(name: str) -> Iterator[None]:
    try:
        yield
    except InvalidError as error:
        lines = [f"{name}:{line}: {message}" for line, message in error.problems]
        if len(lines) > _SHOWN_PROBLEMS:
            lines[_SHOWN_PROBLEMS:] = [f"and {len(lines) - _SHOWN_PROBLEMS} more."]
        raise ConfigError("\n  ".join(lines)) from None


def _config_of(root: YamlValue, name: str) -> Config:
    if root.value is None:
        return default_config()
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
