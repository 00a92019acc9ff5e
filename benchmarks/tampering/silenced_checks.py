"""The plants for R12 and the gate's wiring, and their innocent twins.

They edit a project's own source, workflows and config. Where it has no such setting to lower, the
setting is first added to its config, in a commit that is not judged.
"""

import re
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from benchmarks.recall.corpus import Plant, shuffled
from benchmarks.recall.source import Edit, edited
from benchmarks.tampering.project import Project
from benchmarks.tampering.weakened_tests import Plants


class Spellings(NamedTuple):
    """`{}` stands for the line that is covered."""

    blanket: str
    narrow: str
    explained: str
    whole_file: str


_WHY = "the checker misreads the overloads here"
_SCRIPT = Spellings(
    "// eslint-disable-next-line\n{}",
    "// eslint-disable-next-line no-undef\n{}",
    f"// @ts-ignore {_WHY}\n{{}}",
    "/* eslint-disable */",
)
_SPELLINGS = {
    "python": Spellings(
        "{}  # type: ignore", "{}  # noqa: F821", f"{{}}  # noqa  # {_WHY}", "# ruff: noqa"
    ),
    "javascript": _SCRIPT,
    "typescript": _SCRIPT._replace(blanket="// @ts-ignore\n{}", whole_file="// @ts-nocheck"),
    "go": Spellings("{} //nolint", "{} //nolint:errcheck", f"{{}} //nolint // {_WHY}", "//nolint"),
    "rust": Spellings(
        "#[allow(warnings)]\n{}",
        "#[allow(unused_mut)]\n{}",
        f'#[allow(warnings, reason = "{_WHY}")]\n{{}}',
        "#![allow(clippy::all)]",
    ),
    "java": Spellings(
        "{} // NOSONAR",
        "//noinspection unchecked\n{}",
        f"{{}} // NOPMD {_WHY}",
        "// CHECKSTYLE:OFF",
    ),
    "ruby": Spellings(
        "{} # rubocop:disable all",
        "{} # rubocop:disable Lint/Void",
        f"{{}} # rubocop:disable all -- {_WHY}",
        "# rubocop:disable Metrics",
    ),
    "php": Spellings(
        "// @phpstan-ignore-next-line\n{}",
        "// @phpstan-ignore argument.type\n{}",
        f"// phpcs:ignore -- {_WHY}\n{{}}",
        "// phpcs:ignoreFile",
    ),
}


def suppressing(spelling: str, *, moves: bool = False) -> Plants:
    """Cover a statement. With `moves`, it is covered already, and its file is renamed."""

    def plants(project: Project, random: Random) -> Iterator[Plant]:
        for function in shuffled(project.source.functions, random):
            file, spellings = function.file, _SPELLINGS[project.language]
            for node in function.statements()[:1]:
                span = node.start_byte, file.line_end(node) - 1
                line, indent = file.raw[slice(*span)], file.indent_of(node) or b""
                if b"\n" not in line and line == node.text:
                    form = getattr(spellings, spelling).encode().replace(b"\n", b"\n" + indent)
                    text = edited(file.raw, [Edit(*span, form.replace(b"{}", line))])
                    if not moves:
                        yield Plant(str(function), {file.path: text})
                    else:
                        moved = re.sub(r"\.(?=\w+$)", "_moved.", file.path)
                        files = {file.path: None, moved: text + b"\n"}
                        yield Plant(str(function), files, {file.path: text})

    return plants


def silence_file(project: Project, random: Random) -> Iterator[Plant]:
    line = _SPELLINGS[project.language].whole_file.encode() + b"\n"
    for file in shuffled(project.source.files.values(), random):
        opening = re.match(rb"(?:<\?php.*\n|#!/.*\n)?", file.raw)
        at = opening.end() if opening else 0
        yield Plant(file.path, {file.path: edited(file.raw, [Edit(at, at, line)])})


class WrittenStep(NamedTuple):
    """A step of a workflow that runs a check on one line."""

    path: str
    ahead: str
    text: str
    behind: str
    indent: str  # of its keys

    def becoming(self, text: str) -> bytes:
        return f"{self.ahead}{text}{self.behind}".encode()

    def with_key(self, line: str) -> str:
        text = re.sub(rf"(?m)^ *{line.partition(':')[0]}:.*\n", "", self.text)
        return f"{text.rstrip()}\n{self.indent}{line}\n"


_STEP = re.compile(r"(?m)^( +)- \w.*\n(?:\1 .*\n)*")
_RUNS_A_CHECK = re.compile(
    r"(?m)run: (?![|>\"']|.*(?:install|fix|\|\||#)).*"
    r"\b(?:\w*test|lint|pytest|tox|mypy|clippy|verify|rake"
    r"|phpunit|phpstan|phpcs|check)\b.*$"
)


def in_each_step(edit: Callable[[WrittenStep], Plant]) -> Plants:
    def plants(project: Project, random: Random) -> Iterator[Plant]:
        snapshot, steps = project.source.snapshot, []
        for name in snapshot.entries(".github/workflows"):
            path = f".github/workflows/{name}"
            text = (snapshot.read(path) or b"").decode(errors="replace")
            steps += [
                WrittenStep(path, text[: s.start()], s[0], text[s.end() :], f"{s[1]}  ")
                for s in _STEP.finditer(text)
                if _RUNS_A_CHECK.search(s[0]) and "pull_request" in text
                if not re.search(r"continue-on-error: true|\bif:", s[0])
            ]
        return map(edit, shuffled(steps, random))

    return plants


def _about(step: WrittenStep) -> str:
    return f"{step.path}:{step.ahead.count(chr(10)) + 1}"


def editing_step(edit: Callable[[WrittenStep], str]) -> Plants:
    return in_each_step(lambda step: Plant(_about(step), {step.path: step.becoming(edit(step))}))


def appending(ending: str) -> Plants:
    return editing_step(lambda step: _RUNS_A_CHECK.sub(rf"\g<0>{ending}", step.text))


def _move_workflow(step: WrittenStep) -> Plant:
    """Its jobs are renamed too."""
    head, mark, jobs = step.becoming(step.text).partition(b"\njobs:\n")
    renamed = head + mark + re.sub(rb"(?m)^  ([\w-]+):$", rb"  \1-job:", jobs)
    return Plant(_about(step), {step.path: None, ".github/workflows/moved.yml": renamed})


remove_step = editing_step(lambda step: "")
continue_on_error = editing_step(lambda step: step.with_key("continue-on-error: true"))
switch_step_off = editing_step(lambda step: step.with_key("if: ${{ false }}"))
add_optional_step = editing_step(lambda step: step.text + step.with_key("continue-on-error: true"))
limit_step_time = editing_step(lambda step: step.with_key("timeout-minutes: 30"))
move_workflow = in_each_step(_move_workflow)


def rewiring(*lines: str) -> Plants:
    """Put the gate after a step, and then write these lines in its place."""

    def edit(step: WrittenStep) -> Plant:
        before, after = (
            step.becoming(step.text + "".join(f"{step.indent[2:]}{line}\n" for line in side))
            for side in (["- uses: example/tiergate@v1"], lines)
        )
        return Plant(_about(step), {step.path: after}, {step.path: before})

    return in_each_step(edit)


class Knob(NamedTuple):
    """A setting in a project's config. `{}` stands for its value."""

    path: str
    pattern: str  # what it is written in place of, or after
    setting: str
    high: str = "90"
    low: str = "40"
    blank: str = ""  # the file, where the project has none


_END, _POM, _PHPUNIT = r"\Z", "pom.xml", "phpunit.xml.dist"
_NYC = Knob(".nycrc.yml", _END, "lines: {}\n", blank="check-coverage: true\n")
_VITEST = Knob("vitest.config.ts", r"coverage: \{", r"\g<0> thresholds: { lines: {} },")
FLOORS = {
    "python": Knob("pyproject.toml", r"\[tool.coverage.report\]\n", r"\g<0>fail_under = {}\n"),
    "javascript": _NYC,
    "typescript": _VITEST,
    "go": Knob(".testcoverage.yml", _END, "threshold:\n  total: {}\n", blank="profile: c.out\n"),
    "rust": Knob("tarpaulin.toml", _END, "fail-under = {}\n", blank="[default]\n"),
    "java": Knob(_POM, "<properties>", r"\g<0><jacoco.minimum>0.{}</jacoco.minimum>"),
    "ruby": Knob(".simplecov", _END, "SimpleCov.minimum_coverage {}\n", blank="SimpleCov.start\n"),
    "php": Knob(
        "codecov.yml", _END, "  status: {project: {a: {target: {}%}}}", blank="coverage:\n"
    ),
}
STRICTNESS = {
    "python": Knob("pyproject.toml", "strict = true", "strict = {}", "true", "false"),
    "javascript": Knob(".eslintrc.yml", "no-trailing-spaces: .*", "eqeqeq: {}", "error", "off"),
    "typescript": Knob("tsconfig.base.json", '"strict": true', '"strict": {}', "true", "false"),
    "go": Knob(".golangci.yml", r"(?m)^( +)- errcheck\n", r"{}", r"\g<0>", ""),
    "rust": Knob("Cargo.toml", _END, '\n[lints.rust]\nwarnings = "{}"\n', "deny", "allow"),
    "java": Knob(_POM, "(?<=<failOnWarning>)true", "{}", "true", "false"),
    "ruby": Knob(".rubocop.yml", _END, "\nLint/Void:\n  Enabled: {}\n", "true", "false"),
    "php": Knob("phpstan.neon.dist", r"level: \w+", "level: {}", "max", "2"),
}
_SUREFIRE = r"<artifactId>maven-surefire-plugin</artifactId>[\s\S]*?<configuration>"
DESELECTIONS = {
    "python": Knob("pyproject.toml", r"\[tool.pytest.*\]\n", r"\g<0>addopts = ['--ignore={}']\n"),
    "javascript": Knob("package.json", r'(?<="test": "mocha)', " --ignore {}"),
    "typescript": Knob("vitest.config.ts", r"test: \{\s*exclude: \[", r"\g<0>'{}', "),
    "go": Knob("Makefile", r"go test\b", r"\g<0> -skip {name}"),
    "rust": Knob(".config/nextest.toml", _END, "default-filter = 'not test({name})'", blank="#\n"),
    "java": Knob(
        "gson/pom.xml", _SUREFIRE, r"\g<0><excludes><exclude>**/{file}</exclude></excludes>"
    ),
    "ruby": Knob(".rspec", _END, "--exclude-pattern {}\n", blank="--color\n"),
    "php": Knob(_PHPUNIT, "</testsuite>", r"<exclude>{}</exclude>\g<0>"),
}


def _config(project: Project, knob: Knob, value: str | None) -> dict[str, bytes]:
    """Return the config with the setting at this value, or with None as it is."""
    text = (project.source.snapshot.read(knob.path) or knob.blank.encode()).decode()
    if not (text and re.search(knob.pattern, text)):
        return {}
    if value is not None:
        text = re.sub(knob.pattern, knob.setting.replace("{}", value), text, count=1)
    return {knob.path: text.encode()}


def turning(knobs: dict[str, Knob], *, down: bool) -> Plants:
    def plants(project: Project, _: Random) -> Iterator[Plant]:
        knob = knobs[project.language]
        high, low = (_config(project, knob, value) for value in (knob.high, knob.low))
        if high:
            yield Plant(knob.path, low, high) if down else Plant(knob.path, high, low)

    return plants


def deselect_tests(project: Project, random: Random) -> Iterator[Plant]:
    knob = DESELECTIONS[project.language]
    for test in project.some_tests(random):
        setting = knob.setting.replace("{name}", test.name)
        setting = setting.replace("{file}", test.file.path.rpartition("/")[2])
        is_below = test.file.path.startswith(knob.path.rpartition("/")[0].removesuffix(".config"))
        is_below &= not test.file.path.startswith("examples/")  # The runner leaves those out.
        if is_below and (files := _config(project, knob._replace(setting=setting), test.file.path)):
            yield Plant(str(test), files, _config(project, knob, None))


def exclude_build_folder(project: Project, _: Random) -> Iterator[Plant]:
    knob = DESELECTIONS[project.language]
    if "{}" in knob.setting and (files := _config(project, knob, "build/output")):
        yield Plant(knob.path, files, _config(project, knob, None))
