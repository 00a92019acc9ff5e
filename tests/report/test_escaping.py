"""A report about hostile text has the same structure as one about a plain word."""

import json
import re
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from defusedxml.ElementTree import fromstring
from hypothesis import example, given
from markdown_it import MarkdownIt

from tests.report import hostile, schemas
from tiergate.report import escape, replay, verdict
from tiergate.report.tables import markdown_table, text_table

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Tags(HTMLParser):
    """The tags of a page with the names of their attributes, and its text."""

    def __init__(self, page):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        # Text may add quoted code, and an excerpt has a span for each of its lines.
        if tag != "code" and "data-line" not in dict(attrs):
            self.tags.append((tag, [name for name, _ in attrs]))

    def handle_endtag(self, tag):
        if tag not in ("code", "span"):
            self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def json_shape(value):
    if isinstance(value, dict):
        return {key: json_shape(item) for key, item in value.items()}
    if isinstance(value, list):
        return [json_shape(item) for item in value]
    return type(value.encode()) if isinstance(value, str) else value  # surrogates do not encode


def commands(log):
    """Read a log as GitHub's runner does: each line's command, and its properties' names."""
    found = [re.match(r"\s*::(\w*) ?(.*?)::|.*(##\[)", line) for line in log.splitlines()]
    return [m and (m[1], m[3], re.findall(r"(?:^|,)(\w*)", m[2] or "")) for m in found]


STRUCTURE = {
    "text": commands,
    "github": commands,
    "markdown": lambda report: (Tags(MARKDOWN.render(report)).tags, commands(report)),
    "html": lambda report: Tags(report).tags,
    "junit": lambda report: [(node.tag, node.keys()) for node in fromstring(report).iter()],
    **dict.fromkeys(("json", "sarif", "gitlab"), lambda report: json_shape(json.loads(report))),
}
REPORTS = {
    "verdict": lambda text, format: verdict.render(hostile.verdict_with(text), format),
    "nothing": lambda text, format: verdict.render_nothing(format, text),
    "replay": lambda text, format: replay.render(hostile.replay_with(text), format),
}


@pytest.mark.parametrize(
    ("kind", "format"),
    [(kind, format) for kind in ("verdict", "nothing") for format in verdict.FORMATS]
    + [("replay", format) for format in replay.FORMATS],
)
@given(text=hostile.texts)
@example(text=hostile.ALL_AT_ONCE)
def test_users_text_stays_text(kind, format, text):
    report = REPORTS[kind](text, format)
    assert hostile.OBEYED.isdisjoint(report)
    assert STRUCTURE[format](report) == STRUCTURE[format](REPORTS[kind]("word", format))


@pytest.mark.parametrize("kind", REPORTS)
def test_html_spells_out_a_newline_and_a_tab_in_a_path(kind):
    report = REPORTS[kind]("new\nline\t.py", "html")
    assert r"new\nline\t.py" in report and "new\nline" not in report


def test_a_report_says_in_a_phrase_what_unmeasured_evidence_needs(repo):
    repo.commit({"a.py": "x = 1\n"})
    repo.stage({"a.py": "def broken(:\n", "package.json": "{"})
    report = repo.run("check", "--format", "markdown").out
    assert "needs source that parses" in report and "needs manifests and lock files" in report


def test_hostile_reports_follow_their_schemas():
    text = hostile.ALL_AT_ONCE
    schemas.REPORT.validate(json.loads(REPORTS["verdict"](text, "json")))
    schemas.SARIF.validate(json.loads(REPORTS["verdict"](text, "sarif")))
    schemas.REPLAY.validate(json.loads(REPORTS["replay"](text, "json")))


@given(hostile.texts.filter(lambda text: not re.search("[\ud800-\udfff]", text)))
def test_machines_get_the_path_back_exactly(path):
    report, issues, log = (
        json.loads(REPORTS["verdict"](path, format)) for format in ("json", "gitlab", "sarif")
    )
    location = log["runs"][0]["results"][0]["locations"][0]["physicalLocation"]
    assert report["findings"][0]["path"] == issues[0]["location"]["path"] == path
    assert unquote(location["artifactLocation"]["uri"]) == path


@given(hostile.texts)
def test_markdown_shows_the_text_alone_in_a_table_and_as_code(text):
    def shown(markdown):
        return Tags(MARKDOWN.render(markdown)).text.replace("\u200b", "").strip()

    assert shown(escape.markdown(text)) == escape.visible(text).strip()
    assert shown("\n".join(markdown_table([""], [[text]]))) == escape.visible(text).strip()
    assert shown(escape.markdown_code(text)) == escape.terminal(text).strip()


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("@team", "@&#8203;team"),
        ("/merge", r"\/merge"),
        ("1. one", r"1\. one"),
        ("+38 in max_lines, a@example.com", "+38 in max_lines, a@example.com"),
    ],
)
def test_markdown_pings_and_commands_nobody_and_leaves_the_rest_readable(text, escaped):
    assert escape.markdown(text) == escaped


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("caf\udce9.py", r"caf\xe9.py"),
        ("a\nb\x1b[2J\u202e", r"a\nb\x1b[2J\u202e"),
        (" ::error::x", r" \x3a:error::x"),
        ("std::fs 漢字\u3000é a\u200cb", "std::fs 漢字\u3000é a\u200cb"),
    ],
)
def test_a_terminal_sees_controls_spelled_out_and_any_script_as_it_is(text, shown):
    assert escape.terminal(text) == shown


def test_text_tables_are_aligned_after_escaping():
    assert text_table([("a\n", 1), ("b", 200)], right=[1]) == [r"a\n    1", "b    200"]
