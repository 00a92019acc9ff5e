"""Reads another tool's YAML as plain data, whatever tags it uses."""

from typing import TYPE_CHECKING, Any

import yaml

from tiergate.readers.formats import yaml_entries

if TYPE_CHECKING:
    from yaml import BaseLoader as _TextLoader
else:
    _TextLoader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _AnyTagLoader(_TextLoader):
    """Keeps every scalar as text, so `on` is no boolean, and accepts tags such as `!reference`."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[str, Any]:  # type: ignore[override]
        own = {str(key): value for key, value in super().construct_mapping(node, deep).items()}
        merged = own.pop("<<", [])
        for base in merged if isinstance(merged, list) else [merged]:
            if isinstance(base, dict):
                own = base | own
        return own


def parse_yaml(text: str) -> object:
    """Return the last document, since GitLab allows a header before it, or raise ValueError."""
    try:
        list(yaml_entries(text))  # This refuses nesting that would overflow the C loader.
        return [None, *yaml.load_all(text, _AnyTagLoader)][-1]
    except yaml.YAMLError as error:
        raise ValueError(str(error)) from error
