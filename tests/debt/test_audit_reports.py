import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.browser import open_page  # noqa: F401
from tests.gate.code import COPY, FEES, function
from tests.report.schemas import AUDIT, REPORT, SARIF
from tiergate.debt.model import FileDebt
from tiergate.report.audit import FORMATS
from tiergate.report.audit.hot_spots import hot_spots

MARKUP = "<img src=x onerror=alert(1)> | \x1b[31m"


@pytest.fixture
def indebted(repo):
    repo.commit(FEES | {"Shop.kt": "val a"})
    waived = f"# tiergate: allow R7 {MARKUP}\n" + function("waived", 200)
    repo.commit(COPY | {"shop/waived.py": waived, "shop/a&amp;b.py": function("settle", 300)})
    return repo


def report(repo, format):
    result = repo.run("audit", "--trend", 2, "--format", format)
    assert (result.status, result.err) == (0, "")
    return result


def test_json_and_sarif_follow_their_schemas(indebted):
    document, log = report(indebted, "json").json, report(indebted, "sarif").json
    AUDIT.validate(document)
    REPORT.evolve(schema=REPORT.schema["properties"]["findings"]).validate(document["findings"])
    SARIF.validate(log)
    assert [point["totals"] for point in document["trend"]] == [{}, {"R6": 1, "R7": 1}]
    assert [result["ruleId"] for result in log["runs"][0]["results"]] == ["R7", "R6"]
    assert "Shop.kt" in str(log["runs"][0]["invocations"])


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_people_read_the_worst_first_and_a_waiver_stays_text(indebted, format):
    out = report(indebted, format).out
    assert out.index("settle has 300") < out.index("lines repeat") < out.index("Shop.kt")
    assert "onerror" in out
    assert "\x1b" not in out
    assert format == "text" or r"\<img src=x onerror=alert(1)\> \|" in out


def test_the_page_has_the_map_and_the_trend_and_fits_a_phone(indebted, open_page):  # noqa: F811
    page = open_page(report(indebted, "html").out, viewport={"width": 380, "height": 800})
    assert page.locator(".map a").all_text_contents() == ["a&amp;b.py", "quotes.py"]
    assert page.locator(".columns > span").count() == 4
    assert "<img src=x" in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") == 380


@pytest.mark.parametrize("format", FORMATS)
def test_a_tree_with_no_code_has_a_report(repo, format):
    repo.commit({"README.md": "Shop\n"})
    assert report(repo, format).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "'nowhere' is no commit"),
        (["--trend", 0], "1 or more"),
        ([], ".tiergate.yaml"),
    ],
)
def test_an_error_exits_2_and_names_its_cause(repo, arguments, cause):
    repo.commit({".tiergate.yaml": "rules: {R99: off}\n"})
    result = repo.run("audit", *arguments)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


@given(st.lists(st.tuples(st.sampled_from(["", "a/", "a/b/", "c/"]), st.integers(1, 900))))
def test_on_the_map_area_is_lines(sizes):
    files = [FileDebt(f"{at}{n}.py", lines, 0, 1, {}) for n, (at, lines) in enumerate(sizes)]
    total = sum(file.lines for file in files)
    shares = {
        file.path: folder.box.width * folder.box.height * box.width * box.height / 100**4
        for folder in hot_spots(files)
        for box, file, _ in folder.files
    }
    assert shares == pytest.approx({file.path: file.lines / total for file in files})
