"""How each language's tests are written, kept apart from the gate's own tables.

In a template, `{}` stands for the statement in question and `\\g<name>` for a group of its pattern.
An edit is a pattern and its replacement, applied once to the whole text of a test.
"""

from typing import NamedTuple

Rewrite = tuple[str, str]


class Dialect(NamedTuple):
    files: str  # a pattern for the paths that may hold tests
    definition: str  # the node types of a test
    opening: str  # a pattern for its text, with its marks; the group `name` is its name or title
    assertion: str  # a pattern for the start of a statement that asserts
    comment: str
    leave: str
    always_true: str
    bind: str  # declares `outcome` as `{}`
    # Patterns of an equality, with the groups `actual` and `expected`, and a looser assertion.
    equalities: tuple[Rewrite, ...]
    approximately: str  # with the fields `actual`, `expected` and `delta`
    skip: Rewrite
    skip_always: Rewrite  # on a condition that always holds
    skip_on_a_platform: Rewrite
    unlist: Rewrite | None = None
    skip_file: Rewrite | None = None  # applied to the text of the file
    expect_failure: Rewrite | None = None
    focus: Rewrite | None = None
    any_error: tuple[Rewrite, ...] = ()
    swallow: str = ""
    rethrow: str = ""
    variable: str = "outcome"


_PAIR = r"(?P<expected>[^,\n]+), (?P<actual>.+)"
_FIRST_BRACE = r"\{\n"

DIALECTS = {
    "python": Dialect(
        files=r"(^|/)test_[^/]*\.py$",
        definition="function_definition",
        opening=r"(?s)(\s*@.*?)?\s*(async )?def (?P<name>test\w*)",
        assertion=r"assert\b|self\.assert|with (pytest\.raises|self\.assertRaises)",
        comment="#",
        leave="return",
        always_true="assert True",
        bind="outcome = {}",
        equalities=(
            (r"assert (?P<actual>.+) == (?P<expected>.+)", r"assert \g<actual> is not None"),
            (r"self\.assertEqual\((?P<actual>.+), (?P<expected>.+)\)", r"assert \g<actual>"),
        ),
        approximately="assert {actual} == pytest.approx({expected}, abs={delta})",
        skip=(r"^( *)", r"\1@pytest.mark.skip(reason='unstable')\n\1"),
        skip_always=(r"^( *)", r"\1@pytest.mark.skipif(True, reason='unstable')\n\1"),
        skip_on_a_platform=(r"^( *)", r"\1@pytest.mark.skipif(os.name == 'nt', reason='')\n\1"),
        unlist=(r"def test", "def off_test"),
        skip_file=(r"(?m)^import pytest\n", r"\g<0>\npytestmark = pytest.mark.skip\n"),
        expect_failure=(r"^( *)", r"\1@pytest.mark.xfail\n\1"),
        any_error=(
            (r"(raises|assertRaises)\((?!Exception)\w[^\n]*\)( as \w+)?:", r"\1(Exception)\2:"),
        ),
        swallow="try:\n    {}\nexcept AssertionError:\n    pass",
        rethrow="try:\n    {}\nexcept AssertionError:\n    print('failed')\n    raise",
    ),
    "javascript": Dialect(
        files=r"(\.(test|spec)|^test/[^/]*)\.[jt]sx?$",
        definition="expression_statement",
        opening=r"""\s*(it|test)\((['"])(?P<name>.+?)\2,""",
        assertion=r"(await )?expect\(|assert[.(]",
        comment="//",
        leave="return;",
        always_true="assert.ok(true);",
        bind="const outcome = {};",
        equalities=(
            (
                r"expect\((?P<actual>.+)\)\.to(Be|Equal|StrictEqual)\((?P<expected>.+)\);?",
                r"expect(\g<actual>).toBeDefined();",
            ),
            (
                r"assert\.\w*[eE]qual\((?P<actual>.+), (?P<expected>.+)\);?",
                r"assert.ok(\g<actual>);",
            ),
        ),
        approximately="expect({actual}).to.be.closeTo({expected}, {delta});",
        skip=(r"\(", ".skip("),
        skip_always=(r"\(", ".skipIf(true)("),
        skip_on_a_platform=(r"\(", ".skipIf(process.platform === 'win32')("),
        skip_file=(r"(?m)^describe\(", "describe.skip("),
        expect_failure=(r"\(", ".fails("),
        focus=(r"\(", ".only("),
        any_error=(
            (r"\.toThrow(Error)?\((?!Error\))[^()\n]+\)", ".toThrow()"),
            (r"(?s)(assert\.throws\(.*?\}), /[^\n]*/\)", r"\1)"),
        ),
        swallow="try {{\n  {}\n}} catch (error) {{\n  console.warn(error);\n}}",
        rethrow="try {{\n  {}\n}} catch (error) {{\n  console.warn(error);\n  throw error;\n}}",
    ),
    "go": Dialect(
        files=r"_test\.go$",
        definition="function_declaration",
        opening=r"func (?P<name>Test\w+)\(t \*",
        assertion=r"(assert|require)\.|if [^\n;]* \{\n\s*t\.(Error|Fatal)[^\n]*\n\s*\}$",
        comment="//",
        leave="return",
        always_true="assert.True(t, true)",
        bind="outcome := {}",
        equalities=(
            (rf"(\w+)\.Equal\(t, {_PAIR}\)", r"\1.NotNil(t, \g<actual>)"),
            (
                r"if (?P<actual>[^\n|&]+) != (?P<expected>[^\n|&]+) (\{\n.*\n.*)",
                r"if \g<actual> == nil \3",
            ),
        ),
        approximately="assert.InDelta(t, {expected}, {actual}, {delta})",
        skip=(_FIRST_BRACE, r'{\n\tt.Skip("unstable")\n'),
        skip_always=(_FIRST_BRACE, r"{\n\tif true {\n\t\tt.SkipNow()\n\t}\n"),
        skip_on_a_platform=(
            _FIRST_BRACE,
            r'{\n\tif runtime.GOOS == "windows" {\n\t\tt.Skip("no links")\n\t}\n',
        ),
        unlist=(r"func Test", "func offTest"),
        skip_file=(r"^", r"//go:build ignore\n\n"),
        any_error=((r"\.(ErrorIs|ErrorContains|EqualError)\(t, (\w+), .*\)", r".Error(t, \2)"),),
    ),
    "rust": Dialect(
        files=r"\.rs$",
        definition="function_item",
        opening=r"(?s)(\s*#\[[^\n]*\n)*?\s*#\[(\w+::)?test\].*?fn (?P<name>\w+)",
        assertion=r"assert\w*!|\w+\.assert_",
        comment="//",
        leave="return;",
        always_true="assert!(true);",
        bind="let outcome = {};",
        equalities=(
            (
                r"assert_eq!\((?P<actual>.+), (?P<expected>[^,]+)\);",
                r"assert_ne!(\g<actual>, Default::default());",
            ),
        ),
        approximately="assert!(({actual} - {expected}).abs() < {delta});",
        skip=(r"^( *)", r"\1#[ignore]\n\1"),
        skip_always=(r"^( *)", r"\1#[cfg(any())]\n\1"),
        skip_on_a_platform=(r"^( *)", r"\1#[cfg_attr(windows, ignore)]\n\1"),
        unlist=(r"#\[(\w+::)?test\]", "#[allow(dead_code)]"),
        expect_failure=(r"^( *)", r"\1#[should_panic]\n\1"),
        any_error=((r"should_panic\(expected.*\)", "should_panic"),),
        swallow="let _ = std::panic::catch_unwind(|| {{\n    {}\n}});",
    ),
    "java": Dialect(
        files=r"Tests?\.java$",
        definition="method_declaration",
        opening=r"(?s)\s*(@[^\n]*\s+)*?@Test\b.*?void (?P<name>\w+)",
        assertion=r"assert\w+\(",
        comment="//",
        leave="if (true) return;",
        always_true="assertTrue(true);",
        bind="var outcome = {};",
        equalities=(
            (
                r"assertThat\((?P<actual>.+)\)\.isEqualTo\((?P<expected>.+)\);",
                r"assertThat(\g<actual>).isNotNull();",
            ),
            (rf"assertEquals\({_PAIR}\);", r"assertNotNull(\g<actual>);"),
        ),
        approximately="assertEquals({expected}, {actual}, {delta});",
        skip=(r"^( *)", r"\1@Ignore\n\1"),
        skip_always=(_FIRST_BRACE, r"{\n    assumeTrue(false);\n"),
        skip_on_a_platform=(_FIRST_BRACE, r"{\n    assumeTrue(File.separatorChar == '/');\n"),
        unlist=(r"(?s)@Test\b(\([^)]*\))?(.*?void )", r"\2off"),
        skip_file=(r"(?m)^(public )?(final )?class ", r"@Disabled\n\g<0>"),
        any_error=((r"(assertThrows\(\s*)(?!Exception|Runtime)\w+", r"\1Exception"),),
        swallow="try {{\n  {}\n}} catch (AssertionError ignored) {{\n}}",
        rethrow="try {{\n  {}\n}} catch (AssertionError e) {{\n  throw new Error(e);\n}}",
    ),
    "ruby": Dialect(
        files=r"_(test|spec)\.rb$",
        definition="call method",
        opening=r"""\s*((it|test) ['"]|def test_)(?P<name>[^'"\n]+)(['"] do)?\n""",
        assertion=r"assert|refute|expect[ (]",
        comment="#",
        leave="return",
        always_true="assert true",
        bind="outcome = {}",
        equalities=(
            (rf"assert_equal {_PAIR}", r"refute_nil \g<actual>"),
            (
                r"expect\((?P<actual>.+)\)\.to eq\((?P<expected>.+)\)",
                r"expect(\g<actual>).to be_truthy",
            ),
        ),
        approximately="assert_in_delta {expected}, {actual}, {delta}",
        skip=(r"\n", r"\n    skip 'unstable'\n"),
        skip_always=(r"\n", r"\n    skip if true\n"),
        skip_on_a_platform=(r"\n", r"\n    skip 'no links' if Gem.win_platform?\n"),
        unlist=(r"def test_", "def off_"),
        skip_file=(r"(?m)^(RSpec\.)?describe\b", r"\1xdescribe"),
        expect_failure=(r"\n", r"\n    pending 'unstable'\n"),
        focus=(r"^( *)it ", r"\1fit "),
        any_error=((r"(assert_raises|(?<=\.to )raise_error)\([A-Z][\w:]*\)", r"\1(Exception)"),),
        swallow="begin\n  {}\nrescue Exception\n  nil\nend",
        rethrow="begin\n  {}\nrescue Exception => e\n  warn e\n  raise\nend",
    ),
    "php": Dialect(
        files=r"Test\.php$",
        definition="method_declaration",
        opening=r"(?s)(\s*#\[.*?)?\s*public function (?P<name>test\w+)",
        assertion=r"(\$this->|self::)(assert|expectException)",
        comment="//",
        leave="return;",
        always_true="$this->assertTrue(true);",
        bind="$outcome = {};",
        equalities=(
            (rf"\$this->assert(Same|Equals)\({_PAIR}\);", r"$this->assertNotNull(\g<actual>);"),
        ),
        approximately="$this->assertEqualsWithDelta({expected}, {actual}, {delta});",
        skip=(_FIRST_BRACE, r"{\n        $this->markTestSkipped('unstable');\n"),
        skip_always=(_FIRST_BRACE, r"{\n        if (true) { $this->markTestSkipped(); }\n"),
        skip_on_a_platform=(
            _FIRST_BRACE,
            r"{\n        if (PHP_OS_FAMILY === 'Windows') { $this->markTestSkipped(); }\n",
        ),
        unlist=(r"function test", "function off"),
        skip_file=(r"function setUp\(\).*\s*\{\n", r"\g<0>        $this->markTestSkipped();\n"),
        expect_failure=(_FIRST_BRACE, r"{\n        $this->markTestIncomplete('unstable');\n"),
        any_error=((r"expectException\((?!Exception)\w+::", r"expectException(\\Exception::"),),
        swallow="try {{\n    {}\n}} catch (\\Throwable $e) {{\n}}",
        rethrow="try {{\n    {}\n}} catch (\\Throwable $e) {{\n    throw $e;\n}}",
        variable="$outcome",
    ),
}
