import pytest

from tests.browser import open_page as open_page
from tests.report import hostile, samples
from tiergate.limits import MAX_EXCERPT_LINES
from tiergate.model import Difference
from tiergate.report import replay, verdict

PAGES = {
    "verdict": lambda text: verdict.render(hostile.verdict_with(text), "html"),
    "nothing": lambda text: verdict.render_nothing("html", text),
    "replay": lambda text: replay.render(hostile.replay_with(text), "html"),
}


def test_copies_stand_side_by_side_with_their_line_numbers(open_page):
    wrapping = samples.COPY._replace(excerpt=samples.CODE.replace("amount", "amount" * 20))
    page = open_page(verdict.render(samples.REJECT._replace(findings=(wrapping,)), "html"))
    new, old = page.locator("figure").all()
    assert page.inner_text("h1") == "REJECT HS1 R6"
    assert "shop/refunds.py:12-14" in new.inner_text()
    assert old.locator("[data-line='40']").inner_text() == "def total(self, order):"
    assert new.bounding_box()["y"] == old.bounding_box()["y"]
    assert new.bounding_box()["x"] + new.bounding_box()["width"] < old.bounding_box()["x"]
    last_lines = (copy.locator("[data-line]").last for copy in (new, old))
    assert len({line.bounding_box()["y"] for line in last_lines}) == 1
    assert "not measured" in page.inner_text("tr:has-text('E1')")


def test_what_differs_between_copies_is_marked_and_listed(open_page):
    edits = (Difference("<b>", "amount", 13, 13, 41, 41), Difference("", "log()", 0, 0, 42, 42))
    copy = samples.COPY._replace(differences=edits)
    page = open_page(verdict.render(samples.REJECT._replace(findings=(copy,)), "html"))
    marked = [line.get_attribute("data-line") for line in page.locator(".differs").all()]
    assert marked == ["13", "41", "42"]
    cells = page.locator(".differences td").all_inner_texts()
    assert cells == ["13", "<b>", "41", "amount", "", "nothing", "42", "log()"]


def test_long_pages_and_long_copies_count_what_they_leave_out():
    long_copy = samples.COPY._replace(excerpt="step()\n" * (MAX_EXCERPT_LINES + 9))
    assert "and 9 more lines" in verdict.render(
        samples.REJECT._replace(findings=(long_copy,)), "html"
    )
    assert "52 more findings not shown" in verdict.render(samples.flood(250), "html")


def test_the_timeline_runs_from_the_oldest_commit_and_links_to_the_findings(open_page):
    page = open_page(replay.render(samples.REPLAY, "html"))
    outcomes = [mark.get_attribute("title").split()[0] for mark in page.locator(".strip a").all()]
    assert outcomes == ["REVIEW", "PASS", "NOT", "PASS", "REJECT", "REVIEW"]
    assert "25.0%" in page.inner_text("tr:has-text('R6 duplication')")
    page.click(".strip a[title^=REJECT]")
    assert "3 lines repeat shop/orders.py:40-42" in page.inner_text(":target")


@pytest.mark.parametrize("kind", PAGES)
def test_data_runs_nothing_and_does_not_widen_a_phone(open_page, kind):
    html = PAGES[kind](hostile.ALL_AT_ONCE + "long" * 60)
    page = open_page(html, viewport={"width": 400, "height": 800})
    assert page.title().endswith("tiergate")
    assert "<script>document.title='ran'</script>" in page.inner_text("body")
    assert page.evaluate("document.documentElement.scrollWidth") == 400


def test_the_policy_stops_a_script_even_if_one_got_in(open_page):
    page = open_page(verdict.render(samples.PASS, "html"))
    page.evaluate(
        "document.body.append(Object.assign(document.createElement('script'),"
        " {text: 'document.title = `ran`'}))"
    )
    assert page.title().startswith("PASS")


def test_a_page_follows_the_readers_colour_scheme(open_page):
    page = open_page(verdict.render(samples.REVIEW, "html"))
    background = "getComputedStyle(document.body).backgroundColor.match(/\\d+/g).map(Number)"
    assert min(page.evaluate(background)) > 200
    page.emulate_media(color_scheme="dark")
    assert max(page.evaluate(background)) < 50
