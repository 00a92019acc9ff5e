import pytest

from tiergate.analysis.outline import Outline
from tiergate.analysis.scan import scan
from tiergate.languages import language_of
from tiergate.languages.parsing import parse


def outline_of(path, text):
    return scan(parse(text.encode(), language_of(path)))


def test_comments_and_docstrings_are_no_code_but_a_lone_bracket_is():
    text = '"""Doc."""\n# note\ndef f(\n    a,\n):\n    """Doc\n    more."""\n\n    return a\n'
    assert list(outline_of("a.py", text).code_lines) == [3, 4, 5, 9]


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        ("a.py", "class A:\n    def f(self, a): return a", "A.f"),
        ("a.ts", "class A { f = (a, b) => a }", "A.f"),
        ("a.js", "exports.f = function (a, b) { return a }", "f"),
        ("a.go", "package a\nfunc (s *A) f(a int, b int) int { return a }", "A.f"),
        ("a.rs", "impl A { fn f(&self, a: u8) -> u8 { a } }", "A.f"),
        ("A.java", "class A { int f(int a, int b) { return a; } }", "A.f"),
        ("a.rb", "class A\n  def f(a, b)\n    a.each { |x| x }\n  end\nend", "A.f"),
        ("a.php", "<?php class A { function f($a, $b) { return $a; } }", "A.f"),
    ],
)
def test_a_function_is_named_with_what_holds_it(path, text, name):
    assert [(f.name, f.parameters) for f in outline_of(path, text).functions] == [(name, 2)]


def test_nesting_weighs_on_cognitive_complexity_alone():
    text = "function f(a) { if (a) { for (;;) { if (a && a.b) {} } } else if (a.c) {} }"
    (function,) = outline_of("a.ts", text).functions
    assert function.cyclomatic == 6
    assert function.cognitive == 1 + 2 + 3 + 1 + 1


def test_layout_quotes_types_and_locals_do_not_show_in_shapes():
    one = outline_of("a.ts", "function f(a: number): X { return g(a, 'x', { k: a }); }")
    other = outline_of("a.js", 'function f(b) {\n return g(\n b,\n "x",\n {k: b,},\n)\n}')
    assert one.shapes == other.shapes
    assert one.tokens != other.tokens


def test_rust_test_modules_are_set_apart():
    outline = outline_of("a.rs", "fn a() {}\n#[cfg(test)]\nmod t {\n    fn b() {}\n}\n")
    assert [function.name for function in outline.functions] == ["a"]
    assert list(outline.test_lines) == [3, 4, 5]


def test_the_function_at_a_line_is_the_innermost_with_a_name():
    text = "function a() {\n const b = () => {\n  run(() => {\n  })\n }\n}\nrun()\n"
    outline = outline_of("a.ts", text)
    found = [outline.function_at(line) for line in (1, 4, 6, 7)]
    assert [function and function.name for function in found] == ["a", "a.b", "a", None]


def test_an_outline_survives_the_cache():
    outline = outline_of("a.py", "import os\n\ndef f(a):  # why\n    return a or 'é'\n")
    assert Outline.unpack(outline.pack()) == outline


@pytest.mark.parametrize(
    ("path", "text", "count"),
    [
        ("a.py", "a(); b(); c()", 3),
        ("a.js", "a(); if (b) { c() } if (d) { e() }", 3),
        ("a.go", "package a\nfunc f() { a(); b() }", 3),
        ("a.rs", "fn f() { a(); b(); c() }", 3),
        ("A.java", "class A { void f() { a(); b(); } }", 2),
        ("a.rb", "def f; a; b; end", 2),
        ("a.php", "<?php\n$a = 1; $b = 2;", 3),
        ("a.py", "if a: return 'b; c'  # d; e", 1),
        ("a.ts", "for (let i = 0; i < n; i++) { f(i as { a: 1; b: 2 }); }", 1),
        ("a.js", "a()\n;[b] = c", 2),
        ("a.js", "switch (a) {\ncase 1: b(); break;\n}", 3),
        ("a.go", "package a\nfunc f() { if a := b(); a { c() } }", 2),
        ("a.rs", "fn f() -> [u8; N] { [0; N] }", 1),
        ("a.rb", "class Late < Error; end", 1),
    ],
)
def test_crammed_statements_count_one_each_and_idioms_do_not(path, text, count):
    assert len(outline_of(path, text + "\n").code_lines) == count


def test_a_comment_in_markup_adds_no_token():
    plain, commented = (
        outline_of("a.jsx", f"<p>{inner}{{x}}</p>") for inner in ("", "{/* why */}")
    )
    assert commented.tokens == plain.tokens
    assert commented.comments


def test_a_comment_in_markup_is_no_code_line():
    outline = outline_of("a.jsx", "<p>\n{/* why\nso */}\n{/* and */}{x}\n</p>\n")
    assert list(outline.code_lines) == [1, 4, 5]


def test_the_inner_lines_of_a_long_annotation_are_declarations():
    outline = outline_of("a.ts", "function f(): {\n  a: A\n  b: B\n} {\n  return g()\n}\n")
    assert list(outline.declaration_lines) == [2, 3]
