import json

import pytest

from tests.languages.imports.support import names_of, timing_of

EMPTY = """
    apps/web/src/main.ts apps/web/src/a.ts apps/web/src/view.tsx apps/web/src/util.ts
    apps/web/src/both.ts apps/web/src/both.js apps/web/src/m.mts apps/web/src/user.service.ts
    apps/web/src/ui.ts apps/web/src/ui/index.ts apps/web/src/ui/internal/x.ts
    apps/web/src/internal/y.ts apps/web/src/shape.d.ts apps/web/src/data.json
    apps/vite/src/b.ts shared/log.ts
    libs/core/src/index.ts libs/core/src/tools/saw.ts libs/core/src/internal/z.ts
    libs/old/lib/main.js libs/built/code/entry.ts libs/skipped/index.js linked/index.js
    pnpm/deep/er/one/index.js
"""
WRITTEN = {
    "tsconfig.base.json": """{ // a comment, "quoted"
        "$schema": "https://schemas.example/*", /* another */
        "compilerOptions": {"paths": {"@shared/*": ["./missing/*", "./shared/*",],},},
    }""",
    "pnpm/pnpm-workspace.yaml": "packages:\n  - 'deep/**'\n",
} | {
    path: json.dumps(content)
    for path, content in {
        "package.json": {"workspaces": ["apps/*", "libs/*", "!libs/skipped"]},
        "apps/web/package.json": {
            "imports": {"#ui/*": {"node": "./src/ui/*.js"}},
            "dependencies": {"near": "file:../../linked"},
        },
        "apps/web/tsconfig.json": {
            "compilerOptions": {
                "baseUrl": "src",
                "paths": {"@/*": ["*"], "@/ui/*": ["ui/internal/*"]},
            }
        },
        "apps/api/tsconfig.json": {"extends": ["./tsconfig.json", "../../tsconfig.base"]},
        "apps/vite/tsconfig.json": {"references": [{"path": "./tsconfig.app.json"}]},
        "apps/vite/tsconfig.app.json": {"extends": "settings/app.json"},
        "libs/settings/package.json": {"name": "settings"},
        "libs/settings/app.json": {"compilerOptions": {"paths": {"~/*": ["${configDir}/src/*"]}}},
        "libs/core/package.json": {
            "name": "@acme/core",
            "exports": {
                ".": {"types": "./dist/types/index.d.ts", "import": "./dist/esm/index.mjs"},
                "./kit/*": "./dist/tools/*.js",
            },
        },
        "libs/old/package.json": {"name": "old", "main": "lib/main"},
        "libs/built/package.json": {"name": "built", "main": "target/entry.js"},
        "libs/built/tsconfig.json": {"compilerOptions": {"outDir": "target", "rootDir": "code"}},
        "libs/skipped/package.json": {"name": "skipped"},
        "pnpm/deep/er/one/package.json": {"name": "one"},
    }.items()
}
MAIN = "apps/web/src/main.ts"


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("import fs, { rm as nuke } from 'm'", [("default", "fs"), ("rm", "nuke")]),
        ("import * as fs from 'm'", [("", "fs")]),
        ("import fs = require('m')", [("", "fs")]),
        ("import 'm'", []),
        ("export * from 'm'", [("*", "*")]),
        ("export * as n from 'm'", [("", "n")]),
        ("export { a as b } from 'm'", [("a", "b")]),
        ("const fs = require('m')", [("", "fs")]),
        ("const nuke = require(`m`).rm", [("rm", "nuke")]),
        ("const { rm } = require('m').promises", [("promises.rm", "rm")]),
        (
            "const { a: b, c = 1, d: { e } } = await import('m')",
            [("a", "b"), ("c", "c"), ("d.e", "e")],
        ),
        ("const x = (await import('m')).default", [("default", "x")]),
        ("import('m').then(({ a }) => a)", [("a", "a")]),
        ("const made = require('m')()", []),
    ],
)
def test_names(code, names):
    assert names_of("a.ts", code) == [("m", *names)]


def test_look_alikes():
    code = "// require('a')\nx.require('b'); require(c); import(`${d}`); require.resolve('e')\n"
    assert names_of("a.js", code + "import.meta.url; export default 'f'; f(require, 'g')") == []


@pytest.mark.parametrize(
    ("code", "timing"),
    [
        ("import type { A } from 'm'", "never"),
        ("import { type A, type B } from 'm'", "never"),
        ("import { type A, b } from 'm'; b()", "load"),
        ("import { type } from 'm'", "load"),
        ("export type { A } from 'm'", "never"),
        ("export type * from 'm'", "never"),
        ("export { type A, b } from 'm'", "load"),
        ("import { A } from 'm'; let a: A; x.A(); A$() // A", "never"),
        ("import * as n from 'm'; let a: n.A, b: typeof n.b", "never"),
        ("import { A } from 'm'; class B implements A {}", "never"),
        ("import { A } from 'm'; export type { A }", "never"),
        ("import { A } from 'm'; let a: A; class B extends A {}", "load"),
        ("import { A } from 'm'; let a: A = { A }", "load"),
        ("import { A } from 'm'; let a: A = <A />", "load"),
        ("import { A } from 'm'; let a: A; export { A }", "load"),
        ("import { unused } from 'm'", "load"),
        ("let a: import('m').A", "never"),
        ("await import('m')", "later"),
        ("const f = () => require('m')", "later"),
        ("run(function () { require('m') })", "later"),
        ("class A { x = require('m') }", "later"),
        ("class A { static x = require('m') }", "load"),
        ("(function () { require('m') })()", "load"),
        ("(function () { require('m') }).call(this)", "load"),
        ("if (require.main === module) require('m')", "later"),
    ],
)
def test_timing(code, timing):
    assert timing_of("a.tsx", code) == timing


@pytest.mark.parametrize(
    ("importer", "specifier", "module"),
    [
        (MAIN, "./a", "apps/web/src/a.ts"),
        (MAIN, "./view.js", "apps/web/src/view.tsx"),
        (MAIN, "./m.mjs?worker", "apps/web/src/m.mts"),
        (MAIN, "./user.service", "apps/web/src/user.service.ts"),
        (MAIN, "./both.js", "apps/web/src/both.ts"),
        ("apps/web/src/c.js", "./both", "apps/web/src/both.js"),
        (MAIN, "./ui", "apps/web/src/ui.ts"),
        ("apps/web/src/ui/c.ts", ".", "apps/web/src/ui/index.ts"),
        (MAIN, "@/a", "apps/web/src/a.ts"),
        (MAIN, "@/ui/x", "apps/web/src/ui/internal/x.ts"),
        (MAIN, "view", "apps/web/src/view.tsx"),
        (MAIN, "#ui/index", "apps/web/src/ui/index.ts"),
        ("apps/api/c.ts", "@shared/log", "shared/log.ts"),
        ("apps/vite/src/c.ts", "~/b", "apps/vite/src/b.ts"),
        (MAIN, "@acme/core", "libs/core/src/index.ts"),
        (MAIN, "@acme/core/kit/saw", "libs/core/src/tools/saw.ts"),
        (MAIN, "@acme/core/dist/tools/saw", "libs/core/src/tools/saw.ts"),
        (MAIN, "old", "libs/old/lib/main.js"),
        (MAIN, "../../../libs/old", "libs/old/lib/main.js"),
        (MAIN, "built", "libs/built/code/entry.ts"),
        (MAIN, "near", "linked/index.js"),
        ("pnpm/c.js", "one", "pnpm/deep/er/one/index.js"),
    ],
)
def test_resolution(project, importer, specifier, module):
    assert project.modules(importer, f"import '{specifier}'") == module


@pytest.mark.parametrize(
    "specifier",
    ["util", "node:fs", "react", "skipped", "./shape", "./data.json", "../../../../a", "/a"],
)
def test_no_module_of_the_repository(project, specifier):
    assert project.modules(MAIN, f"import '{specifier}'") == ""


@pytest.mark.parametrize(
    ("importer", "specifier", "private"),
    [
        (MAIN, "./ui/internal/x", True),
        (MAIN, "@acme/core/src/internal/z", True),
        ("apps/web/src/ui/index.ts", "./internal/x", False),
        ("apps/web/src/ui.ts", "./ui/internal/x", False),
        ("apps/web/bin/cli.ts", "../src/internal/y", False),
    ],
)
def test_privacy(project, importer, specifier, private):
    assert bool(project.private(importer, f"import '{specifier}'")) is private
