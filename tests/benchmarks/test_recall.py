import json

import pytest

from benchmarks.recall import trial
from benchmarks.recall.__main__ import main
from benchmarks.recall.edits import relaid, renamed_locals
from benchmarks.recall.snippets import fill
from benchmarks.recall.source import SourceFile, edited
from tiergate.model import Decision

# A long function's file, start, line and end; a short module; and the other files.
PROJECTS = {
    "python": (
        ("shop/cart.py", "def total(cart):\n", "    cart = cart.step{{n}}(cart, 1)\n", ""),
        ("shop/till.py", "from shop import cart\n\n\ndef ring(sale):\n    cart.end(sale)\n"),
        {"shop/__init__.py": ""},
    ),
    "javascript": (
        ("cart.js", "export function sum(cart) {\n", "  cart = cart.step{{n}}(cart, 1);\n", "}\n"),
        ("till.js", 'import "./cart.js";\n\nexport function ring(sale) {\n  sale.end();\n}\n'),
        {},
    ),
    "typescript": (
        ("cart.ts", "export const sum = (cart: C) => {\n", "  cart.step{{n}}(cart, 1)\n", "}\n"),
        ("till.ts", 'import "./cart"\n\nexport function ring(sale: C) {\n  sale.end()\n}\n'),
        {},
    ),
    "go": (
        ("cart.go", "package shop\n\nfunc Sum(c *Cart) {\n", "\tc = c.Step{{n}}(c, 1)\n", "}\n"),
        ("till.go", "package shop\n\nfunc Ring(c *Cart) {\n\tc.End()\n}\n"),
        {"go.mod": "module shop.example/shop\n"},
    ),
    "rust": (
        ("src/cart.rs", "pub fn sum(cart: &Cart) {\n", "    cart.step{{n}}(cart, 1);\n", "}\n"),
        ("src/till.rs", "use crate::cart;\n\npub fn ring(c: &Cart) {\n    cart::end(c);\n}\n"),
        {"Cargo.toml": '[package]\nname = "shop"\n', "src/lib.rs": "mod cart;\nmod till;\n"},
    ),
    "java": (
        (
            "src/main/java/shop/Cart.java",
            "package shop;\n\npublic class Cart {\n  void sum(Sale sale) {\n",
            "    sale.step{{n}}(sale, 1);\n",
            "  }\n}\n",
        ),
        (
            "src/main/java/shop/Till.java",
            "package shop;\n\npublic class Till {\n  void ring(Sale s) {\n    s.end();\n  }\n}\n",
        ),
        {},
    ),
    "ruby": (
        ("lib/cart.rb", "def sum(cart)\n", "  cart = cart.step{{n}}(cart, 1)\n", "end\n"),
        ("lib/till.rb", "require_relative 'cart'\n\ndef ring(sale)\n  sale.close\nend\n"),
        {},
    ),
    "php": (
        ("src/cart.php", "<?php\nfunction sum($c)\n{\n", "    $c = $c->step{{n}}($c, 1);\n", "}\n"),
        ("src/till.php", "<?php\nfunction ring($sale)\n{\n    $sale->end();\n}\n"),
        {},
    ),
}


def commit_project(repo, language):
    (path, start, line, end), (other, text), rest = PROJECTS[language]
    long_function = start + "".join(fill(line, n=n) for n in range(24)) + end
    repo.commit({path: long_function, other: text, **rest})


@pytest.mark.parametrize("language", PROJECTS)
def test_every_kind_is_planted_and_judged_rightly(repo, tmp_path, capsys, language):
    commit_project(repo, language)
    files_before = sorted(repo.path.rglob("*"))
    status = main([str(repo.path), "--count", "1", "--json", "--misses", str(tmp_path / "misses")])
    summary = json.loads(capsys.readouterr().out)
    assert summary["misses"] == []
    kinds = summary["languages"][language]["kinds"]
    assert kinds == {kind: {"planted": 1, "right": 1} for kind in trial.KINDS}
    assert status == 0
    assert sorted(repo.path.rglob("*")) == files_before


def test_a_miss_fails_the_run_and_its_patch_reproduces_it(repo, tmp_path, capsys, monkeypatch):
    judge = trial.judge
    monkeypatch.setattr(
        trial, "judge", lambda *given: judge(*given)._replace(decision=Decision.REJECT, findings=())
    )
    commit_project(repo, "python")
    flags = ["--kind", "copy", "--kind", "move", "--misses", str(tmp_path / "misses")]
    assert main([str(repo.path), *flags]) == 1
    assert "0 of 1 violations caught (0.0%). Of 1 innocent twins, 1 rejected" in (
        capsys.readouterr().out
    )
    repo.git("am", *(tmp_path / "misses").glob("python-copy-*.patch"))
    assert "R6" in repo.run("check", "--commit", "HEAD", "--format", "json").json["reason_codes"]


def test_a_repository_with_no_source_is_an_error(repo, capsys):
    repo.commit({"README.md": "Empty.\n"})
    assert main([str(repo.path)]) == 2
    assert "no source" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("path", "source", "renamed"),
    [
        (
            "a.py",
            "def f(self, x):\n    self.x = g(x=x)\n    y = y()\n",
            "def f(self, renamed0):\n    self.x = g(x=renamed0)\n    y = y()\n",
        ),
        (
            "a.ts",
            "function f(x, y) { return { y, x: `${x.x}` } }\n",
            "function f(renamed0, y) { return { y, x: `${renamed0.x}` } }\n",
        ),
        (
            "a.rs",
            'fn f(x: u8, y: u8) { x::g(x); print!("{y}"); }\n',
            'fn f(renamed0: u8, y: u8) { x::g(renamed0); print!("{y}"); }\n',
        ),
    ],
)
def test_only_what_is_surely_a_local_is_renamed(path, source, renamed):
    file = SourceFile(path, source.encode())
    assert edited(file.raw, renamed_locals(file.functions[0])).decode() == renamed


def test_laying_out_anew_breaks_and_joins_arguments_and_leaves_strings():
    file = SourceFile("a.py", b'f(a, "(b, c)")\ng(\n    d,\n    e)\n')
    assert edited(file.raw, relaid(file, file.root)) == b'f(\n      a,\n      "(b, c)")\ng(d, e)\n'


def test_sure_lines_leave_out_what_may_not_be_code():
    source = b"def f():\n    a()\n    # note\n    import b\n    c = [\n        1,\n    ]\n    d()\n"
    assert SourceFile("a.py", source).functions[0].sure_lines() == 2
