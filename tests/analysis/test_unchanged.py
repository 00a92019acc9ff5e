"""An outline that copies functions from another version equals one that is made afresh."""

import pytest

from tiergate.analysis.scan import scan
from tiergate.analysis.unchanged import OtherVersion
from tiergate.languages import language_of
from tiergate.languages.parsing import parse

ROWS = "".join(f"    {n},\n" for n in range(10))
TEXT = "text\n" * 6
SCRIPT = f"""function total(items) {{
  // in cents
  let sum = 0; let count = 0;
  const rates = [\n{ROWS}  ];
  const add = (item) => {{
    if (item && item.price) sum += item.price;
  }};
  return sum;
}}
"""
CALLBACK = "run(() => {\n  function inner() {\n    return 1;\n  }\n});\n"
METHOD = "    def total(self):\n        if self.a:\n            return 1\n        # the end\n"
IN_A_TEXT = f"page(`${{rows.map((row) => `\n{TEXT}`)}}\n{TEXT}`);\n"
VERSIONS = {
    "moved down": ("a.ts", SCRIPT, f"import a from 'a';\n// more\nlet b = a;\n{SCRIPT}"),
    "edited around an inner one": ("a.ts", SCRIPT, SCRIPT.replace("return sum", "return -sum")),
    "now nested": ("a.js", SCRIPT, f"function outer() {{\n{SCRIPT}}}\n"),
    "its holder renamed": ("a.js", *(f"function {n}() {{\n{CALLBACK}}}\n" for n in "ab")),
    "ends in a comment": ("a.py", f"class A:\n{METHOD}", f"class A:\n    x = 1\n{METHOD}"),
    "in another class": ("a.py", f"class A:\n{METHOD}", f"class B:\n{METHOD}"),
    "inside a long text": ("a.js", IN_A_TEXT, f"start();\n{IN_A_TEXT}"),
}


def parsed(path, text):
    return parse(text.encode(), language_of(path))


@pytest.mark.parametrize("case", VERSIONS)
def test_either_version_may_come_first(case):
    path, *texts = VERSIONS[case]
    one, other = (parsed(path, text) for text in texts)
    assert scan(one, OtherVersion(other.source, scan(other))) == scan(one)
    assert scan(other, OtherVersion(one.source, scan(one))) == scan(other)


def test_an_unchanged_function_is_not_walked_again():
    old, new = parsed("a.js", SCRIPT), parsed("a.js", f"start();\n{SCRIPT}")
    outline = scan(old)
    marked = outline._replace(functions=tuple(f._replace(cognitive=99) for f in outline.functions))
    copied = scan(new, OtherVersion(old.source, marked))
    assert [function.cognitive for function in copied.functions] == [99, 99]
