"""Works out for the wheel what a hook would otherwise work out at every start."""

import hashlib
import json
import tempfile
from pathlib import Path
from typing import Any

import yaml
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Precomputed(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        if version == "editable":  # Its rules and code may still be edited.
            return
        root = Path(self.root)
        contents = {"rules/defaults.json": _rule_defaults(root), "checksum": _code_checksum(root)}
        for name, content in contents.items():
            file = Path(self._folder.name, Path(name).name)
            file.write_text(content, encoding="utf-8")
            build_data["force_include"][str(file)] = f"tiergate/_data/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()


def _rule_defaults(root: Path) -> str:
    """The rules' defaults as JSON, which loads much faster than YAML."""
    return json.dumps(
        {
            file.stem: next(yaml.safe_load_all(file.read_text(encoding="utf-8")))
            for file in sorted(root.glob("rules/*.yaml"))
        }
    )


def _code_checksum(root: Path) -> str:
    """What names the facts cache, so that no other version's facts are taken for this one's."""
    files = sorted(root.glob("src/tiergate/**/*.py"))
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()
