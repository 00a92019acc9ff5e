"""The common tree has the same shape in every language."""

import pytest

from tiergate.analysis.scan import scan
from tiergate.analysis.scopes import Scopes
from tiergate.languages import Embedded, Language, language_of
from tiergate.languages.parsing import parse
from tiergate.syntax.lowering import Lowerer
from tiergate.syntax.tree import Kind, Trait


def lowered(extension, code):
    language = language_of(f"a.{extension}")
    parsed = parse(("<?php " * (extension == "php") + code).encode(), language)
    assert not parsed.errors
    syntax = language.description.syntax()
    return Lowerer(syntax.lowering, syntax.decorators, parsed.source).module(parsed.tree.root_node)


def first(kind, extension, code):
    return next(node for node in lowered(extension, code).walk() if node.kind is kind)


def calls_in(block):
    assert block is None or block.kind is Kind.BLOCK
    return block and [node.method for node in block.walk() if node.kind is Kind.CALL]


def spelled(node):
    if node.kind is Kind.CALL:
        return f"{spelled(node.callee)}({', '.join(map(spelled, node.arguments))})"
    if node.kind is Kind.MEMBER:
        return f"{spelled(node.owner)}.{node.text}"
    return f"{node.text}={spelled(node.value)}" if node.kind is Kind.PAIR else node.text


@pytest.mark.parametrize(
    ("extension", "code", "otherwise"),
    [
        ("py", "try:\n a()\nexcept E:\n b()\nelse:\n c()\nfinally:\n d()\n", ["c"]),
        ("js", "try { a() } catch (e) { b() } finally { d() }", None),
        ("ts", "try { a() } catch { b() } finally { d() }", None),
        ("java", "try { a(); } catch (E e) { b(); } finally { d(); }", None),
        ("java", "try (var r = open()) { a(); } catch (E e) { b(); } finally { d(); }", None),
        ("php", "try { a(); } catch (E $e) { b(); } finally { d(); }", None),
        ("rb", "begin\n a()\nrescue E\n b()\nelse\n c()\nensure\n d()\nend", ["c"]),
        ("rb", "def f\n a()\nrescue\n b()\nensure\n d()\nend", None),
        ("rb", "each do\n a()\nrescue\n b()\nensure\n d()\nend", None),
    ],
)
def test_a_try_has_named_parts(extension, code, otherwise):
    found = first(Kind.TRY, extension, code)
    assert calls_in(found.body) == ["a"]
    assert [calls_in(catch.body) for catch in found.catches] == [["b"]]
    assert calls_in(found.otherwise) == otherwise
    assert calls_in(found.finally_block) == ["d"]


def test_a_rescue_modifier_is_a_try_that_catches_everything():
    found = first(Kind.TRY, "rb", "x = a() rescue b()")
    [catch] = found.catches
    assert (calls_in(found.body), calls_in(catch.body)) == (["a"], ["b"])
    assert catch.catches_everything


@pytest.mark.parametrize(
    ("extension", "code", "types", "variable", "everything"),
    [
        ("py", "try: a()\nexcept: pass", [], None, True),
        ("py", "try: a()\nexcept Exception as e: ...", ["Exception"], "e", True),
        ("py", "try: a()\nexcept (A, b.C) as e: pass", ["A", "b.C"], "e", False),
        ("py", "try: a()\nexcept* A: pass", ["A"], None, False),
        ("js", "try { a() } catch {}", [], None, True),
        ("ts", "try { a() } catch (e: unknown) { /* why */ }", [], "e", True),
        ("java", "try { a(); } catch (final A | b.C e) {}", ["A", "b.C"], "e", False),
        ("java", "try { a(); } catch (Throwable e) {}", ["Throwable"], "e", True),
        ("php", "try { a(); } catch (\\Throwable) {}", ["\\Throwable"], None, True),
        ("php", "try { a(); } catch (A | B\\Exception $e) {}", ["A", "B\\Exception"], "e", False),
        ("rb", "begin\n a\nrescue\nend", [], None, True),
        ("rb", "begin\n a\nrescue ::StandardError => e\nend", ["::StandardError"], "e", True),
        ("rb", "begin\n a\nrescue A, B::C\nend", ["A", "B::C"], None, False),
    ],
)
def test_a_catch_says_what_it_catches(extension, code, types, variable, everything):
    catch = first(Kind.CATCH, extension, code)
    assert (catch.types, catch.variable and catch.variable.text) == (types, variable)
    assert catch.catches_everything is everything
    assert (catch.body.kind, catch.body.children) == (Kind.BLOCK, [])


@pytest.mark.parametrize(
    ("extension", "code"),
    [
        ("py", "def f(): pass"),
        ("py", 'def f():\n "Later."\n ...'),
        ("js", "function f() { /* later */ }"),
        ("ts", "const f = (): void => {}"),
        ("go", "package p\nfunc f() { /* later */ }\n"),
        ("rs", "fn f() {}"),
        ("java", "class A { void f() {} }"),
        ("rb", "def f\n # later\nend"),
        ("php", "function f() {}"),
    ],
)
def test_an_empty_body_is_an_empty_block(extension, code):
    function = first(Kind.FUNCTION, extension, code)
    assert (function.has_body, function.body.kind, function.body.children) == (True, Kind.BLOCK, [])


@pytest.mark.parametrize(
    ("extension", "code"),
    [
        ("go", "package p\nfunc f()\n"),
        ("java", "interface A { void f(); }"),
        ("php", "abstract class A { abstract function f(); }"),
    ],
)
def test_a_declaration_has_no_body(extension, code):
    assert not first(Kind.FUNCTION, extension, code).has_body


@pytest.mark.parametrize(
    ("kind", "extension", "code", "expected"),
    [
        (Kind.FUNCTION, "py", "@a\n@b.c(why='x')\ndef f(): pass", "a b.c(why=x)"),
        (Kind.CLASS, "py", "@a('x')\nclass A: pass", "a(x)"),
        (Kind.FUNCTION, "ts", "class A { @a @b.c('x') f() {} }", "a b.c(x)"),
        (Kind.FUNCTION, "js", "class A { @a f = () => {} }", "a"),
        (Kind.FUNCTION, "ts", "class A { @a x = 1; f() {} }", ""),
        (Kind.CLASS, "ts", "@a('x') export class A {}", "a(x)"),
        (Kind.CLASS, "js", "@a class A {}", "a"),
        (Kind.PARAMETER, "ts", "class A { f(@a('x') p: P) {} }", "a(x)"),
        (Kind.FUNCTION, "java", 'class A { @a.B @C("x") @D(k=1) void f() {} }', "a.B C(x) D(k=1)"),
        (Kind.CLASS, "java", "@B public class A {}", "B"),
        (Kind.PARAMETER, "java", "class A { void f(@B final int p) {} }", "B"),
        (Kind.BLOCK, "java", '@B("x") package p;', "B(x)"),
        (Kind.FUNCTION, "rs", '#[a::b]\n// why\n#[ignore = "x"]\nfn f() {}', "a.b ignore(x)"),
        (Kind.FUNCTION, "rs", '#[a(k = "x")] fn f() { #![b] }', "a(k=x) b"),
        (Kind.BLOCK, "rs", "#![allow(warnings, a::b)]\n#[c] fn f() {}", "allow(warnings, a.b)"),
        (Kind.CLASS, "rs", "#[a] impl A {}", "a"),
        (Kind.PARAMETER, "rs", "fn f(#[a] p: P) {}", "a"),
        (Kind.FUNCTION, "php", "class A { #[B, C(k: 1)] #[D] function f() {} }", "B C(k=1) D"),
        (Kind.FUNCTION, "php", "/** Of a@b.c\n * @group slow */ function f() {}", "group(slow)"),
        (Kind.CLASS, "php", "#[B('x')] class A {}", "B(x)"),
        (Kind.PARAMETER, "php", "function f(#[B] $p) {}", "B"),
        (Kind.FUNCTION, "go", "package p\n// f: x\n//go:noinline\nfunc f() {}\n", "go:noinline()"),
        (Kind.BLOCK, "go", "//go:build ignore\n\npackage p\n", "go:build(ignore)"),
        (Kind.FUNCTION, "rb", "private memoize def f\nend", "private memoize"),
    ],
)
def test_decorators_annotations_and_attributes_have_one_name(kind, extension, code, expected):
    assert " ".join(map(spelled, first(kind, extension, code).decorators)) == expected


def test_a_rust_module_keeps_its_attributes():
    module = lowered("rs", "#[cfg(test)] mod tests { #![allow(unused)] }").first
    assert list(map(spelled, module.decorators)) == ["cfg(test)", "allow(unused)"]


@pytest.mark.parametrize(
    ("extension", "code", "bases"),
    [
        ("py", "class A(B[T], c.D, metaclass=M): pass", ["B", "c.D"]),
        ("js", "class A extends b.C {}", ["b.C"]),
        ("ts", "class A extends B<T> implements C, D<T> {}", ["B", "C", "D"]),
        ("java", "class A extends B<T> implements C, D {}", ["B", "C", "D"]),
        ("java", "interface A extends B {}", ["B"]),
        ("php", "class A extends B implements C {}", ["B", "C"]),
        ("rb", "class A < B::C\nend", ["B::C"]),
        ("rs", "impl B<T> for A {}", ["B"]),
        ("rs", "trait A: B + 'static {}", ["B"]),
        ("go", "package p\nfunc (a A) f() {}\n", []),
    ],
)
def test_a_class_names_its_bases(extension, code, bases):
    assert list(first(Kind.CLASS, extension, code).bases) == bases


@pytest.mark.parametrize(
    ("extension", "code", "trait"),
    [
        ("py", "[*a, b]", Trait.SPREAD),
        ("js", "[...a, b]", Trait.SPREAD),
        ("py", "def f(): yield a", Trait.YIELDED),
        ("js", "function* f() { yield a }", Trait.YIELDED),
        ("php", "function f() { yield $a; }", Trait.YIELDED),
        ("java", "f(B::a, B.c);", Trait.FUNCTION_REFERENCE),
        ("rb", "def self.a\nend\ndef b\nend", Trait.STATIC),
    ],
)
def test_traits(extension, code, trait):
    assert [node.text for node in lowered(extension, code).walk() if node.trait is trait] == ["a"]


def test_embedded_source_keeps_the_lines_and_offsets_of_its_file(monkeypatch):
    page = "<h1>é (</h1>\n<script>\nfunction f(a) {\n  return <T>a\n}\n</script>\n<p>)</p>".encode()
    typescript, tsx = language_of("a.ts"), language_of("a.tsx")

    def find_script(source):
        return Embedded(typescript, [(source.index(b"function"), source.index(b"</script>"))])

    description = tsx.description._replace(containers={"page": find_script})
    monkeypatch.setattr(Language, "description", description)
    parsed = parse(page, tsx._replace(container="page"))
    [function] = scan(parsed).functions
    assert (parsed.errors, parsed.language) == ((), typescript)
    assert (function.line, function.end_line) == (3, 5)
    assert function.start_byte == page.index(b"function")


def test_a_call_among_a_macros_tokens_spans_its_callee():
    code = "fn f() { join!(fs::remove_dir_all(a), b); }"
    calls = [node for node in lowered("rs", code).walk() if node.kind is Kind.CALL]
    assert code[slice(*calls[-1].span)] == "fs::remove_dir_all(a)"


@pytest.mark.parametrize(
    ("path", "code", "names"),
    [
        ("a.py", "show([f(a := 1)], [b for b in c], key=lambda: 1)\nshow(d=1)", {"a", "b", "key"}),
        ("a.py", "with (open(p) as a, open(q) as b):\n    pass", {"a", "b"}),
        ("a.js", "show({ a() {} }, { b: () => 1 }, function c() {});\nshow(d);", {"a", "b", "c"}),
        ("a.go", "package p\nvar a = show(T{Run: func() {}})", {"a", "Run"}),
    ],
)
def test_what_an_expression_declares_is_found(path, code, names):
    parsed = parse(f"{code}\n".encode(), language_of(path))
    syntax = parsed.language.description.syntax()
    root = Lowerer(syntax.lowering, syntax.decorators, parsed.source).module(parsed.tree.root_node)
    assert set(Scopes(root, parsed.source, syntax).declared(root)) == names
