import pytest

from tests.browser import open_page  # noqa: F401
from tests.history.story import Step, history, printing, tell
from tests.scratch import ScratchRepository

HOSTILE = '<script>alert(1)</script> | "x" \x1b[31m'


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    repo = ScratchRepository.create(tmp_path_factory.mktemp("history") / "repo")
    fixes = [Step(80 + 10 * n, f"fix(<b>db): {w}") for n, w in enumerate(["tls", "pool", "lock"])]
    tell(repo, *printing(12, message=HOSTILE), *fixes, Step(900, "docs: later"))
    return repo


def test_text_shows_the_top_ten_and_json_all(troubled):
    text = troubled.run("history").out
    assert text.startswith("WARNING  HEAD: 16 commits by 1 author in 2 sessions")
    assert text.count("logging loop:") == 10
    assert "2 more findings" in text
    assert "\x1b" not in text
    assert text.index("Emergency steps") < text.index("Logging-only")
    findings = history(troubled)["detectors"]["logging_only"]["findings"]
    assert len(findings) == 12
    assert all(finding["advice"] and finding["subject"] == HOSTILE for finding in findings)


def test_quick_is_one_line(troubled):
    [line] = troubled.run("history", "--quick").out.splitlines()
    assert line.startswith("WARNING  12 issues; top: logging loop in ")
    assert troubled.run("history", "--quick", "-n", 1).out == "HEALTHY  no issues in 1 commit\n"


@pytest.mark.parametrize(("level", "status"), [("never", 0), ("critical", 0), ("warning", 1)])
def test_fail_on(troubled, level, status):
    assert troubled.run("history", "--quick", "--fail-on", level).status == status


def test_markdown_keeps_subjects_as_text(troubled):
    from markdown_it import MarkdownIt

    html = MarkdownIt().enable("table").render(troubled.run("history", "--format=markdown").out)
    assert html.count("<td>&lt;script&gt;alert(1)&lt;/script&gt; | ") == 10
    assert "<b>" not in html
    assert html.count("<table>") == 3


def test_the_page_draws_sessions_and_spirals(troubled, open_page):  # noqa: F811
    page = open_page(troubled.run("history", "--format=html").out)
    assert page.locator("h1").inner_text() == "History: warning"
    assert page.locator("#metrics .tile").count() == 5
    assert "<script>alert(1)</script>" in page.locator(".finding").first.inner_text()
    assert page.locator(".lane").count() == 2
    lane = page.locator(".lane").last
    assert [lane.locator(f".dot.{tone}").count() for tone in ("bad", "warn")] == [12, 3]
    spiral = lane.locator(".spiral")
    assert spiral.inner_text() == "<b>db"
    band = spiral.bounding_box()
    inside = [
        band["x"] < dot.bounding_box()["x"] < band["x"] + band["width"]
        for dot in lane.locator(".dot").all()
    ]
    assert inside == [False] * 12 + [True] * 3
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
