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


def test_the_config_opens_with_every_value_that_it_sets():
    text = (RELEASE / "config.yaml").read_text("utf-8")
    config, given = parse_config(text), yaml.safe_load(text)
    Draft202012Validator(config_schema()).validate(given)
    for code, thresholds in given["rules"].items():
        assert thresholds is True or thresholds.items() <= config.rules[code].thresholds.items()
