"""The shell steps of action.yml and of the GitLab template, run as their platforms run them."""

import json
import os
import re
import sys

import pytest
import yaml

from tests.hooks import changes, shell
from tests.scratch import ScratchRepository

ACTION = yaml.safe_load((changes.PROJECT / "action.yml").read_text())
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"] if "run" in step}
TEMPLATE = yaml.safe_load((changes.PROJECT / "hooks/gitlab-ci.yml").read_text())


def run_step(name, repo, temp, context, env):
    """Run one step, with its `${{ }}` values filled in. Return its result and its outputs."""
    defaults = {f"inputs.{key}": spec.get("default", "") for key, spec in ACTION["inputs"].items()}
    values = defaults | {"runner.temp": str(temp), "inputs.token": "token"} | context
    own = {
        key: re.sub(r"\$\{\{ (\S+) \}\}", lambda found: values[found[1]], value)
        for key, value in STEPS[name]["env"].items()
    }
    outputs = temp / f"{name}-outputs"
    outputs.write_text("")
    env = env | own | {"RUNNER_TEMP": str(temp), "GITHUB_OUTPUT": str(outputs)}
    result = shell.run(repo, "bash", "-eo", "pipefail", "-c", STEPS[name]["run"], env=env)
    return result, dict(line.split("=", 1) for line in outputs.read_text().splitlines())


@pytest.fixture
def judge(repo, tmp_path):
    """Push `files`, and run the action's step on that event."""

    def on_push(files, python=sys.executable, **inputs):
        event = {"before": repo.commit(changes.START), "ref": "refs/heads/main"}
        (tmp_path / "event.json").write_text(json.dumps(event))
        env = {
            "CI": "true",
            "GITHUB_ACTIONS": "true",
            "GITHUB_EVENT_NAME": "push",
            "GITHUB_EVENT_PATH": str(tmp_path / "event.json"),
            "GITHUB_SHA": repo.commit(files),
            "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
        }
        context = {f"inputs.{key.replace('_', '-')}": value for key, value in inputs.items()}
        context["steps.install.outputs.python"] = python
        return run_step("judge", repo, tmp_path, context, env)

    return on_push


def test_the_action_installs_itself_and_blocks_a_reject(repo, tmp_path, judge):
    """With a Python that, like setup-python's on a self-hosted runner, must be told its `lib`."""
    python = tmp_path / "tool cache" / "bin" / "python"
    python.parent.mkdir(parents=True)
    library = str(python.parents[1] / "lib")
    guard = f'[ "${{LD_LIBRARY_PATH%%:*}}" = "{library}" ] || exit 127'
    python.write_text(f'#!/bin/sh\n{guard}\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    context = {"steps.python.outputs.python-path": str(python)}
    env = {"GITHUB_ACTION_PATH": str(changes.PROJECT)}
    installed, found = run_step("install", repo, tmp_path, context, env)
    assert installed.status == 0, installed
    seen = shell.run(repo, found["python"], "-c", "import os; print(os.environ['LD_LIBRARY_PATH'])")
    assert seen.out.strip().split(":")[0] == library
    result, outputs = judge(changes.rejected(), python=found["python"])
    assert result.status == 1 and "::error file=shop/stock.py" in result.out
    assert (outputs["decision"], outputs["reason-codes"]) == ("REJECT", "HS1 R6")
    assert outputs.keys() == ACTION["outputs"].keys()
    assert len(os.listdir(outputs["reports"])) == 4
    assert "REJECT" in (tmp_path / "summary.md").read_text()
    assert any((tmp_path / "tiergate-home").iterdir()) and repo.git("status", "--short") == ""


@pytest.mark.parametrize(
    ("files", "inputs", "status", "decision"),
    [
        (changes.GOOD, {}, 0, "PASS"),
        (changes.NEEDS_REVIEW, {}, 0, "REVIEW"),
        (changes.NEEDS_REVIEW, {"fail_on": "review"}, 1, "REVIEW"),
        (changes.rejected(), {"fail_on": "never", "base": "HEAD~1"}, 0, "REJECT"),
        (changes.GOOD, {"base": "no-such-ref", "fail_on": "never"}, 2, None),
    ],
)
def test_the_decision_and_the_status(judge, files, inputs, status, decision):
    result, outputs = judge(files, **inputs)
    assert (result.status, outputs.get("decision")) == (status, decision), result


def test_inputs_stay_text(repo, judge):
    assert not any("${{" in step["run"] for step in STEPS.values())
    name = "my $(echo config); *.yaml"
    result, outputs = judge(changes.GOOD | {name: "profile: default\n"}, config=name)
    assert result.status == 0 and outputs["decision"], result


def test_the_action_takes_a_coverage_report_on_each_line(tmp_path, judge):
    reports = [tmp_path / "unit tests.lcov", tmp_path / "browser tests.lcov"]
    for line, report in enumerate(reports, 1):
        report.write_text(f"SF:shop/names.py\nDA:{line},{line - 1}\nend_of_record\n")
    result, _ = judge(changes.GOOD, coverage="".join(f"{report}\n" for report in reports))
    assert "Tests run 1 of 2 changed lines" in (tmp_path / "summary.md").read_text()
    assert "::notice file=shop/names.py,line=1," in result.out


def test_every_action_that_ours_uses_is_pinned_to_a_commit():
    used = [step["uses"] for step in ACTION["runs"]["steps"] if "uses" in step]
    assert used and all(re.fullmatch(r"[\w/-]+@[0-9a-f]{40}", each) for each in used)


def test_the_gitlab_job_makes_no_pipeline_of_its_own():
    """GitLab has `.post` whatever `stages` lists, and creates no pipeline for that stage alone."""
    assert list(TEMPLATE) == ["tiergate"]  # `workflow` or `stages` would replace the project's.
    assert (TEMPLATE["tiergate"]["stage"], TEMPLATE["tiergate"]["needs"]) == (".post", [])


def test_the_gitlab_job(repo):
    job = TEMPLATE["tiergate"]
    env = shell.WITH_TIERGATE | {
        "CI": "true",
        "GITLAB_CI": "true",
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": repo.commit(changes.START),
        "CI_COMMIT_SHA": repo.commit(changes.NEEDS_REVIEW),
    }
    statuses = [
        shell.run(repo, "sh", "-ec", "\n".join(job["script"]), env=env | extra).status
        for extra in ({}, {"TIERGATE_COVERAGE": "no such file"}, {"TIERGATE_FAIL_ON": "review"})
    ]
    assert statuses == [0, 2, 1]
    reports = job["artifacts"]["reports"]
    assert all(
        (repo.path / name).exists() for name in (*job["artifacts"]["paths"], reports["junit"])
    )
    assert "R9" in json.loads((repo.path / reports["codequality"]).read_text())[0]["check_name"]


def test_the_workflows_pass_actionlint(repo):
    """Those in the docs too, pointed at this action so that its inputs and outputs are checked."""
    pages = "".join(page.read_text() for page in sorted((changes.PROJECT / "docs").glob("*.md")))
    blocks = re.findall(r"```yaml\n(.*?)```", pages, re.S)
    documented = {
        f".github/workflows/docs-{number}.yml": block.replace("OWNER/tiergate@COMMIT", "./")
        for number, block in enumerate(block for block in blocks if "runs-on:" in block)
    }
    assert len(documented) > 1
    repo.write({"action.yml": (changes.PROJECT / "action.yml").read_text(), **documented})
    own = sorted((changes.PROJECT / ".github/workflows").iterdir())
    for where, workflows in ((repo, []), (ScratchRepository(changes.PROJECT), own)):
        result = shell.run(where, shell.tool("actionlint"), *workflows, env=shell.WITH_TIERGATE)
        assert result.status == 0, result.out + result.err
