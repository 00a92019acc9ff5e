"""Turns the text of a config into a Config, or into an error that names each faulty line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from tiergate.config.catalog import default_config
from tiergate.config.document import InvalidError, YamlValue, pack, unpack
from tiergate.config.model import CONFIG_FILE, CONFIG_VERSION, Config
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
    if _sets_nothing(root):
        return default_config()
    from tiergate.config.settings import read_config_document  # This describes every key.

    return read_config_document(root, name)


def _sets_nothing(root: YamlValue) -> bool:
    """Say whether a config is empty, or holds only its version, as the one from `init` does."""
    if not isinstance(root.value, dict) or root.value.keys() != {"version"}:
        return root.value is None
    version = root.value["version"].node
    return version.value == str(CONFIG_VERSION) and not version.quoted
