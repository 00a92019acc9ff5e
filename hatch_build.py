"""Gives the wheel the rules' defaults as JSON too, so that a hook need not wait for YAML."""

import json
import tempfile
from pathlib import Path
from typing import Any

import yaml
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class RuleDefaults(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        if version == "editable":  # Its rules may still be edited.
            return
        defaults = {
            file.stem: next(yaml.safe_load_all(file.read_text(encoding="utf-8")))
            for file in sorted(Path(self.root, "rules").glob("*.yaml"))
        }
        compiled = Path(self._folder.name, "defaults.json")
        compiled.write_text(json.dumps(defaults), encoding="utf-8")
        build_data["force_include"][str(compiled)] = "tiergate/_data/rules/defaults.json"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
