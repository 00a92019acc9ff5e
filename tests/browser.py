"""Headless Chromium for testing the HTML pages.

Use it with `from tests.browser import open_page  # noqa: F401`, then `page = open_page(html)`.
"""

import os
import shutil

import pytest

# Read at import, because the session's fixture hides CI's variables from the tests.
_IN_CI = bool(os.environ.get("CI"))
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "Google Chrome")


@pytest.fixture(scope="module")
def open_page(tmp_path_factory):
    """Return `open_page(html, **options) -> Page`, with Playwright's options for a new page.

    It fails if the page requests anything, holds a script or a handler, or breaks its own policy.
    """
    executable = next(filter(None, map(shutil.which, _NAMES)), None)
    if executable is None:
        (pytest.fail if _IN_CI else pytest.skip)("no Chromium on PATH: install chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)

        def open_html(html, **options):
            file = tmp_path_factory.mktemp("page") / "report.html"
            file.write_text(html, encoding="utf-8")
            return _load(browser.new_page(offline=True, **options), file.as_uri())

        yield open_html
        browser.close()


def _load(page, address):
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.goto(address)
    active = page.locator("xpath=//script | //iframe | //*[@*[starts-with(name(), 'on')]]").count()
    assert (requests, complaints, active) == ([address], [], 0)
    return page
