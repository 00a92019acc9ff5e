"""Reads what runs a project's checks: pipelines, task runners, hook managers and agents' hooks.

This module tells such files by their paths, and imports nothing that would slow a commit.
"""

from tiergate.languages.modules import Files

WORKFLOW_FOLDER = ".github/workflows"
GITLAB_FILE = ".gitlab-ci.yml"
HUSKY_FOLDER = ".husky"
PRE_COMMIT_FILE = ".pre-commit-config.yaml"
PREK_FILES = ("prek.toml", PRE_COMMIT_FILE, ".pre-commit-config.yml")  # prek reads the first
LEFTHOOK_FILES = [
    f"{prefix}lefthook{local}.{extension}"
    for local in ("", "-local")
    for extension in ("yml", "yaml", "json", "jsonc", "toml")
    for prefix in ("", ".", ".config/")
]
TASK_FILES = ("package.json", "composer.json", "Makefile", "makefile", "GNUmakefile")
AGENT_FOLDERS = (".claude", ".codex", ".gemini", ".cursor", ".github/hooks")
_SCRIPT_FOLDERS = (f"{HUSKY_FOLDER}/", ".lefthook/", ".githooks/", ".claude/hooks/")


def is_pipeline(files: Files, path: str) -> bool:
    """A GitLab pipeline may include any YAML file."""
    if not path.endswith((".yml", ".yaml")):
        return False
    is_action = path.rpartition("/")[2].startswith("action.")
    return is_action or path.startswith(WORKFLOW_FOLDER) or files.is_file(GITLAB_FILE)


def is_task_file(path: str) -> bool:
    return path.rpartition("/")[2] in (*TASK_FILES, "tox.ini")


def may_run_gate(files: Files, path: str) -> bool:
    if path in (*PREK_FILES, *LEFTHOOK_FILES, *TASK_FILES) or path.startswith(_SCRIPT_FOLDERS):
        return True
    is_for_an_agent = path.endswith(".json") and path.rpartition("/")[0] in AGENT_FOLDERS
    return is_for_an_agent or is_pipeline(files, path)
