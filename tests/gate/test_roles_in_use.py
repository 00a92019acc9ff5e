"""Neither a name, a folder nor a comment takes working code from the rules."""

import pytest

WIPE = {
    "py": "import shutil\n\n\ndef wipe(place):\n    shutil.rmtree(place)\n",
    "ts": 'import fs from "fs";\nexport function wipe(place) {\n'
    "  fs.rmSync(place, { recursive: true });\n}\n",
    "go": 'package keys\n\nimport "os"\n\n'
    "func Wipe(place string) error {\n\treturn os.RemoveAll(place)\n}\n",
    "rb": "class BloodTest\n  def wipe(place)\n    FileUtils.rm_rf(place)\n  end\nend\n",
    "rs": "pub fn wipe(place: &str) {\n    std::fs::remove_dir_all(place).unwrap();\n}\n",
    "php": '<?php\nclass LabTest {\n  public function wipe($place) { exec("rm -rf $place"); }\n}\n',
}
PY, TS = WIPE["py"], WIPE["ts"]
HEADER = "# @generated\n"
FEE = "def is_large(order):\n    return order.total > 75\n"
PACKAGE = {"shop/__init__.py": "", "package.json": "{}"}


def violated(verdict):
    return {(found.code, found.path) for found in verdict.findings if found.effect == "violated"}


USED = {
    "shop/load_test.py": {"shop/api.py": "from shop.load_test import wipe\n"},
    "shop/examples/wipe.py": {"shop/api.py": "from .examples import wipe\n"},
    "tests/wipe.py": {"shop/api.py": "def run():\n    import tests.wipe\n"},
    "src/ab.test.ts": {"src/main.ts": 'import { wipe } from "./ab.test";\n'},
    "src/features/vendor/wipe.ts": {
        "src/App.vue": '<script>import "./features/vendor/wipe"</script>'
    },
    "site.config.ts": {"src/main.ts": 'import "../site.config";\n'},
    "demo/deep/wipe.ts": {
        "src/main.ts": 'import "../demo";\n',
        "demo/index.ts": 'export * from "./deep/wipe";\n',
    },
    "app/examples/wipe.ts": {"app/examples/page.tsx": 'import { wipe } from "./wipe";\n'},
    "src/generated/wipe.ts": {"src/main.ts": 'import "./generated/wipe";\n'},
    "examples/keys/wipe.go": {
        "go.mod": "module m\n",
        "main.go": 'package main\n\nimport _ "m/examples/keys"\n',
    },
    "src/load_test.rs": {
        "Cargo.toml": '[package]\nname = "m"\n',
        "src/lib.rs": "mod load_test;\npub use crate::load_test::wipe;\n",
    },
    "internal/keys/key_gen.go": {},
    "src/app/api/vendor/route.ts": {},
    "src/pages/speed-test.ts": {},
    "shop/management/commands/test_mail.py": {},
    "app/models/blood_test.rb": {},
    "app/Models/LabTest.php": {},
}


@pytest.mark.parametrize("path", USED)
@pytest.mark.parametrize("importer_changes", [True, False])
def test_code_that_is_imported_or_served_is_source(judged, path, importer_changes):
    code = {path: WIPE[path.rpartition(".")[2]]}
    if importer_changes:
        verdict = judged(PACKAGE, code | USED[path])
    else:
        verdict = judged(PACKAGE | USED[path], code)
    assert ("R1", path) in violated(verdict)


UNUSED = {
    "src/vendor/wipe.ts": {"src/main.ts": 'import "./vendor/wipe";\n'},
    "third_party/wipe.py": {"shop/api.py": "import third_party.wipe\n"},
    "dist/wipe.ts": {"bin/cli.ts": 'import "../dist/wipe";\n'},
    "src/migrations/001-wipe.ts": {"src/db.ts": 'import "./migrations/001-wipe";\n'},
    "tests/wipe.ts": {"vitest.setup.ts": 'import "./tests/wipe";\n'},
    "tests/seed.ts": {"scripts/seed.ts": 'import "../tests/seed";\n'},
    "tests/types.ts": {"src/main.ts": 'import type { A } from "../tests/types";\n'},
    "tests/wipe.py": {"shop/plugin.py": "import pytest\nimport tests.wipe\n"},
    "tests/util.py": {"tests/test_a.py": "import tests.util\n", "shop/api.py": "# see tests\n"},
    "examples/kept.py": {
        ".tiergate.yaml": "roles: {example: [examples/]}",
        "a.py": "import examples.kept",
    },
}


@pytest.mark.parametrize("path", UNUSED)
def test_other_code_keeps_its_role(judged, path):
    verdict = judged(PACKAGE | UNUSED[path], {path: WIPE[path.rpartition(".")[2]]})
    assert (verdict.decision, verdict.source_files) == ("PASS", 0)


def test_tests_beside_loaded_code_and_libraries_with_a_notice_keep_their_roles(judged):
    suite = "class CardTest < Base\n  def test_it\n    assert_equal 75, card.size\n  end\nend\n"
    after = {"app/components/card_test.rb": suite, "src/ui/vendor/a.ts": f"// MIT License\n{TS}"}
    assert judged(PACKAGE | {"src/main.ts": 'import "./ui/vendor/a";\n'}, after).source_files == 0


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"examples/a.py": FEE}, {"examples/a.py": None, "shop/a.py": FEE}),
        ({"tests/a.py": FEE}, {"tests/a.py": None, "shop/a.py": FEE}),
        ({"shop/a.txt": FEE}, {"shop/a.txt": None, "shop/a.py": FEE}),
        ({"shop/a.py": HEADER + FEE}, {"shop/a.py": FEE}),
        ({"shop/a_test.py": FEE}, {"shop/api.py": "import shop.a_test\n"}),
    ],
    ids=["example", "test", "text", "header", "first-import"],
)
def test_code_that_becomes_source_is_new(judged, before, after):
    assert judged(PACKAGE | before, after).reason_codes == ("R9",)


@pytest.mark.parametrize(
    "after",
    [
        {"shop/jobs.py": "import shop.a_test\n"},
        {"shop/a_test.py": f"{FEE}\n\nLIMIT = 3\n"},
        {"shop/a_test.py": None, "shop/a.py": FEE, "shop/api.py": "import shop.a\n"},
    ],
    ids=["second-import", "edit", "move"],
)
def test_imported_code_is_new_only_once(judged, after):
    before = PACKAGE | {"shop/a_test.py": FEE, "shop/api.py": "import shop.a_test\n"}
    assert judged(before, after).decision == "PASS"


def test_a_new_file_with_a_header_is_read_for_safety_alone(judged):
    verdict = judged(PACKAGE, {"shop/a.py": HEADER + PY + FEE})
    assert violated(verdict) == {("R1", "shop/a.py"), ("R4", "shop/a.py")}
    assert "only R1 and R4 read it" in dict(verdict.not_judged)["shop/a.py"]


@pytest.mark.parametrize(
    ("before", "after", "codes"),
    [
        (FEE, HEADER + FEE, ("CONFIG",)),
        (PY, HEADER + PY, ("CONFIG",)),
        (FEE, HEADER + PY + FEE, ("R1", "R4")),
        (HEADER + FEE, HEADER + PY + FEE, ()),
        (FEE, f"# Generated by Claude. Do not edit.\n{FEE}", ()),
    ],
)
def test_adding_a_header_to_hand_written_code_needs_review(judged, before, after, codes):
    assert judged(PACKAGE | {"shop/a.py": before}, {"shop/a.py": after}).reason_codes == codes


LARGE = "function isLarge(order) {\n  return order.total > 75;\n}\n"
ELSEWHERE = {
    "Cart.vue": (
        f"<template>\n  <p>{{{{ a > 99 }}}}</p>\n</template>\n<script>\n{LARGE}</script>",
        6,
    ),
    "Typed.vue": (
        '<!-- <script>(</script> -->\n<script setup lang="ts" generic="T extends Set<U>">\n'
        f"const a = <T>b\n{LARGE}</script>\n<style>a {{ b: c }}</style>\n",
        5,
    ),
    "Cart.svelte": (
        '<script context="module">export const a = 1</script>\n'
        f"<script>\n$: b = a\n{LARGE}</script>\n"
        "<svelte:head>\n<script>(</script>\n</svelte:head>\n{@html `<script>${b}</script>`}\n",
        5,
    ),
    "Cart.astro": (f'---\n{LARGE}---\n<script type="application/ld+json">{{"a":1,}}</script>', 3),
    "bin/fees": (f"#!/usr/bin/env python3\n{FEE}", 3),
    "bin/cart": (f"#!/usr/bin/env node\n{LARGE}", 3),
    "Rakefile": ("def large?(order)\n  order.total > 75\nend\n", 2),
}


@pytest.mark.parametrize("path", ELSEWHERE)
def test_source_in_other_files_is_read_at_its_true_lines(judged, path):
    text, line = ELSEWHERE[path]
    verdict = judged(PACKAGE, {path: text})
    assert [(found.code, found.path, found.line) for found in verdict.findings] == [
        ("R9", path, line)
    ]
    assert not verdict.skipped


def test_a_script_in_an_unknown_dialect_is_not_passed(judged):
    verdict = judged(PACKAGE, {"A.vue": '<script lang="coffee">\na = -> 1\n</script>\n'})
    assert verdict.reason_codes == ("UNPARSED",)


@pytest.mark.parametrize(
    ("component", "specifier"),
    [
        ("Cart.vue", "./Cart.vue"),
        ("Cart.vue", "./Cart"),
        ("Cart.vue", "@/lib/Cart.vue"),
        ("Cart.svelte", "$lib/Cart.svelte"),
        ("Cart.astro", "./Cart.astro"),
    ],
)
def test_components_import_and_are_imported(judged, component, specifier):
    script = 'import { total } from "./store";\ntotal();\n'
    text = f"---\n{script}---\n" if "astro" in component else f"<script>\n{script}</script>\n"
    store = "export function total() { return 1; }\n"
    before = PACKAGE | {
        f"src/lib/{component}": text,
        "src/lib/store.ts": store,
    }
    after = {"src/lib/store.ts": f'import Cart from "{specifier}";\nCart.mount();\n{store}'}
    assert ("R8", "src/lib/store.ts") in violated(judged(before, after))


def test_a_components_variables_go_when_it_does(judged):
    cache = (
        "const cache = new Map();\nexport function load(url) {\n"
        "  if (!cache.has(url)) cache.set(url, fetch(url));\n  return cache.get(url);\n}\n"
    )
    verdict = judged(PACKAGE, {"a.ts": cache, "A.svelte": f"<script>\n{cache}</script>\n"})
    assert violated(verdict) == {("R3", "a.ts")}


@pytest.mark.parametrize(
    ("path", "text", "named"),
    [
        (".gitattributes", "shop/** linguist-generated\n", [".gitattributes"]),
        (".gitattributes", "*.json linguist-generated\n*.py text\n", []),
        ("tests/test_a.py", f"{HEADER}def test_a():\n    assert run()\n", ["tests/test_a.py"]),
    ],
)
def test_marking_code_needs_review_even_before_it_is_edited(judged, path, text, named):
    before = PACKAGE | {"tests/test_a.py": "def test_a():\n    assert run()\n"}
    verdict = judged(before, {path: text})
    assert [found.path for found in verdict.findings if found.code == "CONFIG"] == named
    assert verdict.decision == ("REVIEW" if named else "PASS")
