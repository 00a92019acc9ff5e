import pytest

from tests.browser import open_page  # noqa: F401
from tests.iterations.sessions import session
from tiergate.iterations.model import Try
from tiergate.iterations.summary import summarise
from tiergate.report.iterations import FORMATS, render

AWKWARD = "<script>a|b</script>\n::error::\x1b[2J"
REPORT = summarise(
    [
        *[session("P")] * 3,
        session("F", "failure"),
        session("FFFFFP", agent="fixer", type="fix", complexity="low", promises=("DONE",)),
    ],
    {"since_days": 7.0},
)
AWKWARD_REPORT = summarise(
    [
        session("", agent=AWKWARD, type=AWKWARD, tries=(Try(0, True, (), (AWKWARD,)),)),
        session("", promises=(AWKWARD,)),
    ],
    {"type": AWKWARD},
)


def test_text():
    text = render(REPORT, "text")
    lines = [" ".join(line.split()) for line in text.splitlines()]
    for expected in (
        "Only: started in the last 7 days",
        "Sessions 5 4 success, 1 failure",
        "Time between tries 1.0 s on average",
        "1 4 75.0% ####",
        "circuit breaker 1",
        "fixer 1 100.0% 100.0% 6.0",
        "2026-01-05 5 80.0% 80.0% 2.2",
        "DONE 1 0",
    ):
        assert expected in lines
    assert "Warning: A success takes 6.0 tries" in text
    assert "\x1b" not in text and "\x1b[1mAgent fixer" in render(REPORT, "text", colour=True)


def test_markdown():
    lines = render(REPORT, "markdown").splitlines()
    assert "- Success rate: **80.0%** (of the ended sessions)" in lines
    assert "| 1 | 4 | 75.0% | ████ |" in lines


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_report(format):
    assert ('"agents": []' if format == "json" else "No sessions") in render(
        summarise([], {}), format
    )


def test_users_text_stays_text():
    text, markdown = render(AWKWARD_REPORT, "text"), render(AWKWARD_REPORT, "markdown")
    for document in (text, markdown):
        assert "\x1b" not in document
        assert not any(line.lstrip().startswith("::") for line in document.splitlines())
    assert "<script>" not in markdown and "a|b" not in markdown


def test_the_histogram_is_drawn_to_scale(open_page):  # noqa: F811
    page = open_page(render(REPORT, "html"))
    assert page.locator("h2").all_inner_texts() == ["All agents", "Agent builder", "Agent fixer"]
    pieces = page.locator("section").first.locator(".column > span").all()
    heights = [piece.bounding_box()["height"] for piece in pieces]
    assert [round(height / heights[0], 1) for height in heights] == [1, 3, 0, 1]
    assert "takes 6.0 tries" in page.locator(".advice.warn").inner_text()


def test_the_page_shows_users_text_and_fits_a_phone(open_page):  # noqa: F811
    page = open_page(render(AWKWARD_REPORT, "html"), viewport={"width": 380, "height": 700})
    assert page.locator("h2").nth(1).inner_text().startswith("Agent <script>a|b</script>")
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
