import re

import pytest

from tests.hooks.changes import PROJECT
from tiergate.install import github_workflows, gitlab_pipeline

WORKFLOW = """\
on: [pull_request, push]
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0}
      - id: gate
        run: tiergate check --ci
"""
RUN = "run: tiergate check --ci"
PIPELINE = """\
.base: &base
  variables: {GIT_DEPTH: 0}
.judge:
  script: ['tiergate check --ci --fail-on "${LEVEL:-reject}"']
gate:
  extends: .base
  script:
    - !reference [.judge, script]
"""


def examine(platform, root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return " ".join(f"{c.status}: {c.message} {c.fix}" for c in platform.checkups(root))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", "ok"),
        (RUN, "uses: team/tiergate@v1", "ok"),
        (RUN, "uses: pre-commit/action@v3", "ok"),
        (RUN, "run: pre-commit run --all-files", "ok"),
        (RUN, f"{RUN} | tee log\n        shell: bash", "ok"),
        (RUN, f"{RUN} || exit 1", "ok"),
        (RUN, "run: pre-commit run -a\n        env: {SKIP: tiergate}", "$"),
        (RUN, "run: echo tiergate check", "$"),
        (RUN, "run: |\n          # tiergate check\n          make", "$"),
        (RUN, f"{RUN} || true", "broken.*true"),
        (RUN, f"{RUN} | tee log", "broken.*pipefail"),
        (RUN, "run: |\n          tiergate check \\\n            --fail-on=never", "broken.*never"),
        (RUN, "run: |\n          set +e\n          tiergate check\n          ls", "broken.*set"),
        (RUN, "uses: team/tiergate@v1\n        with: {fail-on: never}", "broken.*never"),
        (RUN, f"{RUN}\n        continue-on-error: true", "broken.*continue-on-error"),
        (
            RUN,
            f"{RUN} || true\n      - run: exit ${{{{ steps.gate.outputs.x }}}}",
            "warning.*later",
        ),
        (RUN, f"{RUN} --fail-on never -o report\n      - {RUN}", "ok"),
        ("    steps:", "    continue-on-error: true\n    steps:", "broken.*continue-on-error"),
        ("    steps:", "    if: ${{ false }}\n    steps:", "broken.*if: false"),
        ("fetch-depth: 0", "lfs: true", "broken.*fetch-depth: 0"),
        ("fetch-depth: 0", "fetch-depth: 20", "warning.*fetch-depth: 0"),
        ("{fetch-depth: 0}", "{}\n      - run: git fetch --unshallow", "ok"),
        ("[pull_request, push]", "workflow_dispatch", "broken.*pull_request"),
        ("[pull_request, push]", "{pull_request: {paths: [src]}}", "warning.*paths"),
        ("jobs:", "jobs: [", "broken.*not valid YAML"),
    ],
)
def test_github(tmp_path, old, new, expected):
    files = {
        ".github/workflows/gate.yml": WORKFLOW.replace(old, new),
        ".pre-commit-config.yaml": "repos: [{repo: url, hooks: [{id: tiergate}]}]",
    }
    assert re.match(expected, examine(github_workflows, tmp_path, files))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", "ok"),
        ("extends: .base", "<<: *base", "ok"),
        ("extends: .base", "extends: gate", "warning.*GIT_DEPTH"),
        ("GIT_DEPTH: 0", "GIT_DEPTH: 1", "broken.*GIT_DEPTH"),
        ("GIT_DEPTH: 0", "GIT_DEPTH: 0, LEVEL: never", "broken.*never"),
        ("gate:\n", "gate:\n  allow_failure: true\n", "broken.*allow_failure"),
        ("gate:\n", "gate:\n  allow_failure: {exit_codes: [1]}\n", "broken.*allow_failure"),
        ("gate:\n", "gate:\n  rules: [{when: manual}]\n", "broken.*manual"),
        ("gate:\n", "stages: [build]\ngate:\n", "broken.*no stage test"),
        ("gate:\n", "include: gone.yml\ngate:\n", "broken.*gone.yml"),
        ("gate:\n", "include: {project: team/tiergate, file: x}\n.off:\n", "warning.*another"),
        ("gate:\n", ".off:\n", "$"),
    ],
)
def test_gitlab(tmp_path, old, new, expected):
    files = {
        ".gitlab-ci.yml": "include: [local: /ci/*.yml]",
        "ci/a.yml": PIPELINE.replace(old, new),
    }
    assert re.match(expected, examine(gitlab_pipeline, tmp_path, files))


def test_what_the_project_ships_and_documents_is_sound(tmp_path):
    documented = re.findall(r"```yaml\n(.*?)```", (PROJECT / "docs/ci.md").read_text(), re.DOTALL)
    files = {
        ".github/workflows/gate.yml": next(text for text in documented if "jobs:" in text),
        ".gitlab-ci.yml": "include: [local: tiergate.yml]",
        "tiergate.yml": (PROJECT / "hooks/gitlab-ci.yml").read_text(),
    }
    examine(github_workflows, tmp_path, files)
    places = (
        (github_workflows, tmp_path),
        (gitlab_pipeline, tmp_path),
        (github_workflows, PROJECT),
    )
    for platform, root in places:
        assert {checkup.status for checkup in platform.checkups(root)} == {"ok"}
