"""The two promises: released names keep working, and what a release stored opens whole.

Release 383ee10 itself wrote the folder of that name. Never edit it; add one for each new release.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from tests.released import surface
from tiergate.config.parse import parse_config
from tiergate.config.schema import config_schema

RELEASE = Path(__file__).with_name("383ee10")
EXPORT = (RELEASE / "export.jsonl").read_text("utf-8")
KEEP_ALL = {".tiergate.yaml": "iterations: {retention_days: 0}\n"}  # The stored tries grow old.
# What the release exits with, after `stage_a_rejected_change`.
EXIT_STATUSES = {
    "check": 1,
    "check --fail-on never": 0,
    "check --worktree": 1,
    "check --commit HEAD": 0,
    "check --base HEAD": 0,
    "check --base missing": 2,
    "check --patch missing.diff": 2,
    "check --config missing.yaml": 2,
    "check --unknown-flag": 2,
    "replay -n 2": 0,
    "history": 0,
    "history missing": 2,
    "explain R7": 0,
    "explain R99": 2,
    "scope show": 0,
    "iterations report": 0,
    "iterations next missing --passed": 2,
    "golden missing": 2,
    "init --git --no-index": 0,
}


@pytest.fixture
def stored(repo):
    state = repo.path / ".git" / "tiergate"
    shutil.copytree(RELEASE / "scopes", state / "scopes")
    with closing(sqlite3.connect(state / "iterations.db")) as database:
        database.executescript((RELEASE / "iterations.sql").read_text("utf-8"))
    return repo


def sessions(export):
    return {session["id"]: session for session in map(json.loads, export.splitlines())}


def undated(names):
    """A weekly trend's keys are dates."""
    return {re.sub(r"\d{4}-\d\d-\d\d", "DATE", name) for name in names}


def test_every_released_name_is_still_there(repo):
    surface.stage_a_rejected_change(repo)
    now = surface.python_names() | surface.flags() | surface.config_keys() | surface.json_keys(repo)
    released = json.loads((RELEASE / "names.json").read_text("utf-8"))
    lost = {place: undated(old) - undated(now.get(place, ())) for place, old in released.items()}
    assert {place: names for place, names in lost.items() if names or place not in now} == {}


def test_the_exit_statuses_are_the_same(repo):
    surface.stage_a_rejected_change(repo)
    assert {line: repo.run(*line.split()).status for line in EXIT_STATUSES} == EXIT_STATUSES


def test_the_json_of_a_golden_set_keeps_its_keys(repo):
    repo.write({"case/after/a.py": "name = 'a'\n", "case/expected.yaml": "decision: REJECT\n"})
    result = repo.run("golden", "case", "--format", "json")
    assert (result.status, result.json["passed"], result.json["failed"]) == (1, 0, 1)
    keys = {"id", "decision", "reason_codes", "metrics", "expected", "mismatches"}
    assert keys <= result.json["cases"][0].keys()


def test_the_tries_are_whole_before_and_after_a_write(stored):
    stored.commit(KEEP_ALL)
    assert sessions(stored.run("iterations", "export").out) == sessions(EXPORT)
    surface.stage_a_rejected_change(stored)
    assert stored.run("check").status == 1
    after = sessions(stored.run("iterations", "export").out)
    assert len(after) == len(sessions(EXPORT)) + 1
    assert sessions(EXPORT).items() <= after.items()


def test_the_export_is_imported_whole(repo):
    repo.commit(KEEP_ALL)
    assert repo.run("iterations", "import", str(RELEASE / "export.jsonl")).status == 0
    assert sessions(repo.run("iterations", "export").out) == sessions(EXPORT)


def test_the_scope_is_whole(stored):
    shown = stored.run("scope", "show").out
    assert shown == "Scope of main: Refresh the café menu\n  shop\n  docs/*.md\n"


def changed(value):
    """The stored config holds the defaults, which a setting that is ignored would give too."""
    if isinstance(value, dict):
        return {key: changed(inner) for key, inner in value.items()}
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1 if value >= 1 else value / 2
    return [*value, "more"] if isinstance(value, list) else value


def plain(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("edited", [False, True])
def test_the_config_opens_with_every_value_that_it_sets(edited):
    text = (RELEASE / "config.yaml").read_text("utf-8")
    given = yaml.safe_load(text)
    if edited:
        given |= {
            key: changed(given[key]) for key in ("rules", "evidence", "history", "iterations")
        }
        text = yaml.safe_dump(given := given | {"profile": "strict"})
    config = parse_config(text)
    Draft202012Validator(config_schema()).validate(given)
    for code, setting in given["rules"].items():
        assert config.rules[code].enabled == bool(setting)
        assert isinstance(setting, bool) or setting.items() <= config.rules[code].thresholds.items()
    for key in ("profile", "evidence", "roles", "exclude"):
        assert plain(getattr(config, key)) == given[key]
    for key in ("history", "iterations"):
        assert {name: plain(getattr(getattr(config, key), name)) for name in given[key]} == given[
            key
        ]
    assert config.layers == (("src/ui",), ("src/billing", "src/search"), ("src/core",))
    assert config.forbidden == (("src/core", "src/plugins", "plugins are optional"),)
