"""Where Rust projects keep what."""

from tiergate.languages.conventions import Conventions, Names
from tiergate.model import Role

CONVENTIONS = Conventions(
    manifests=Names("Cargo.toml Cargo.lock"),
    # The first two are the body of a `#[cfg(test)] mod tests;` in the parent module.
    files={Role.TEST: Names("tests.rs *_tests.rs *_test.rs")},
    top_folders={Role.GENERATED: Names("target"), Role.TEST: Names("fuzz")},
)
