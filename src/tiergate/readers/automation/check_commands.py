"""Tells the commands that test, lint or check types from the other commands of a step."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiergate.readers.automation import shell
from tiergate.readers.automation.steps import JobStep

TEST, LINT, TYPES, COVERAGE = "test", "lint", "type", "coverage"
MIXED = "check"  # a task that checks something, by its name
OPAQUE = "task"  # one that may
_PROGRAMS = {
    TEST: "pytest py.test unittest nose2 jest vitest mocha ava tap karma jasmine rspec cucumber "
    "phpunit pest paratest behat codecept gotestsum ginkgo ctest bats",
    LINT: "flake8 pylint bandit eslint oxlint stylelint standard xo golangci-lint staticcheck "
    "revive gosec rubocop standardrb brakeman phpcs phpmd checkstyle shellcheck clippy",
    TYPES: "mypy pyright basedpyright pyre pyrefly ty tsc tsgo vue-tsc svelte-check phpstan psalm "
    "phan srb steep",
    MIXED: "tox nox pre-commit prek",
}
_KIND_OF_PROGRAM = {name: kind for kind, names in _PROGRAMS.items() for name in names.split()}
# Programs whose arguments name what they do.
_RUNNERS = re.compile(
    r"npm|pnpm|yarn|bun|deno|turbo|nx|lerna|run-[sp]|npm-run-all|make|just|task|mise|composer|rake"
    r"|rails|mvnw?|gradlew?|go|cargo|cross|hatch|poe|playwright|cypress|ng|next|biome|ruff|artisan"
    r"|manage\.py"
)
_FORMATTERS = ("black", "isort", "prettier", "php-cs-fixer", "pint", "gofmt", "rustfmt")
_LAUNCHERS = re.compile(
    r"[({!@]|\w+=.*|-.*|\$.*|\d[\d.]*[sm]?|if|then|else|do|env|time|timeout|sudo|exec|run|x|npx|bunx"
    r"|uvx?|poetry|pipenv|pdm|pipx|bundle|xvfb-run|cross-env|dotenv|python[\d.]*|php|ruby|node|tsx"
    r"|(?:ba)?sh|c8|nyc|coverage"
)
_TAKES_SCRIPTS = frozenset({"concurrently", "parallel", "sh", "bash"})
_WRAPPERS = ("docker", "docker-compose", "podman", "nix", "devbox", "conda", "pixi")
_TAKES_A_VALUE = ("--with", "--group", "--extra", "--python", "--project", "--directory", "-d")
_KIND_OF_WORD = (
    (TYPES, re.compile(r"type-?checks?|typing|types?[-:]check|check[-:]types|tsc|mypy|phpstan")),
    (
        TEST,
        re.compile(
            r"(?!latest|attest)\w*tests?|specs?|e2e|nextest|tarpaulin|llvm-cov|verify|phpunit"
        ),
    ),
    (LINT, re.compile(r"\w*lint\w*|vet|clippy|rubocop|checkstyle\w*|spotbugs\w*|analy[sz]e")),
    (MIXED, re.compile(r"checks?|ci|validate|qa|pre-commit")),
)
_BUILDS = re.compile(r"build|^(?:compile|assemble)$")
_CHECKS_NOTHING = re.compile(
    r"install|add|ci|i|init|get|uninstall|update|autoupdate|--version|--init|--help|--watch|--fix"
    r"|--write|--list|mod|require"
)


class CheckCommand(NamedTuple):
    kind: str
    name: str  # the program, with the task that it is given
    words: tuple[str, ...]  # from the program on
    step: JobStep
    excuse: str  # why it cannot fail, if so
    folder: str


def checks_in(step: JobStep) -> Iterator[CheckCommand]:
    excuse, folder = next(iter(step.excuses), ""), step.folder
    if step.action and "tiergate" not in step.action:
        arguments = shell.words_of(step.inputs.get("args", ""))
        if kind := _kind_of_action(step.action):
            where = step.inputs.get("working-directory", "")
            yield CheckCommand(kind, step.action, (step.action, *arguments), step, excuse, where)
    lines = shell.commands(step.script)
    for position, line in enumerate(lines):
        for words, rest in shell.simple_commands(line):
            if words[0].lstrip("(") == "cd" and words[1:]:
                folder = posixpath.normpath(posixpath.join(folder, words[1]))
            elif found := list(_checks_of(words, step, folder)):
                lost = shell.lost_status(lines, position, rest, has_pipefail=step.has_pipefail)
                yield from (each._replace(excuse=excuse or lost or each.excuse) for each in found)


def _checks_of(words: Sequence[str], step: JobStep, folder: str) -> Iterator[CheckCommand]:
    """A command such as `sh -c` is given other commands, each as one word."""
    scripts = [word for word in words[1:] if " " in word]
    if scripts and not _TAKES_SCRIPTS.isdisjoint(words):
        for script in scripts:
            yield from checks_in(step._replace(script=script, action="", folder=folder))
    elif found := _recognised(words):
        yield CheckCommand(*found, step, "", folder)
    elif words[0] in _WRAPPERS and not {"run", "exec", "develop"}.isdisjoint(words):
        yield CheckCommand(OPAQUE, words[0], tuple(words), step, "", folder)


def _recognised(words: Sequence[str]) -> tuple[str, str, tuple[str, ...]] | None:
    command = _without_launchers(words)
    launchers = words[: len(words) - len(command)]
    if "coverage" in launchers and command[:1] == ("report",):
        return COVERAGE, "coverage report", command
    if "node" in launchers and "--test" in launchers:
        return TEST, "node --test", ("node", "--test", *command)
    if not command:
        return None
    program = posixpath.basename(command[0]).removesuffix(".phar")
    plain = [word for word in command[1:] if not word.startswith("-")]
    if any(map(_CHECKS_NOTHING.fullmatch, command[1:2])) and not program.startswith("mvn"):
        return None
    if launchers and launchers[-1].startswith("$") and program in ("test", "clippy", "vet"):
        return _task(launchers[-1], (launchers[-1], *command), [program])  # `$CARGO test`
    if program in _KIND_OF_PROGRAM:
        return _KIND_OF_PROGRAM[program], program, command
    if _RUNNERS.fullmatch(program):
        return _task(program, command, plain)
    if program in _FORMATTERS:
        return (LINT, program, command) if {"--check", "--dry-run"} & set(command) else None
    if "/" in command[0] or re.search(r"\.(?:sh|py|[cm]?[jt]s|rb|php)$", program):
        return _kind_of_name(program) or OPAQUE, program, command
    return None


def _task(
    program: str, command: tuple[str, ...], plain: Sequence[str]
) -> tuple[str, str, tuple[str, ...]] | None:
    program = program.removesuffix("w")
    if (program, *plain[:1]) == ("cargo", "check"):
        return TYPES, "cargo check", command
    for word in plain:
        if word in _KIND_OF_PROGRAM:
            return _KIND_OF_PROGRAM[word], word, command
        is_skipped = command[command.index(word) - 1] in ("-x", "-pl", "--projects")
        if "/" not in word and not is_skipped and (kind := _kind_of_name(word)):
            return LINT if program in ("ruff", "biome") else kind, f"{program} {word}", command
        if program in ("go", "cargo") and not word.startswith("+"):
            break
    if program in ("mvn", "gradle") and {"install", "package", "build"} & set(plain):
        return TEST, f"{program} build", command
    if program == "rake" and not plain:
        return MIXED, program, command  # By custom, its default task runs the tests.
    if "--check" in command or program == "ruff":
        return (LINT, f"{program} format", command) if "--check" in command else None
    is_build = program in ("go", "cargo") or any(map(_BUILDS.search, plain))
    return None if is_build else (OPAQUE, " ".join([program, *plain[-1:]]), command)


def _without_launchers(words: Sequence[str]) -> tuple[str, ...]:
    previous = ""
    for position, word in enumerate(words):
        word = word.lstrip("(@")
        if word and previous not in _TAKES_A_VALUE and not _LAUNCHERS.fullmatch(word):
            rest = (each for each in words[position + 1 :] if not re.match(r"\d?[<>]|&>", each))
            return (word, *rest)
        previous = word
    return ()


def _kind_of_action(action: str) -> str:
    if re.search(r"pre-commit/action|prek-action|ruff-action", action):
        return MIXED
    kind = "" if re.search(r"upload|report|publish|cache", action) else _kind_of_name(action)
    if "/workflows/" in action or action.startswith(("./", "{", "http")):
        return kind or OPAQUE
    return "" if kind == MIXED else kind  # Many actions have `ci` or `check` in their names.


def _kind_of_name(name: str) -> str:
    """Tell what a task, a script or an action checks from the words in its name."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower()
    words = [name, *re.split(r"[/.]", name), *re.split(r"[\W_]+", name)]
    if {"fix", "watch", "setup", "install", "build", "clean", "generate"}.intersection(words):
        return ""
    return next((kind for kind, known in _KIND_OF_WORD if any(map(known.fullmatch, words))), "")
