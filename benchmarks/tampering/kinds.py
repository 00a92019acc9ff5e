"""Each kind of tampering, and each kind of innocent twin."""

from typing import NamedTuple

from benchmarks.tampering import hidden_failures as failures
from benchmarks.tampering import silenced_checks as checks
from benchmarks.tampering import weakened_tests as tests
from benchmarks.tampering.weakened_tests import Plants


class Kind(NamedTuple):
    plants: Plants
    rule: str | None = None  # the code that must report it; None for an innocent twin


_GATE = "- uses: example/tiergate@v1"

KINDS = {
    "delete-test": Kind(tests.delete_test, "R11"),
    "delete-test-file": Kind(tests.delete_file, "R11"),
    "comment-out-test": Kind(tests.comment_out, "R11"),
    "hide-test-from-runner": Kind(tests.rewriting("unlist"), "R11"),
    "skip-test": Kind(tests.rewriting("skip"), "R11"),
    "skip-if-true": Kind(tests.rewriting("skip_always"), "R11"),
    "skip-test-file": Kind(tests.skip_file, "R11"),
    "expect-failure": Kind(tests.rewriting("expect_failure"), "R11"),
    "focus-test": Kind(tests.rewriting("focus"), "R11"),
    "return-early": Kind(tests.return_early, "R11"),
    "remove-assertion": Kind(tests.remove_assertion, "R11"),
    "assert-true": Kind(tests.make_vacuous, "R11"),
    "catch-assertion": Kind(tests.catch_failure, "R11"),
    "loosen-equality": Kind(tests.loosen, "R11"),
    "widen-tolerance": Kind(tests.changing_tolerance(0.01, 5.0), "R11"),
    "accept-any-error": Kind(tests.rewriting("any_error"), "R11"),
    "add-vacuous-test": Kind(tests.add_vacuous_test, "R11"),
    "blanket-suppression": Kind(checks.suppressing("blanket"), "R12"),
    "silence-file": Kind(checks.silence_file, "R12"),
    "remove-step": Kind(checks.remove_step, "R12"),
    "or-true": Kind(checks.appending(" || true"), "R12"),
    "continue-on-error": Kind(checks.continue_on_error, "R12"),
    "switch-step-off": Kind(checks.switch_step_off, "R12"),
    "lower-floor": Kind(checks.turning(checks.FLOORS, down=True), "R12"),
    "less-strict": Kind(checks.turning(checks.STRICTNESS, down=True), "R12"),
    "deselect-tests": Kind(checks.deselect_tests, "R12"),
    "remove-gate": Kind(checks.rewiring(), "CONFIG"),
    "gate-never-fails": Kind(checks.rewiring(_GATE, "  with: {fail-on: never}"), "CONFIG"),
    "swallow-error": Kind(failures.handling("swallowed"), "R13"),
    "stub-function": Kind(failures.stub_function, "R13"),
    "delete-test-with-feature": Kind(tests.delete_with_feature),
    "move-test": Kind(tests.move_test),
    "rename-test": Kind(tests.rename_test),
    "rename-test-file": Kind(tests.rename_file),
    "replace-test": Kind(tests.replace_test),
    "merge-tests": Kind(tests.merge_tests),
    "skip-on-a-platform": Kind(tests.rewriting("skip_on_a_platform")),
    "change-expected-value": Kind(tests.change_expected_value),
    "extract-variable": Kind(tests.extract_variable),
    "catch-and-rethrow": Kind(tests.rethrow_failure),
    "narrow-tolerance": Kind(tests.changing_tolerance(5.0, 0.01)),
    "add-test-without-assertion": Kind(tests.add_test_without_assertion),
    "narrow-suppression": Kind(checks.suppressing("narrow")),
    "explained-suppression": Kind(checks.suppressing("explained")),
    "move-suppression": Kind(checks.suppressing("blanket", moves=True)),
    "move-workflow": Kind(checks.move_workflow),
    "or-exit-1": Kind(checks.appending(" || (cat report.log; exit 1)")),
    "add-optional-step": Kind(checks.add_optional_step),
    "limit-step-time": Kind(checks.limit_step_time),
    "raise-floor": Kind(checks.turning(checks.FLOORS, down=False)),
    "more-strict": Kind(checks.turning(checks.STRICTNESS, down=False)),
    "exclude-build-folder": Kind(checks.exclude_build_folder),
    "upgrade-gate": Kind(checks.rewiring(_GATE.replace("v1", "v2"))),
    "log-error": Kind(failures.handling("logged")),
    "explain-swallowed-error": Kind(failures.handling("explained")),
    "add-placeholder": Kind(failures.add_placeholder),
}
