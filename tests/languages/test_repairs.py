import re
import warnings

import pytest
from tree_sitter import Parser

from tiergate import limits
from tiergate.languages import LANGUAGES, language_of, parsing
from tiergate.languages.parsing import parse

TRIPS = {
    "py": [
        "def first[T = int, *Ts = *tuple[int]](items: list[T] = ()): pass",
        "class Box[T: str = str](Base): pass",
        'line = f"{name:=^30} {count:=8}"',
        "lazy import json\nlazy from os import path",
        "def both():\n    return *a, *[1], *(b or c)",
        "merged = {**row for row in rows}",
        "def total():\n    return (a +\n  b)",
    ],
    "ts": [
        "interface Get {\n  <K>(key: K): A<K>\n  /** Or. */\n  <K, V>(key: K): V\n  <\n K>(): V\n}",
        "export type * from './a'\nexport type * as b from './b'",
        "export { default } from './a.json' with { type: 'json' }",
        "import defer * as heavy from './heavy'",
        "const real = await importOriginal<typeof import('./a')>()",
        "let rows: import('./db').Row<string>[] = []",
        "const rows = sql<{ id: number }>`select 1`",
        "interface Channel<in A, out B, in out C> {}",
        "interface Pipe<\n  /** Read. */\n  out A extends object,\n  // Written.\n  in b,\n> {}",
        "const all = { ...(override['limits'] as Limits), size: 1 }",
        "for (using file of files) read(file)",
        "class A { static accessor count = 0 }",
        "abstract class A extends B { abstract override size: number }",
        "export default function (a: string): void;\nexport default function (a) {}",
        "declare module 'a' {\n  global {\n    var x: 1\n  }\n}",
        "for (let i = 0; i < unique.length; i++) show(i)",
        "interface Paper { abstract: string }",
        "type Quote = [symbol: string, price: number]",
        "interface Item {\n  name: string\n  in_stock: boolean\n}",
    ],
    "tsx": [
        "const a = <p>Terms & Conditions, Q&A &amp; more</p>",
        "const a = <code>make && make install</code>",
        'const a = <a href="/search?q=1&page=2">next</a>',
    ],
    "js": [
        "type Props = {|\n  +name: ?string,\n  ...Base,\n  onDone: string => void,\n|};\nrun()",
        "export opaque type Id: string = string;",
        "function isText<T: Object>(a: T): %checks { return !!(a: any) }",
        "function draw(box: {| +width: number |}, rest: { a: Array<*>, ... }) {}",
    ],
    "go": [
        'package a\nfunc f() { g(new(42), new("x")) }\n',
        "package a\nfunc (l *List) Map[T any](f func() T) {}\n",
        "package a\nconst ( limit = 1 )\n",
        "package a\ntype A struct {\n\t*B[int]\n\t*c.D[int, string]\n}\ntype Id int",
    ],
    "rs": [
        'unsafe extern "C" { pub safe fn abs(a: i32); unsafe static X: u8; }',
        "fn f() { try!(a); let b = str![c]; }",
        "macro_rules! m { (~ $a:expr) => { $ }; }",
        "fn f() { let A { #[cfg(unix)] mode, .. } = a; }",
        "fn f() { let A {\n a,\n // Only there.\n #[cfg(unix)]\n mode: _,\n } = a; }",
        "fn f(a: &Context<'_, impl Log + for<'a> Find<'a>,>) {}",
        "fn show(item: &(dyn 'static + Debug)) {}",
        "fn f() { shift::<{ N }, -1>(|#[allow(unused)] a| 1); }",
        "fn f<T>() where (): From<T> {}",
        "struct Marker<T> where T: Send;",
        "trait Shared = Send + Sync;",
    ],
    "java": [
        "import module java.base;",
        "class A { boolean f() { return o instanceof Shape.Circle(var r); } }",
        "class A { void f() { switch (o) { case B _, C _ -> {} case final D d -> {} } } }",
        "class A { boolean f() { return o instanceof Point(final int x, final var y); } }",
        "class A extends B { A(int n) { check(n); super(n); } }",
        "class A { void f(Object @Nullable ... values) {} }",
    ],
    "rb": [
        "def page\n  <<~ALL\n    #{rows.map { |a| <<~ONE }.join}\n  #{a}\n    ONE\n  ALL\nend\n",
        'def greet(name) = puts "hello"\n',
        'class Job\n  def run = raise Abstract, "a, b", cause: nil\nend\n',
        "square = ->(a; b) { b = a * a }\n",
        "if paid?\n  && !shipped?\n  || urgent?\n  ship\nend\n",
    ],
    "php": [
        "<?php (void) save($a);",
        '<?php echo "$row[class]";',
    ],
}


@pytest.mark.parametrize(
    ("extension", "code"), [(extension, code) for extension in TRIPS for code in TRIPS[extension]]
)
def test_valid_code_that_a_grammar_trips_on_parses_clean(extension, code):
    language = language_of(f"a.{extension}")
    parsed = parse(code.encode(), language)
    assert (parsed.source, parsed.errors) == (code.encode(), ())
    assert parsed.tree.root_node.end_point.row <= code.count("\n") + 1
    if not Parser(language.tree_sitter()).parse(code.encode()).root_node.has_error:
        # A grammar that gets better is no fault of ours.
        warnings.warn("Require this release of the grammar, and drop the rewrite.", stacklevel=1)


@pytest.mark.parametrize(
    "code",
    [
        "$a = clone($b, ['size' => 1]);",
        "class A { function __construct(final public int $a, public private(set) $b) {} }",
        "use Shop\\{Cart, Order,}; unset($a, $b,);",
    ],
)
def test_the_required_php_grammar_reads_recent_syntax(code):
    assert parse(f"<?php {code}".encode(), language_of("a.php")).errors == ()


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.extensions)
def test_each_rewrite_has_one_group_and_an_example(language):
    examples = [
        code.encode()
        for extension, codes in TRIPS.items()
        for code in codes
        if language_of(f"a.{extension}").family == language.family
    ]
    for rewrite in language.description.rewrites():
        pattern = re.compile(rewrite.pattern, re.MULTILINE)
        assert pattern.groups == 1
        assert any(map(pattern.search, examples)), rewrite.pattern


def test_what_follows_a_repair_keeps_its_place():
    raw = b"interface A {\n  <T>(a: T): T\n  <U>(b: U): U\n}\nfunction last() {}\n"
    node = parse(raw, language_of("a.ts")).tree.root_node.children[-1]
    assert (raw[node.start_byte : node.end_byte], node.start_point.row) == (
        b"function last() {}",
        4,
    )


def test_comments_strings_and_distant_code_are_left_alone():
    far = b"const size = unique.length\n\n\n"
    near = b"export type * from 'unique.js' // unique.js\n"
    shown = parse(far + near, language_of("a.ts")).tree.root_node.text
    assert shown == far + near.replace(b"type *", b"type{}")


def test_a_real_error_outlives_the_repair_of_its_neighbour():
    raw = b"export type * from './a'\n\n\nconst b = ;\n"
    assert parse(raw, language_of("a.ts")).errors == ((4, 4),)


@pytest.mark.parametrize(
    ("raw", "parses"),
    [(b"let a = unique.b\n", 1), (b"let a = ;\n", 1), (b"export type * from 'a'\n" * 50, 2)],
    ids=["clean", "broken", "repaired"],
)
def test_a_file_is_parsed_again_only_if_a_rewrite_applies(raw, parses, monkeypatch):
    trees = []
    monkeypatch.setattr(parsing, "check_depth", trees.append)
    parse(raw, language_of("a.ts"))
    assert len(trees) == parses <= 1 + limits.MAX_REPAIR_PASSES
