import pytest

from tiergate.config.template import commented_config
from tiergate.report.verdict import render

CODE = "def total(items):\n    return sum(items)\n"
REVIEWING = {".tiergate.yaml": "not_judged: review\nexclude: [old/]\nroles: {other: [ops/]}\n"}


def test_each_unread_code_file_is_listed_with_its_reason(judged):
    before = {
        ".tiergate.yaml": "exclude: [old/]\nroles: {example: [play/]}\n",
        ".gitattributes": "ext/** linguist-vendored\n",
        "app/wire.py": "# @generated\n",
        "app/gone.kt": "val a = 1\n",
    }
    reasons = {
        "app/Main.kt": "language",
        "app/blob.py": "LFS",
        "app/wire.py": "header",
        "docs/conf.py": "by its path",
        "ext/six.py": ".gitattributes",
        "old/a.py": "excludes",
        "play/a.py": "role example",
    }
    read = ("app/a.py", "tests/test_a.py", "setup.py", "README.md")
    after = {path: f"{CODE}# {path}\n" for path in (*reasons, *read)}
    after |= {"app/blob.py": "version https://git-lfs.x\n", "app/wire.py": f"# @generated\n{CODE}"}
    listed = dict(judged(before, after | {"app/gone.kt": None}).not_judged)
    assert listed.keys() == reasons.keys()
    assert all(reasons[path] in why for path, why in listed.items())


def test_a_page_is_listed_only_if_it_holds_a_script(judged):
    pages = {
        "web/app.html": "<body>\n<script>\nstart();\n</script>\n</body>\n",
        "web/linked.html": '<script type="module" src="/main.js"></script>\n',
        "web/data.html": '<script type="application/ld+json">{"a": 1}</script>\n',
        "web/plain.html": "<p>Hello</p>\n",
    }
    listed = dict(judged({"a.py": CODE}, pages).not_judged)
    assert listed == {"web/app.html": "scripts inside a page are not read"}


def test_every_format_tells_of_them_and_a_pass_stays_one_line(judged):
    verdict = judged({"a.py": CODE}, {"ship.sh": "make\n"})
    assert render(verdict, "text") == "PASS  staged vs HEAD, 1 file (1 not judged: ship.sh)\n"
    for name in ("json", "markdown", "html", "sarif", "github", "gitlab", "junit"):
        assert "in a language that is not read" in render(verdict, name), name


@pytest.mark.parametrize(
    ("path", "codes"),
    [
        ("app/Main.kt", ("UNPARSED",)),
        ("tests/smoke.sh", ("UNPARSED",)),
        ("old/a.c", ()),
        ("ops/a.sh", ()),
        ("third_party/zlib.c", ()),
        ("docs/conf.py", ()),
    ],
)
def test_a_team_can_send_unknown_languages_to_review(judged, path, codes):
    verdict = judged(REVIEWING, {path: "a = 1\n"})
    assert verdict.reason_codes == codes
    assert [file.path for file in verdict.not_judged] == [path]


@pytest.mark.parametrize(
    ("before", "after", "codes"),
    [
        (None, commented_config(), ()),
        ("rules: {R9: off}\n", "# Too noisy.\nrules:\n  R9: off\n", ()),
        (commented_config(), commented_config() + "exclude: [app/]\n", ("CONFIG",)),
        ("rules: {R99: off}\n", commented_config(), ("CONFIG",)),
        ("profile: strict\n", None, ("CONFIG",)),
    ],
    ids=["template", "comment", "setting", "mended", "deleted"],
)
def test_only_an_edit_that_changes_a_setting_needs_review(judged, before, after, codes):
    start = {"a.py": CODE} | ({".tiergate.yaml": before} if before else {})
    assert judged(start, {".tiergate.yaml": after}).reason_codes == codes


@pytest.mark.parametrize(("packed_lines", "lines_of_text"), [(3, 600), (2200, 0)])
def test_a_bundle_is_generated_with_long_strings_or_past_the_size_limit(
    judged, packed_lines, lines_of_text
):
    packed = "function a(b){try{c(b)}catch{}}" * 40 + "\n"
    bundle = packed * packed_lines + "run(`\n" + "SELECT a FROM b\n" * lines_of_text + "`);\n"
    verdict = judged({"app/a.py": CODE}, {"plugin/worker.js": bundle})
    assert verdict.decision == "PASS"
    assert "minified" in dict(verdict.not_judged)["plugin/worker.js"]
