"""The settings that a replay offers do what it says of them."""

import pytest

from tests.gate.code import COPY, DELETE, FEES, bare_numbers, function
from tests.report import schemas


def replayed(repo, *flags):
    return repo.run("replay", "--format", "json", *flags).json


def turned_by(repo, config, base=""):
    trial = repo.path.parent / "trial.yaml"
    trial.write_text(base + config, encoding="utf-8")
    reports = replayed(repo), replayed(repo, "--config", trial)
    before, after = ([commit["decision"] for commit in report["commits"]] for report in reports)
    changes = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
    assert set(changes) <= {("REJECT", "REVIEW")}
    return len(changes)


def test_it_names_the_rule_and_folder_and_counts_what_each_setting_turns(repo):
    repo.commit(FEES)
    for name in "abc":
        repo.commit({f"shop/web/{name}/view.py": function(name, 170)})
    repo.commit({"shop/web/d.py": function("d", 170, *bare_numbers(3))})  # HS1 would stay.
    repo.commit({"shop/tax.py": function("tax", 170)})
    repo.commit(COPY)
    repo.commit({"purge.py": DELETE})
    report = replayed(repo)
    schemas.REPLAY.validate(report)
    advice = report["advice"]
    causes = [(c["code"], c["folder"], c["rejected"], c["turned"]) for c in advice["causes"]]
    assert causes == [("R7", "shop/web", 4, 3), ("R1", "", 1, 1), ("R6", "shop", 1, 1)]
    assert (advice["rejected"], advice["turned"]) == (7, 5)
    for offer in (advice, advice["causes"][0]):
        assert turned_by(repo, offer["config"]) == offer["turned"]
    for format in ("text", "markdown", "html"):
        page = repo.run("replay", "--format", format).out
        assert "Lowering R7 in shop/web/ would turn 3 of 7 rejected commits to REVIEW" in page
        assert "rules: {R7: {severity: review}}" in page


@pytest.mark.parametrize("folder", ["app/[id]", "!a/{b,c}", 'é "x": #y', "a\\b\x1b"])
def test_the_setting_matches_a_folder_of_any_name(repo, folder):
    repo.commit({f"{folder}/view.py": function("view", 170)})
    assert turned_by(repo, replayed(repo)["advice"]["config"]) == 1


def test_the_setting_outranks_an_override_that_raised_the_rule(repo):
    raised = "overrides:\n  - {paths: ['*.py'], rules: {R9: {severity: reject}}}\n"
    repo.commit({".tiergate.yaml": raised})
    repo.commit({"levels.py": function("level", 5, *bare_numbers(1))})
    config = replayed(repo)["advice"]["config"]
    assert turned_by(repo, config.removeprefix("overrides:\n"), base=raised) == 1


def test_a_replay_without_rejections_offers_nothing(repo):
    repo.commit(FEES)
    assert replayed(repo)["advice"] == {"rejected": 0, "causes": [], "turned": 0, "config": ""}
    assert "causes" not in repo.run("replay").out
