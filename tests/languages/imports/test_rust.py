import pytest

from tests.languages.imports.support import names_of, timing_of
from tiergate.languages.modules import Target

EMPTY = """
    app/src/walk.rs app/src/cli.rs app/src/net/mod.rs app/src/net/tcp.rs app/src/walk/deep.rs
    app/src/net/internal/raw.rs app/src/bin/tool.rs
    base/code/root.rs base/code/ids.rs extra/src/lib.rs
"""
WRITTEN = {
    "Cargo.toml": '[workspace.dependencies]\nmy-base = { path = "base" }\n',
    "app/Cargo.toml": """
        [package]
        name = "my-app"
        [dependencies]
        my-base.workspace = true
        serde = "1"
        [target.'cfg(unix)'.dependencies]
        more = { path = "../extra", package = "extra" }
    """,
    "app/src/lib.rs": "pub mod walk; pub mod net;",
    "app/src/main.rs": "mod cli;",
    "base/Cargo.toml": '[package]\nname = "my-base"\n[lib]\npath = "code/root.rs"\n',
    "extra/Cargo.toml": '[package]\nname = "extra"\n',
}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("use std::fs::remove_dir_all as r;", [("std::fs", ("remove_dir_all", "r"))]),
        ("pub use a::{self, b, c::*};", [("a", ("", "a"), ("b", "b")), ("a::c", ("*", "*"))]),
        ("use ::a as b;", [("a", ("", "b"))]),
        ("extern crate a as b;", [("a", ("", "b"))]),
        ("fn f() { crate::a::b::<T>(); }", [("crate::a", ("b", "crate::a::b"))]),
        ("fn f() { m!(super::super::X); }", [("super::super", ("X", "super::super::X"))]),
        (
            "mod m { use super::a; use super::super::b; }",
            [("self", ("a", "a")), ("super", ("b", "b"))],
        ),
        ("mod x; pub(in crate::a) struct S; // crate::a::b", []),
        ("#[cfg(test)]\n// why\n#[allow(x)] mod t { use a::b; } use c::d;", [("c", ("d", "d"))]),
        ("#[cfg(all(unix, test))] use a::b; #[tokio::test] fn t() { crate::a(); }", []),
        ("#![cfg(test)]\nuse a::b;", []),
        ("#[cfg(not(test))] use a::b;", [("a", ("b", "b"))]),
    ],
)
def test_names(code, expected):
    assert names_of("a.rs", code) == expected


def test_timing():
    assert timing_of("a.rs", "fn f() { use a::b; }") == "later"
    assert timing_of("a.rs", "fn f() { crate::a::b(); }") == "load"


@pytest.mark.parametrize(
    ("importer", "path", "modules"),
    [
        ("app/src/walk.rs", "crate::net::{tcp, Port}", "app/src/net/tcp.rs app/src/net/mod.rs"),
        ("app/src/walk.rs", "crate::Item", "app/src/lib.rs"),
        ("app/src/cli.rs", "crate::Item", "app/src/main.rs"),
        ("app/src/walk.rs", "deep::X", "app/src/walk/deep.rs"),
        ("app/src/walk/deep.rs", "super::*", "app/src/walk.rs"),
        ("app/src/net/tcp.rs", "super::super::walk", "app/src/walk.rs"),
        ("app/src/bin/tool.rs", "my_app::walk::X", "app/src/walk.rs"),
        ("app/src/walk.rs", "my_base::ids::Id", "base/code/ids.rs"),
        ("base/code/ids.rs", "crate::X", "base/code/root.rs"),
        ("app/src/walk.rs", "more::X", "extra/src/lib.rs"),
        ("app/src/walk.rs", "{serde::X, std::net, self::Y, super::super::Z}", ""),
    ],
)
def test_resolution(project, importer, path, modules):
    assert project.modules(importer, f"use {path};") == modules


def test_a_cycle_is_tolerated_only_inside_a_crate(project):
    resolver = project.resolver("a.rs")
    assert resolver.tolerates_cycle("app/src/walk/deep.rs", "app/src/net/tcp.rs")
    assert not resolver.tolerates_cycle("app/src/walk.rs", "base/code/ids.rs")


def test_a_submodule_needs_no_import(project):
    found = project.resolver("a.rs").implicit("app/src/lib.rs", "net")
    assert found == Target("app/src/net/mod.rs", (("", "net"),))
