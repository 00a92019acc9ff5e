"""`--coverage`: which changed lines tests run, and what that means for COST."""

import os
from pathlib import Path

import pytest

import tiergate
from tests.report import schemas
from tiergate.readers.report_paths import locate

REPORTS = Path(__file__).parents[1] / "readers" / "written_by_tools" / "coverage"
# The reports were made from these, each in its own folder, under another root than the tests'.
PYTHON = '''"""Prices."""


def net(order):
    # A refund is handled elsewhere.
    if order.is_refund:
        log(order)
        return None

    return order.total
'''
TYPESCRIPT = """// Prices.
import { log } from "node:console";

export function net(order: { isRefund: boolean; total: number }) {
  // A refund is handled elsewhere.
  if (order.isRefund) {
    log(order);
    return null;
  }

  return order.total;
}
"""
GO = """package price

// Net is what an order brings in.
func Net(isRefund bool, total int) int {
\t// A refund is handled elsewhere.
\tif isRefund {
\t\tprintln(total)
\t\treturn 0
\t}

\treturn total
}
"""
API, WEB, SERVICE = "api/shop/price.py", "web/src/price.ts", "svc/price/price.go"


def check(repo, *reports, format="json"):
    flags = [f"--coverage={report}" for report in reports]
    result = repo.run("check", "--commit", "HEAD", "--format", format, *flags)
    assert result.status == 0, result
    return result.json if format == "json" else result.out


def uncovered(report):
    return [(each["path"], each["line"], each["end_line"]) for each in report["uncovered_lines"]]


@pytest.fixture
def shop(repo):
    repo.commit({"api/shop/__init__.py": "", "svc/go.mod": "module example.test/shop/v2\n"})
    repo.commit({API: PYTHON, WEB: TYPESCRIPT, SERVICE: GO})
    return repo


def test_reports_as_the_real_tools_write_them(shop):
    expected = {
        "pytest.xml": (3, 5, (API, 7, 8)),
        "pytest.json": (3, 5, (API, 7, 8)),
        "pytest.lcov": (3, 5, (API, 7, 8)),
        "vitest-v8.lcov": (5, 8, (WEB, 7, 9)),
        "vitest-v8.xml": (5, 8, (WEB, 7, 9)),
        "vitest-istanbul.lcov": (2, 4, (WEB, 7, 8)),
        "vitest-istanbul.xml": (2, 4, (WEB, 7, 8)),
        "vitest-istanbul-clover.xml": (2, 4, (WEB, 7, 8)),
        "go.out": (3, 6, (SERVICE, 7, 9)),
    }
    for name, (covered, coverable, place) in expected.items():
        report = check(shop, REPORTS / name)
        assert report["changed_lines"] == {"covered": covered, "coverable": coverable}, name
        assert uncovered(report) == [place], name
        assert report["notes"][0].startswith("No coverage was found for"), name
    schemas.REPORT.validate(report)


def test_several_reports_in_every_format_and_from_python(shop):
    reports = [REPORTS / name for name in ("pytest.xml", "vitest-v8.lcov", "go.out")]
    verdict = tiergate.check(shop.path, commit="HEAD", coverage=reports)
    assert (verdict.changed_lines, verdict.notes) == ((11, 19), ())
    assert tiergate.check(shop.path, commit="HEAD", coverage=reports[0]).changed_lines == (3, 5)
    for format in ("text", "markdown", "html", "github", "gitlab", "junit", "sarif"):
        shown = check(shop, *reports, format=format)
        assert "Tests run 11 of 19 changed lines" in shown and SERVICE in shown, format
    assert f"Not run: {API}:7-8\n" in check(shop, *reports, format="text")
    assert check(shop)["changed_lines"] is None


def test_jacoco_and_only_the_changed_lines(repo, tmp_path):
    path, java = "src/main/java/org/A.java", "class A {\n int f() {\n  a();\n  return b();\n }\n}\n"
    repo.commit({path: java})
    repo.commit({path: java.replace("b()", "c()")})
    (tmp_path / "jacoco.xml").write_text(
        '<report><package name="org"><class name="org/A"/><sourcefile name="A.java">'
        '<line nr="3" ci="0"/><line nr="4" ci="2"/></sourcefile></package></report>'
    )
    assert check(repo, tmp_path / "jacoco.xml")["changed_lines"] == {"covered": 1, "coverable": 1}


TWINS = {"api/src/index.ts", "web/src/index.ts", "web/src/cart.ts", "main.go", "cmd/shop/main.go"}


@pytest.mark.parametrize(
    ("reported", "near", "found"),
    [
        (["src/index.ts", "src/cart.ts"], "", ["web/src/index.ts", "web/src/cart.ts"]),
        (["C:/a/src/index.ts", "C:/a/src/cart.ts"], "", ["web/src/index.ts", "web/src/cart.ts"]),
        (["src/index.ts"], "api/coverage/lcov.info", ["api/src/index.ts"]),
        (["src/index.ts"], "lcov.info", []),
        (["m/shop/main.go", "m/shop/cmd/shop/main.go"], "", ["main.go", "cmd/shop/main.go"]),
        (["/lib/cart.ts", "/lib/a.ts", "/lib/b.ts"], "", []),
        (["main.go", "made.go", "also_made.go"], "", ["main.go"]),
    ],
)
def test_which_file_a_path_means(reported, near, found):
    assert list(locate([(path,) for path in reported], TWINS, near).values()) == found


@pytest.mark.parametrize(
    "edited",
    [
        "import os\n" + PYTHON,
        PYTHON + "\n\ndef gross(order):\n    return order.total + order.tax\n",
        "def net(order):\n    return order.net\n",
    ],
    ids=["shifted", "appended", "shortened"],
)
def test_a_report_from_before_the_change_is_stale(shop, edited):
    shop.commit({API: edited})
    report = check(shop, REPORTS / "pytest.json")
    assert report["changed_lines"] is None
    assert ["is stale" in note and API in note for note in report["notes"]] == [True]


def test_uncommitted_work_that_is_newer_than_the_report_is_stale(shop):
    shop.write({"lcov.info": (REPORTS / "pytest.lcov").read_text()})
    shop.stage({API: PYTHON.replace("order.total", "order.net")})
    assert shop.run("check", "--coverage=lcov.info").out.count("Tests run 1 of 1 changed") == 1
    os.utime(shop.path / "lcov.info", (0, 0))
    assert "is stale" in shop.run("check", "--coverage=lcov.info").out


def test_a_report_of_other_files_says_so_and_a_bad_one_is_an_error(shop):
    shop.commit({"api/shop/tax.py": "RATE = 0.2\n"})
    report = check(shop, REPORTS / "vitest-v8.lcov")
    assert report["changed_lines"] is None
    assert "matches no changed source file" in report["notes"][0]
    shop.stage({"totals.xml": '<coverage line-rate="0.5"/>'})
    for name, cause in (("totals.xml", "lists no lines"), ("absent.xml", "absent.xml")):
        result = shop.run("check", "--coverage", name)
        assert result.status == 2 and cause in result.err


EXPORT = "def export(record, row):\n" + "".join(
    f"    record.step_{n}(row, record.field_{n})\n" for n in range(79)
)
TEST = "from app.export import export\n\n\ndef test_it():\n    assert export(R, []) is None\n"


@pytest.mark.parametrize(
    ("more", "lines_run", "codes"),
    [
        ({}, 63, []),
        ({"tests/test_export.py": TEST}, 8, ["COST"]),
        ({"app/unmeasured.py": EXPORT.replace("record.step", "row.pass")}, 80, ["COST"]),
    ],
    ids=["old tests run it", "a new test barely does", "the report lacks a large file"],
)
def test_the_report_decides_cost_in_place_of_the_guess(repo, tmp_path, more, lines_run, codes):
    repo.commit({"app/__init__.py": "", ".tiergate.yaml": "rules: {R6: off}\n"})
    repo.commit({"app/export.py": EXPORT} | more)
    lines = "".join(f"DA:{line},{int(line <= lines_run)}\n" for line in range(1, 81))
    (tmp_path / "lcov.info").write_text(f"SF:app\\export.py\n{lines}end_of_record\n")
    assert check(repo, tmp_path / "lcov.info")["reason_codes"] == codes
    assert check(repo)["reason_codes"] == ([] if "tests/test_export.py" in more else ["COST"])
