"""The tables of docs/languages.md say what the code and the cases say."""

import re
from pathlib import Path

import yaml

from tests.rules.table import FOLDER, LANGUAGE_NAMES, cases_of
from tiergate.config.load import default_config
from tiergate.config.roles import Roles
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.languages import LANGUAGES

PAGE = Path(__file__).parents[2] / "docs" / "languages.md"
LETTERS = {"violated": "V", "critical": "V", "improved": "I", "quiet": "Q"}


def table_headed(start):
    (block,) = [part for part in PAGE.read_text().split("\n\n") if part.startswith(start)]
    header, _, *rows = [line.strip("| ").split(" | ") for line in block.splitlines()]
    return header, rows


def quoted(cell):
    return re.findall(r"`(.+?)`", cell)


def test_extensions():
    _, rows = table_headed("| Language | Extensions")
    listed = {(name.lower(), extension) for name, cell in rows for extension in quoted(cell)}
    assert listed == {
        (language.name, f".{extension}")
        for language in LANGUAGES
        for extension in language.extensions.split()
    }


def test_every_rule_has_cases_in_every_language():
    claimed = {
        (language.name, code, letter)
        for language in LANGUAGES
        for code, rule in default_config().rules.items()
        for letter in {0: "", 1: "VQ"}.get(rule.tier, "VIQ")
    }
    backed = {
        (name, code, LETTERS[effect])
        for name in LANGUAGE_NAMES
        for case in cases_of(name).values()
        for code, effect in case.expect.items()
        if effect in LETTERS
    }
    assert claimed - backed == set()


def test_no_case_hides_another_of_the_same_name():
    for file in FOLDER.rglob("*.yaml"):
        sections = yaml.compose(file.read_text(), yaml.SafeLoader).value
        (cases,) = [value for key, value in sections if key.value == "cases"]
        names = [key.value for key, _ in cases.value]
        assert len(names) == len(set(names)), file


def test_roles(repo):
    _, rows = table_headed("| Role")
    expected = {path: role for role, cell in rows for path in quoted(cell)}
    repo.stage(dict.fromkeys(expected, ""))
    with Repository.discover(repo.path) as repository:
        roles = Roles(default_config(), Snapshot(repository, repo.git("write-tree")))
        assert {path: roles.of(path).value for path in expected} == expected
