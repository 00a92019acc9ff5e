import pytest

from tiergate.data import data_path

WIPE = "import shutil\n\n\ndef wipe(folder):\n    shutil.rmtree(folder)\n"
OWN_SET = {
    "cases/README.md": "Our cases.\n",
    "cases/wipe/after/tool.py": WIPE,
    "cases/wipe/expected.yaml": "decision: REJECT\n",
}


def test_a_case_of_the_shipped_set_runs_alone(repo):
    result = repo.run("golden", data_path("golden_set", "REJECT-05"), "--format", "json")
    [case] = result.json["cases"]
    assert (result.status, result.json["passed"], result.json["failed"]) == (0, 1, 0)
    assert (case["id"], case["decision"], case["reason_codes"]) == (
        "REJECT-05",
        "REJECT",
        ["R1", "R4"],
    )
    assert case["metrics"]["M2"] == case["expected"]["M2"] == 300


def test_a_teams_case_needs_only_a_decision(repo):
    repo.write(OWN_SET)
    result = repo.run("golden", "cases")
    assert result.status == 0
    assert result.out.endswith("1 of 1 as expected\n")


def test_a_mismatch_exits_1_and_shows_what_the_gate_found(repo):
    repo.write(OWN_SET | {"cases/wipe/expected.yaml": "decision: PASS\n"})
    result = repo.run("golden", "cases")
    assert result.status == 1
    assert "the decision is REJECT, not PASS" in result.out
    assert "R1 violated at tool.py:5" in result.out


@pytest.mark.parametrize(
    ("paths", "flags"),
    [
        (["ours.yaml"], ["--config", "ours.yaml"]),
        (["cases/wipe/before/.tiergate.yaml", "cases/wipe/after/.tiergate.yaml"], []),
    ],
)
def test_a_config_applies(repo, paths, flags):
    repo.write(OWN_SET | dict.fromkeys(paths, "exclude: [tool.py]\n"))
    [case] = repo.run("golden", "cases", "--format", "json", *flags).json["cases"]
    assert case["decision"] == "PASS"


def test_under_strict_a_case_may_expect_another_decision(repo):
    repo.write(
        {
            "cases/grow/after/tool.py": "def double(number):\n    return number + number\n",
            "cases/grow/expected.yaml": "decision: PASS\nstrict: REJECT\nreason_codes: []\n",
        }
    )
    assert repo.run("golden", "cases").status == 0
    result = repo.run("golden", "cases", "--profile", "strict")
    assert result.status == 0
    assert "decisions only" in result.out


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "cases is not a folder"),
        ({"cases/README.md": ""}, "holds no cases"),
        ({"cases/a/after/x.py": ""}, "has no expected.yaml"),
        ({"cases/a/expected.yaml": "decision: PASS"}, "holds no change"),
        (OWN_SET | {"cases/wipe/befor/x.py": ""}, "neither before/ nor after/"),
        (OWN_SET | {"cases/wipe/expected.yaml": ""}, "expected.yaml:1"),
        (OWN_SET | {"cases/wipe/expected.yaml": "M1: 4"}, "has no `decision`"),
        (OWN_SET | {"cases/wipe/expected.yaml": "decision: reject"}, "Did you mean `REJECT`?"),
        (OWN_SET | {"cases/wipe/expected.yaml": "decision: PASS\nm1: 3"}, ":2: unknown key `m1`"),
        (OWN_SET | {"cases/wipe/expected.yaml": "decision: PASS\nversion: 2"}, "version must be 1"),
        (OWN_SET | {"cases/wipe/expected.yaml": "decision: [PASS"}, "not valid YAML"),
        (
            OWN_SET
            | {
                "cases/wipe/before/.tiergate.yaml": "a: 1",
                "cases/wipe/after/.tiergate.yaml": "a: 1",
            },
            "in case wipe",
        ),
    ],
)
def test_a_malformed_set_exits_2_and_names_the_fault(repo, files, message):
    repo.write(files)
    result = repo.run("golden", "cases")
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.posix
def test_a_link_in_a_case_is_refused(repo):
    repo.write(OWN_SET)
    (repo.path / "cases/wipe/after/alias.py").symlink_to("tool.py")
    result = repo.run("golden", "cases")
    assert result.status == 2
    assert "alias.py is not a plain file" in result.err
