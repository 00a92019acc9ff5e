"""Removing or loosening tiergate where it runs is for a person to accept."""

import json

import pytest

from tiergate.config.load import default_config
from tiergate.gate.judge import judge
from tiergate.git import sources
from tiergate.git.throwaway import throwaway
from tiergate.install.shell import gate_command, push_script

CI, GITLAB, HOOKS = ".github/workflows/gate.yml", ".gitlab-ci.yml", ".pre-commit-config.yaml"
HUSKY, CLAUDE = ".husky/pre-commit", ".claude/settings.json"
COMMAND = gate_command("pre-commit")
AGENT_COMMAND = 'PATH="$PATH:.venv/bin" tiergate agent-hook claude || exit 1'


def action(more="", on="pull_request", step="uses: example/tiergate@v1"):
    return {CI: f"on: {on}\njobs:\n  gate:\n    steps:\n    - {step}\n      {more}\n"}


def gitlab(more=""):
    script = 'python -I -m tiergate_ci --ci --fail-on "${TIERGATE_FAIL_ON:-reject}"'
    return {
        "ci/gate.yml": f"tiergate:\n  script:\n  - {script}\n",
        GITLAB: f"include: ci/gate.yml\n{more}",
    }


def pre_commit(more="", rev="v1"):
    return {HOOKS: f"repos:\n- repo: x\n  rev: {rev}\n  hooks:\n  - id: tiergate\n    {more}\n"}


def lefthook(more=""):
    return {"lefthook.yml": f"pre-commit:\n  commands:\n    gate:\n      run: {COMMAND}\n{more}"}


def claude(command=AGENT_COMMAND, event="Stop", **more):
    hooks = {event: [{"hooks": [{"type": "command", "command": command}]}]}
    return {CLAUDE: json.dumps({"hooks": hooks, **more})}


def script(command):
    return {"package.json": json.dumps({"scripts": {"gate": command}}), HUSKY: "npm run gate\n"}


def prek(more=""):
    return {"prek.toml": f'[[repos]]\nrepo = "x"\nhooks = [{{id = "tiergate"{more}}}]\n'}


REMOTE = "include: {remote: 'https://example.com/tiergate/gitlab-ci.yml'}\n"
THROUGH_HOOKS = pre_commit() | action(step="run: pre-commit run --all-files")
CALLER = ".github/workflows/all.yml"
CALLS = f"on: pull_request\njobs:\n  gate:\n    uses: ./{CI}\n"
LOOSENED = [
    (action(on="workflow_call") | {CALLER: CALLS}, {CALLER: f"{CALLS}    if: false"}, "if: false"),
    (action(), {CI: None}, "no longer runs for pull requests"),
    (action(), {CI: "jobs: ["}, "cannot be read"),
    (action(), action(on="workflow_dispatch"), "no longer runs"),
    (action(), action(on="{pull_request: {paths: [docs]}}"), "paths"),
    (action(), action("with: {fail-on: never}"), "fail-on: never"),
    (action("with: {fail-on: review}"), action(), "fail-on: reject"),
    (action("with: {profile: strict}"), action(), "profile"),
    (action(), action("with: {self-accept: true}"), "self-accept"),
    (action(), action("with: {config: lax.yaml}"), "config"),
    (action("with: {reviewers: a}"), action("with: {reviewers: a b}"), "reviewers"),
    (action(), action("if: false"), "if: false"),
    (action(), action("if: github.actor != 'bot'"), "github.actor"),
    (action(), action("continue-on-error: true"), "continue-on-error"),
    (action(), action(step="run: tiergate check --ci || true"), "|| true"),
    (THROUGH_HOOKS, action("env: {SKIP: tiergate}", step="run: pre-commit run"), "SKIP"),
    (gitlab(), {GITLAB: "a: {script: make}"}, "no longer runs"),
    (gitlab(), gitlab("tiergate: {allow_failure: true}"), "allow_failure"),
    (gitlab(), gitlab("variables: {TIERGATE_FAIL_ON: never}"), "fail-on: never"),
    (gitlab(), gitlab("variables: {TIERGATE_SELF_ACCEPT: 'true'}"), "self-accept"),
    ({GITLAB: REMOTE}, {GITLAB: f"{REMOTE}tiergate: {{when: manual}}"}, "when: manual"),
    (pre_commit(), {HOOKS: "repos: []\n"}, "no longer runs for pre-commit"),
    (pre_commit(), pre_commit("stages: [manual]"), "stages: [manual]"),
    (pre_commit(), pre_commit("args: [--fail-on=never]"), "fail-on: never"),
    (pre_commit(), pre_commit("entry: 'true'"), "no longer runs"),
    (pre_commit(), pre_commit("verbose: false"), "verbose"),
    (prek(), prek(', stages = ["manual"]'), "stages"),
    (lefthook(), lefthook("      skip: true"), "skip: true"),
    (lefthook(), {"lefthook-local.yml": "pre-commit: {commands: {gate: {skip: true}}}"}, "skip"),
    ({HUSKY: f"{COMMAND} || exit\n"}, {HUSKY: f"# {COMMAND}\n"}, "no longer runs"),
    ({HUSKY: f"{COMMAND} || exit\n"}, {HUSKY: f"exit 0\n{COMMAND} || exit\n"}, "exit 0"),
    (script("tiergate check"), script("tiergate check; exit 0"), "exit 0"),
    (claude(), claude(disableAllHooks=True), "disableAllHooks"),
    (claude(), {".claude/settings.local.json": '{"disableAllHooks": true}'}, "disableAllHooks"),
    (claude(), claude(event="SessionStart"), "Stop"),
    (claude(), claude("tiergate agent-hook claude || true"), "|| true"),
    (claude(), claude("tiergate agent-hook claude > /dev/null"), "/dev/null"),
]
KEPT = [
    (action(), action(on="workflow_call") | {CALLER: CALLS}),
    ({"README.md": "A project."}, action("with: {fail-on: never}") | pre_commit() | claude()),
    (action(), action(step="uses: example/tiergate@v2")),
    (action(), action("with: {fail-on: review, profile: strict}")),
    (action(), action("if: ${{ !cancelled() }}")),
    (action(), action(step="run: tiergate check --ci")),
    (action(on="{pull_request: {branches: [a]}}"), action(on="{pull_request: {branches: [a, b]}}")),
    (action(), {CI: None} | gitlab()),
    (action("continue-on-error: true"), action("continue-on-error: true", on="[pull_request]")),
    (pre_commit(), pre_commit(rev="v2")),
    (pre_commit(), {HOOKS: None} | lefthook()),
    (pre_commit(), {HOOKS: None} | prek()),
    (lefthook(), {"lefthook.yml": None, HUSKY: f"{COMMAND} || exit\n"}),
    ({HUSKY: COMMAND}, script("tiergate check")),
    (
        pre_commit() | {HOOKS: "repos: [{repo: x, hooks: [{id: tiergate-push}]}]"},
        {HOOKS: None, ".husky/pre-push": push_script(gate_command("pre-push"))},
    ),
    (claude("tiergate claude-hook"), claude(model="another")),
]


@pytest.fixture(scope="module")
def judged():
    with throwaway() as scratch:

        def verdict_on(*sides):
            commit = None
            for files in sides:
                commit = scratch.commit({p: t and t.encode() for p, t in files.items()}, commit)
            change = sources.commit(scratch.repository, commit)
            return judge(change, default_config(), use_cache=False)

        yield verdict_on


@pytest.mark.parametrize(("before", "after", "said"), LOOSENED, ids=[each[2] for each in LOOSENED])
def test_loosening_asks_for_a_person(judged, before, after, said):
    verdict = judged(before, after)
    assert (verdict.decision, verdict.reason_codes) == ("REVIEW", ("CONFIG",))
    (found,) = verdict.findings
    assert found.code == "CONFIG" and said in found.message
    assert after[found.path] != before.get(found.path)


@pytest.mark.parametrize(("before", "after"), KEPT)
def test_adding_moving_and_upgrading_pass(judged, before, after):
    verdict = judged(before, after)
    assert (verdict.decision, verdict.findings) == ("PASS", ())
