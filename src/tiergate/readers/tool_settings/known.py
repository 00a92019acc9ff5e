"""The settings of each tool that decide how much it demands.

A pattern matches the last keys of an entry, joined by dots, in any case. `*` is any run of keys.
"""

import re
from enum import Enum, auto
from functools import lru_cache


class Meaning(Enum):
    FLOOR = auto()  # the least coverage that passes
    LEVEL = auto()  # a number or a word; higher is stricter
    CEILING = auto()  # a number; lower is stricter
    STRICT = auto()  # a switch that is off unless it is set
    PART_OF_STRICT = auto()  # one that follows `strict` unless it is set
    ENFORCES = auto()  # one that is on unless it is set
    LAX = auto()  # a switch that stops the check from running or failing
    RULE_LEVEL = auto()  # the severity of the rule that the key names
    RULES_ON = auto()  # a list of rules
    RULES_OFF = auto()
    TESTS_IN = auto()  # a list of paths
    TESTS_OUT = auto()
    NAMES_OUT = auto()  # a list of tests' names or tags
    SOURCE_OUT = auto()  # a list of paths that are not checked or measured
    INHERITS = auto()  # another config, which may hold what this one no longer does


_THRESHOLDS = "lines statements functions branches"
_MAVEN_CHECKERS = ("surefire", "failsafe", "checkstyle", "spotbugs", "pmd", "jacoco")
_TYPE_CHECKS = (
    "disallow_untyped_defs disallow_incomplete_defs disallow_untyped_calls disallow_any_generics "
    "check_untyped_defs warn_return_any strict_equality"
)
_KNOWN: dict[str, dict[str, str]] = {
    "pytest": {
        "tests_in": "testpaths python_files",
        "tests_out": "norecursedirs collect_ignore collect_ignore_glob",
        "strict": "xfail_strict strict",
    },
    "coverage": {"floor": "fail_under", "source_out": "omit"},
    "tox": {"lax": "ignore_outcome"},
    "mypy": {
        "strict": "strict",
        "part_of_strict": _TYPE_CHECKS,
        "enforces": "strict_optional",
        "lax": "ignore_errors",
        "rules_off": "disable_error_code",
        "source_out": "exclude",
    },
    "pyright": {
        "level": "typeCheckingMode",
        "rule_level": "report*",
        "source_out": "exclude ignore",
    },
    "ruff": {
        "rules_on": "select extend-select",
        "rules_off": "ignore extend-ignore",
        "source_out": "exclude extend-exclude",
        "inherits": "extend",
    },
    "flake8": {"rules_off": "ignore extend-ignore", "source_out": "exclude extend-exclude"},
    "pylint": {"level": "fail-under", "rules_off": "disable", "source_out": "ignore ignore-paths"},
    "tsc": {
        "strict": "strict noUncheckedIndexedAccess noImplicitReturns checkJs noEmitOnError "
        "noUnusedLocals noUnusedParameters exactOptionalPropertyTypes",
        "part_of_strict": "noImplicitAny noImplicitThis strictNullChecks strictFunctionTypes "
        "strictBindCallApply strictPropertyInitialization useUnknownInCatchVariables",
        "lax": "noCheck",
        "source_out": "exclude",
        "inherits": "extends references.*",
    },
    "jest": {
        "floor": " ".join(f"coverageThreshold.*.{key}" for key in _THRESHOLDS.split()),
        "tests_in": "testMatch roots",
        "tests_out": "testPathIgnorePatterns modulePathIgnorePatterns",
        "source_out": "coveragePathIgnorePatterns",
        "enforces": "diagnostics",
        "inherits": "preset projects",
    },
    "vitest": {
        "floor": " ".join(f"coverage*.{key}" for key in _THRESHOLDS.split()),
        "source_out": "coverage.exclude",
        "tests_in": "test.include",
        "tests_out": "test.exclude",
        "lax": "dangerouslyIgnoreUnhandledErrors ignoreSourceErrors",
    },
    "mocha": {"tests_in": "spec", "tests_out": "ignore exclude"},
    "playwright": {"tests_out": "testIgnore", "names_out": "grepInvert"},
    "nyc": {"floor": _THRESHOLDS, "strict": "check-coverage", "source_out": "exclude"},
    "next": {"lax": "ignoreBuildErrors ignoreDuringBuilds"},
    "eslint": {
        "rule_level": "rules.?",
        "source_out": "ignores ignorePatterns globalIgnores",
        "inherits": "extends",
    },
    "biome": {
        "enforces": "linter.enabled linter.rules.recommended",
        "rule_level": "linter.rules.?.? linter.rules.?.?.level",
        "inherits": "extends",
    },
    "golangci-lint": {
        "rules_on": "linters.enable",
        "rules_off": "linters.disable",
        "enforces": "run.tests run.issues-exit-code",
        "source_out": "skip-dirs skip-files exclude-dirs exclude-files linters.exclusions.paths",
        "inherits": "version linters.default linters.enable-all",
    },
    "go-test-coverage": {"floor": "threshold.?", "source_out": "exclude.paths"},
    "cargo": {
        "rule_level": "lints.?.? lints.?.?.level",
        "enforces": "lib.test lib.doctest package.autotests",
        "inherits": "lints.workspace",
    },
    "nextest": {"names_out": "default-filter"},
    "tarpaulin": {"floor": "fail-under", "source_out": "exclude-files"},
    "maven": {
        "floor": "limit*.minimum jacoco*minimum* coverage*minimum* mutationThreshold",
        "lax": "skipTests skipITs maven.test.skip maven.test.failure.ignore testFailureIgnore "
        + " ".join(
            f"{plugin}.skip *{plugin}*plugin.*configuration.skip" for plugin in _MAVEN_CHECKERS
        ),
        "strict": "failOnWarning",
        "enforces": "failOnViolation haltOnFailure *spotbugs*.failOnError",
        "tests_out": "maven-surefire-plugin.*.exclude",
        "names_out": "excludedGroups",
        "inherits": "parent.*artifactId",
    },
    "gradle": {
        "floor": "limit.minimum minBound",
        "lax": "ignoreFailures isIgnoreFailures ignoreFailures.set",
        "strict": "allWarningsAsErrors allWarningsAsErrors.set warningsAsErrors",
        "enforces": "test.enabled test.isEnabled test.onlyIf abortOnError",
        "ceiling": "maxWarnings maxErrors",
        "tests_out": "test.exclude",
        "names_out": "excludeTestsMatching excludeTags excludeCategories",
    },
    "rubocop": {
        "rule_level": "Enabled",
        "lax": "DisabledByDefault",
        "source_out": "AllCops.Exclude",
        "inherits": "inherit_from inherit_gem.*",
    },
    "simplecov": {
        "floor": "minimum_coverage minimum_coverage.? minimum_coverage_by_file",
        "source_out": "add_filter",
        "names_out": "filter_run_excluding",
        "tests_out": "exclude_pattern",
    },
    "phpstan": {
        "level": "parameters.level",
        "source_out": "excludePaths excludePaths.?",
        "rules_off": "parameters.ignoreErrors",
        "inherits": "includes",
    },
    "psalm": {
        "ceiling": "errorLevel",
        "rule_level": "issueHandlers.?.errorLevel",
        "source_out": "ignoreFiles.*.name",
    },
    "phpunit": {
        "strict": "failOnWarning failOnRisky failOnNotice failOnDeprecation",
        "enforces": "beStrictAboutTestsThatDoNotTestAnything",
        "tests_in": "testsuite*.directory testsuite*.file",
        "tests_out": "testsuite*.exclude",
        "names_out": "groups.exclude.group",
    },
    "codecov": {"floor": "status.*.target", "lax": "informational", "source_out": "ignore"},
    # Options, on a command line or in a tool's config.
    "options": {
        "floor": "--cov-fail-under --fail-under --fail-under-lines --min --min-msi "
        + " ".join(f"--{key} --coverage.thresholds.{key}" for key in _THRESHOLDS.split()),
        "level": "--level",
        "ceiling": "--max-warnings",
        "strict": "--strict --check-coverage lint.warnings",
        "lax": "--exit-zero --collect-only --co --listTests --no-run --noCheck -DskipTests "
        "--fail-never -fn "
        "-Dmaven.test.failure.ignore -DtestFailureIgnore -x.test -x.check --dry-run "
        + " ".join(f"-D{plugin}.skip" for plugin in _MAVEN_CHECKERS),
        "enforces": "--issues-exit-code --failure-exit-code",
        "tests_in": "targets",
        "tests_out": "--ignore --ignore-glob --deselect --exclude --exclude-pattern "
        "--testPathIgnorePatterns",
        "names_out": "?.not --skip -skip --exclude-group --grep-invert",
    },
}


def meaning_of(tool: str, keys: tuple[str, ...]) -> Meaning | None:
    # A dot inside a key, as in a file's name, must not pass for the step to another key.
    path = "\n".join(filter(None, keys))
    matching = (meaning for meaning, pattern in _patterns(tool) if pattern.search(path))
    return max(matching, key=lambda meaning: meaning.value, default=None)


def is_known(tool: str) -> bool:
    return tool in _KNOWN


@lru_cache(len(_KNOWN))
def _patterns(tool: str) -> list[tuple[Meaning, re.Pattern[str]]]:
    """`?` is one key. Tools take `-` and `_` alike."""
    spelled = {".": r"[.\n]", "*": r"[\s\S]*", "?": r"[^\n]+", "-": "[-_]", "_": "[-_]"}
    return [
        (
            Meaning[meaning.upper()],
            re.compile(
                r"(?im)^(?:{})\Z".format(
                    "|".join("".join(spelled.get(c, c) for c in each) for each in names.split())
                )
            ),
        )
        for meaning, names in _KNOWN[tool].items()
    ]
