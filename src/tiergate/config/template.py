"""The config that `tiergate init` writes: every setting, commented out."""

import math
from collections.abc import Iterator, Mapping

import yaml

from tiergate.config.model import CONFIG_VERSION
from tiergate.config.settings import config_section
from tiergate.config.shapes import Section, Setting

_HEADER = f"""\
## Settings for tiergate. An edit applies from the change after the one that commits it.
## To use a setting, remove the `# ` from its line and from the headings that it stands under.
version: {CONFIG_VERSION}
"""


def commented_config() -> str:
    settings = {key: each for key, each in config_section().settings.items() if key != "version"}
    blocks = [_block(key, setting) for key, setting in settings.items()]
    return "\n".join([_HEADER, *blocks])


def _block(key: str, setting: Setting) -> str:
    lines = [f"## {setting.help}{' For example:' if setting.example else ''}"]
    lines += [f"# {line}" for line in _lines(key, setting._replace(help=""))]
    return "\n".join(lines) + "\n"


def _lines(key: str, setting: Setting) -> Iterator[str]:
    remark = f"  # {setting.help}" if setting.help else ""
    if isinstance(setting.shape, Section) and not setting.example:
        yield f"{key}:{remark}"
        for inner in setting.shape.settings.items():
            yield from (f"  {line}" for line in _lines(*inner))
    else:
        yield f"{key}: {_inline(setting.example or setting.default)}{remark}"


def _inline(value: object) -> str:
    plain = dict(value) if isinstance(value, Mapping) else value
    # Inside a list, a scalar is dumped with no end-of-document mark.
    listed = yaml.safe_dump([plain], default_flow_style=True, sort_keys=False, width=math.inf)
    return listed.strip()[1:-1]
