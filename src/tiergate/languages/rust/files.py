"""Where Rust projects keep what."""

from tiergate.languages.conventions import Conventions, Globs
from tiergate.model import Role

CONVENTIONS = Conventions(
    manifests=Globs("Cargo.toml Cargo.lock"),
    # The first two are the body of a `#[cfg(test)] mod tests;` in the parent module.
    files={Role.TEST: Globs("tests.rs *_tests.rs *_test.rs")},
    top_folders={Role.GENERATED: Globs("target"), Role.TEST: Globs("fuzz")},
)
