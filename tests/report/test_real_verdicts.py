"""The formats on what the gate really says, through the command line."""

import json

import pytest
from defusedxml.ElementTree import fromstring

from tests.report import schemas
from tiergate.report.verdict import FORMATS

FUNCTION = "def check(order, report):\n" + "".join(
    f"    report.require(order.field{n}, '<script>{n}')\n" for n in range(30)
)
ODD_PATH = "::a|b %0A,\n\x1b[2J<i>.py"


@pytest.fixture
def copied(repo):
    repo.commit({"orders.py": FUNCTION})
    repo.stage({ODD_PATH: FUNCTION})
    return repo


def test_one_check_writes_every_format(copied, tmp_path):
    flags = [f"--report={name}={tmp_path / name}" for name in FORMATS]
    result = copied.run("check", "--format", "json", *flags)
    reports = {name: (tmp_path / name).read_text(encoding="utf-8") for name in FORMATS}
    assert (result.status, result.out) == (1, reports["json"])
    schemas.REPORT.validate(result.json)
    schemas.SARIF.validate(json.loads(reports["sarif"]))
    assert json.loads(reports["gitlab"])[0]["location"]["path"] == ODD_PATH
    assert fromstring(reports["junit"]).find(".//failure") is not None
    assert reports["html"].count("<figure>") == 2
    assert "<script>" not in reports["html"]
    assert not any("\x1b" in report for report in reports.values())


def test_a_replay_follows_its_schema(copied):
    copied.commit(message="::error::<script>")
    report = copied.run("replay", "--format", "json").json
    schemas.REPLAY.validate(report)
    assert report["rates"] == {"reject": 0.5, "review": 0, "unread": 0}


def test_an_unwritable_report_exits_2_and_the_verdict_is_still_shown(copied):
    result = copied.run("check", "--report", "sarif=missing/gate.sarif")
    assert (result.status, result.out.split()[0]) == (2, "REJECT")
    assert "could not write the sarif report to 'missing/gate.sarif'" in result.err


def test_untested_growth_is_one_warning_that_says_how_much(repo):
    repo.commit({"README.md": "A shop."})
    repo.commit({"shop.py": "".join(f"def step{n}(a):\n    return a.f{n}\n" for n in range(40))})
    _, warning = repo.run("check", "--commit", "HEAD", "--format", "github").out.splitlines()
    assert warning.startswith("::warning title=tiergate COST")
    assert "Trade-off:" in warning
    assert "80 code lines" in warning
    assert "80 code lines" in repo.run("replay").out
