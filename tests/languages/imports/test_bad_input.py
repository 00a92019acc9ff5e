import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.languages.imports.support import committed, imports_of

SAMPLES = {
    "a.py": "from ..a import (b as c, d)\nif not x: import e.f\nelse: y = import_module('g')\n",
    "a.ts": "import a, {type b as c} from 'd'; export * as e from 'f'\n"
    "const {g: {h}} = require('i').j; import('k').then(l => l)",
    "a.go": 'package p\nimport ( a "b/v2"; . "c" )\n',
    "a.rs": "#[cfg(test)] mod t {} mod m { use super::{a::*, self as b}; } fn f() { crate::c() }",
    "A.java": "import static a.b.C.*; import d.E; class A { f.g.H i; }",
    "a.rb": "autoload :A, 'a'; require File.join(File.dirname(__FILE__), 'b') + \"#{__dir__}\"",
    "a.php": r"<?php namespace A; use B\{C as D}; new \E\F; require dirname(__DIR__, 2) . '/g';",
}
MANIFESTS = """
    package.json tsconfig.json pnpm-workspace.yaml lerna.json
    composer.json Cargo.toml go.mod go.work
"""
KEYS = "workspaces packages exports imports main extends references repositories dependencies"
ODD_PATHS = ["", ".", "/", "..", "../..", "*", "**/**", "\0", "\ud800", "[", "!"]


def misshapen(value):
    nested = {
        "compilerOptions": {"baseUrl": value, "paths": {"*": value}, "outDir": value},
        "autoload": {"psr-4": {"": value}, "psr-0": value, "classmap": value},
    }
    return json.dumps(dict.fromkeys(KEYS.split(), value) | nested | {"name": "d"})


@pytest.mark.parametrize("path", SAMPLES)
@given(data=st.data())
def test_damaged_code_gives_imports_within_the_file(path, data):
    code = SAMPLES[path]
    start = data.draw(st.integers(0, len(code)))
    damaged = code[:start] + code[data.draw(st.integers(start, len(code))) :]
    for found in imports_of(path, damaged):
        assert 1 <= found.line <= found.end_line <= damaged.count("\n") + 1


@pytest.mark.parametrize(
    "content",
    [
        b"\xff\xfe\x00",
        '{"a": /* ( \n use (\n replace =>\n module',
        "[" * 5000,
        "lib = 1\nbin = [1]\ntarget = 2\npackage.name = 3\n[dependencies]\na = { path = 4 }",
        *map(misshapen, [None, 1, "\0", "\ud800", ODD_PATHS, [{"path": 1, "type": "path"}]]),
    ],
    ids=range(10),
)
def test_broken_manifests_leave_other_imports_working(repo, content):
    with committed(repo, "near.ts", dict.fromkeys(MANIFESTS.split(), content)) as project:
        for path, code in SAMPLES.items():
            assert project.modules(path, code) == ""
        assert project.modules("a.rs", "use a::b;") == ""
        assert project.modules("a.ts", "import './near'; import '#a'") == "near.ts"
