"""Reads the settings of linters, type checkers, test runners and coverage tools.

This module tells such files by their names, and imports nothing that would slow a commit.
"""

# The start of a file's name, less any dot, and its tool. A file of several tools has "".
_TOOLS = {
    **dict.fromkeys(("pyproject.toml", "setup.cfg", "tox.ini", "package.json"), ""),
    **dict.fromkeys(("pytest.ini", "pytest.toml", "conftest.py"), "pytest"),
    **dict.fromkeys(("tsconfig.", "jsconfig."), "tsc"),
    **dict.fromkeys(("vitest.", "vite.config."), "vitest"),
    **dict.fromkeys(("eslintrc", "eslint.config.", "eslintignore", "oxlintrc"), "eslint"),
    **dict.fromkeys(("nycrc", "c8rc", "nyc.config."), "nyc"),
    **dict.fromkeys(("simplecov", "spec_helper.rb", "test_helper.rb"), "simplecov"),
    "rails_helper.rb": "simplecov",
    "pylintrc": "pylint",
    "coveragerc": "coverage",
    "mypy.ini": "mypy",
    "pyrightconfig.json": "pyright",
    "ruff.toml": "ruff",
    "flake8": "flake8",
    "jest.config.": "jest",
    "mocharc": "mocha",
    "playwright.config.": "playwright",
    "next.config.": "next",
    "biome.json": "biome",
    "golangci.": "golangci-lint",
    "testcoverage.y": "go-test-coverage",
    "Cargo.toml": "cargo",
    "nextest.toml": "nextest",
    "tarpaulin.toml": "tarpaulin",
    "pom.xml": "maven",
    "build.gradle": "gradle",
    "rubocop.yml": "rubocop",
    "rspec": "rspec",
    "phpstan.": "phpstan",
    "psalm.xml": "psalm",
    "phpunit.": "phpunit",
    "codecov.y": "codecov",
}
_STARTS = tuple(_TOOLS)
_WHOLE_NAMES = ("flake8", "rspec", "simplecov", "coveragerc", "pylintrc")


def tool_of(path: str) -> str | None:
    """Name the tool that a file configures: "" if it may hold several, and None if it is none."""
    name = path.rpartition("/")[2].removeprefix(".")
    if not name.startswith(_STARTS) or name.endswith((".md", ".lock", ".phar")):
        return None
    start = next(filter(name.startswith, _STARTS))
    return None if start in _WHOLE_NAMES and name != start else _TOOLS[start]
