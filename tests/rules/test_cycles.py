"""How R8 reports cycles, and which of them depend on resolving an import rightly."""

import json

import pytest

from tiergate.gate.golden import judge_files


def cycles(before, after):
    sides = (
        {path: text.encode() for path, text in side.items()} for side in (before, before | after)
    )
    return [found for found in judge_files(*sides).findings if found.code == "R8"]


def test_imports_that_close_cycles_among_the_same_modules_are_one_finding():
    before = {"lib/hub.js": "import './a'\nimport './b'\n", "lib/b.js": "import './c'\n"}
    before |= dict.fromkeys(["lib/a.js", "lib/c.js"], "run()\n")
    (found,) = cycles(before, dict.fromkeys(["lib/a.js", "lib/c.js"], "import './hub'\n"))
    assert found.message == "closes an import cycle: a.js imports hub.js, which imports a.js"
    assert [place.path for place in found.related] == ["lib/hub.js", "lib/c.js"]


def test_separate_cycles_are_separate_findings():
    before = {"a.js": "import './b'\n", "c.js": "import './d'\n", "b.js": "f()", "d.js": "g()"}
    found = cycles(before, {"b.js": "import './a'\n", "d.js": "import './c'\n"})
    assert [each.path for each in found] == ["b.js", "d.js"]


def test_an_alias_means_what_the_project_that_includes_the_file_says():
    before = {
        "tsconfig.json": json.dumps({"references": [{"path": "ui.json"}, {"path": "api.json"}]})
    }
    for part in ("ui", "api"):
        options = {"paths": {"@/*": [f"./{part}/*"]}}
        before[f"{part}.json"] = json.dumps(
            {"include": [f"{part}/**/*"], "compilerOptions": options}
        )
        before |= {f"{part}/env.ts": "import '@/db'\n", f"{part}/db.ts": "open()\n"}
    assert [found.path for found in cycles(before, {"api/db.ts": "import '@/env'\n"})] == [
        "api/db.ts"
    ]


@pytest.mark.parametrize(
    ("suffix", "options"), [(".tv", {"moduleSuffixes": [".tv", ""]}), (".native", {})]
)
def test_a_platform_file_stands_in_for_its_module(suffix, options):
    before = {
        "tsconfig.json": json.dumps({"compilerOptions": options}),
        f"src/keys{suffix}.ts": "import './menu'\n",
        "src/menu.ts": "draw()\n",
    }
    assert len(cycles(before, {"src/menu.ts": "import './keys'\n"})) == 1


@pytest.mark.parametrize(
    ("more", "count"),
    [({"requirements.txt": "redis>=5\n"}, 0), ({"shop/__init__.py": ""}, 0), ({}, 1)],
    ids=["declared", "inside a package", "a script's sibling"],
)
def test_a_module_named_after_a_library_is_not_that_library(more, count):
    before = {"shop/stores/redis.py": "from . import pool\n", "shop/stores/pool.py": "size = 1\n"}
    assert len(cycles(before | more, {"shop/stores/pool.py": "import redis\n"})) == count
