"""R3 finds a new file's collections from their fills, and an edited file's from their names."""

import pytest

PYTHON = "import time\n_seen = {}\n"
SCRIPT = "const seenCache = new Map();\n"
FILLS = {
    "directly": ("a.py", PYTHON, "def note(key):\n    _seen[key] = time.time()\n"),
    "by-an-alias": (
        "a.py",
        PYTHON,
        "def note(key):\n    own = _seen\n    also = own or {}\n    also[key] = time.time()\n",
    ),
    "by-an-accessor": (
        "a.py",
        PYTHON,
        "def table():\n    return _seen\ndef note(key):\n    table()[key] = time.time()\n",
    ),
    "in-a-field": (
        "a.js",
        "const state = { times: [] };\n",
        "export function note(key) {\n  const { times } = state;\n"
        "  times.push([key, Date.now()]);\n}\n",
    ),
    "by-a-method": (
        "a.js",
        SCRIPT,
        "export function note(key) {\n  seenCache.set(key, Date.now());\n}\n",
    ),
    "by-a-function": (
        "a.php",
        "<?php\n",
        "class Log {\n  private static $times = [];\n  static function note($key) {\n"
        "    array_push(self::$times, [$key, time()]);\n  }\n}\n",
    ),
}


@pytest.mark.parametrize("is_new", [True, False], ids=["new", "edited"])
@pytest.mark.parametrize(("name", "start", "fill"), FILLS.values(), ids=FILLS)
def test_a_growing_collection_is_found_however_it_is_filled(judged, name, start, fill, is_new):
    path = f"shop/{name}"
    verdict = judged({"README.md": "A shop.\n"} if is_new else {path: start}, {path: start + fill})
    assert [found.path for found in verdict.findings if found.code == "R3"] == [path]
