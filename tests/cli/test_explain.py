from pathlib import Path

from tests.scratch import ScratchRepository
from tiergate.config.catalog import CODES

ROOT = Path(__file__).parents[2]


def test_a_rule_is_explained_with_the_repositorys_thresholds(repo):
    repo.write({".tiergate.yaml": "rules: {R7: {max_lines: 200, enabled: false}}"})
    shown = repo.run("explain", "r7").out
    for part in ("max_lines: 200", "switched off", "Fires (REJECT)", "Stays quiet", "allow R7"):
        assert part in shown
    assert "max_lines: 150" in repo.run("explain", "R7", "--defaults").out


def test_every_listed_code_can_be_explained_outside_a_repository(tmp_path):
    folder = ScratchRepository(tmp_path)
    codes = [entry["code"] for entry in folder.run("explain", "--format", "json").json["codes"]]
    assert codes == [*CODES, "E1", "E2", "E3", "E4", "E5", "E6", "M1", "M2", "M3"]
    assert [line.split()[0] for line in folder.run("explain").out.splitlines()[:-2]] == codes
    assert folder.run("explain", *codes).out.count("\n  What ") == len(codes)


def test_an_unknown_code_lists_the_known(repo):
    result = repo.run("explain", "R99")
    assert result.status == 2
    assert ", ".join(CODES) in result.err


def test_a_named_config_is_validated(repo):
    repo.write({"new.yaml": "profile: lax"})
    result = repo.run("explain", "--config", "new.yaml")
    assert result.status == 2
    assert "new.yaml:1" in result.err


def test_the_schema_can_be_printed(repo):
    assert "rules" in repo.run("explain", "--config-schema").json["properties"]


def test_every_file_in_rules_is_read():
    assert {file.stem for file in (ROOT / "rules").iterdir()} == {*CODES, "evidence", "metrics"}


def test_the_rule_reference_is_current(repo):
    made = repo.run("explain", "--defaults", "--format", "markdown").out
    assert (ROOT / "docs/rules.md").read_text("utf-8") == made, "run the command at its top"


def test_a_rule_is_shown_with_its_severity_and_overrides(repo):
    overrides = "[{paths: web/, rules: {R7: {max_lines: 300}}}, {paths: old/, rules: {R7: off}}]"
    repo.write({".tiergate.yaml": f"rules: {{R7: {{severity: note}}}}\noverrides: {overrides}"})
    page = repo.run("explain", "R7").out
    for part in ("tier 2, severity note", "In `web/`: `max_lines: 300`.", "In `old/`: off."):
        assert part in page
