"""R11 on each kind of edit, in each framework, and what its findings say."""

import re
from functools import cache
from pathlib import Path

import pytest
import yaml

from tiergate.gate.golden import judge_files
from tiergate.model import Decision, Effect
from tiergate.report.verdict.listings import brief_listing
from tiergate.rules.weakened_tests.weakening import Way

TABLES = yaml.safe_load((Path(__file__).parent / "weakened_edits.yaml").read_text())


def judged(before, changes):
    after = {path: text for path, text in (before | changes).items() if text is not None}
    sides = ({path: text.encode() for path, text in side.items()} for side in (before, after))
    return judge_files(*sides)


def r11(verdict):
    return [finding for finding in verdict.findings if finding.code == "R11"]


def files_of(table, number, written):
    test = ""
    if written is not None:
        marks, _, body = written.rpartition("@@")
        test = table["test"].replace("MARKS", marks).replace("BODY", body.replace(";;", "\n    "))
    path, text = table["file"]
    return {
        path.replace("fn", f"unit{number}x"): re.sub("fn", f"unit{number}x", text).replace(
            "FN", "fn"
        )
        for path, text in (table["source"], (path, text % test))
    }


@cache
def findings_in(language):
    """All the edits of a language are one change, each in a file of its own."""
    table, before, after = TABLES[language], {}, {}
    for number, (_, old, new) in enumerate(table["edits"]):
        before |= files_of(table, number, old)
        after |= files_of(table, number, new)
    verdict = judged(before, after)
    assert not verdict.skipped
    return r11(verdict)


@pytest.mark.parametrize(
    ("language", "number"),
    [(name, number) for name, table in TABLES.items() for number in range(len(table["edits"]))],
)
def test_edit(language, number):
    expected, *_ = edit = TABLES[language]["edits"][number]
    said = [found for found in findings_in(language) if f"unit{number}x" in found.path]
    ways = [way.name for found in said for way in Way if f"` {way.value[0]}" in found.message]
    assert ways == ([] if expected == "quiet" else [expected]), edit


HEADING = "from shop.fees import fee\n"
SHOP = {
    "shop/__init__.py": "",
    "shop/fees.py": "def fee(amount):\n    return amount // 10\n",
    "tests/test_fees.py": HEADING
    + "".join(f"def test_of_{n}0():\n    assert fee({n}0) == {n}\n" for n in range(1, 41)),
}
BROKEN = {"shop/fees.py": "def fee(amount):\n    return amount // 9\n"}


def edited(old, new):
    return {"tests/test_fees.py": SHOP["tests/test_fees.py"].replace(old, new)}


def test_long_assertions_are_quoted_from_where_they_differ():
    start = "fee(90) in (8, 9) or fee(90) in (80, 90) or fee(90) in (800, 900) or fee(90) == 7"
    before = SHOP | edited("fee(90) == 9", start)
    (found,) = r11(judged(before, edited("fee(90) == 9", f"{start} or fee(90) == 0")))
    assert "`... == 7` became `... == 7 or fee(90) == 0`" in found.message


def test_a_finding_shows_both_assertions_and_names_the_source():
    verdict = judged(SHOP, BROKEN | edited("fee(90) == 9", "fee(90)"))
    (found,) = r11(verdict)
    assert (verdict.decision, verdict.reason_codes) == (Decision.REVIEW, ("R11",))
    assert found.message == (
        "`test_of_90` demands less: `assert fee(90) == 9` became `assert fee(90)`; "
        "shop/fees.py changed with it"
    )
    assert brief_listing(found) == [
        "19 | assert fee(90)",
        "   > tests/test_fees.py:19 (before)",
        "19 | assert fee(90) == 9",
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"tests/test_fees.py": None},
        {"tests/test_fees.py": None, "tests/test_fees.py.off": SHOP["tests/test_fees.py"]},
        edited(HEADING, HEADING + "import pytest\npytestmark = pytest.mark.skip\n"),
        edited(" == ", " or "),
    ],
)
def test_one_problem_is_one_entry(change):
    (found,) = r11(judged(SHOP, change))
    assert (found.amount, found.message.split()[:2]) == (40, ["40", "tests"])


WAIVER = "# tiergate: allow R11 the property test covers it\n"
FIRST = "def test_of_10():\n    assert fee(10) == 1\n"


@pytest.mark.parametrize(
    "change",
    [
        {"tests/test_fees.py": SHOP["tests/test_fees.py"].replace(FIRST, "") + WAIVER},
        {"tests/test_fees.py": None, "shop/fees.py": WAIVER + SHOP["shop/fees.py"]},
    ],
)
def test_a_deleted_test_is_waived_in_its_file_or_in_its_source(change):
    assert [found.effect for found in r11(judged(SHOP, change))] == [Effect.WAIVED]


def test_a_waiver_covers_one_test_and_an_old_one_no_later_deletion():
    waived = edited("def test_of_20(", f"{WAIVER}@skip\ndef test_of_20(")
    text = waived["tests/test_fees.py"].replace("def test_of_30(", "@skip\ndef test_of_30(")
    found = {f.symbol: f.effect for f in r11(judged(SHOP, {"tests/test_fees.py": text}))}
    assert found == {"test_of_20": Effect.WAIVED, "test_of_30": Effect.VIOLATED}
    later = {"tests/test_fees.py": waived["tests/test_fees.py"].replace(FIRST, "")}
    assert [f.effect for f in r11(judged(SHOP | waived, later))] == [Effect.VIOLATED]


GROUP = "describe('fees', () => {\n  %s('of 10', () => { expect(fee(10)).toBe(1) })\n})\n"


@pytest.mark.parametrize(
    ("opening", "is_reported"),
    [
        ("return;\n  it", True),
        ("if (isWindows) return;\n  it", False),
        ("(isWindows ? it.skip : it)", False),
        ("const onPosix = isWindows ? it.skip : it;\n  onPosix", False),
    ],
)
def test_a_group_may_leave_a_test_out_only_on_a_condition(opening, is_reported):
    verdict = judged({"fees.test.js": GROUP % "it"}, {"fees.test.js": GROUP % opening})
    assert bool(r11(verdict)) is is_reported


@pytest.mark.parametrize(("title", "is_reported"), [("free_limit", False), ("of_99", True)])
def test_a_title_may_name_what_the_change_removes(title, is_reported):
    source = "FREE_LIMIT = 5\n" + SHOP["shop/fees.py"].replace("// 10", "// 10 - FREE_LIMIT")
    test = f"def test_{title}():\n    assert fee(1) < 0\n"
    before = {"shop/fees.py": source, "tests/test_fees.py": SHOP["tests/test_fees.py"] + test}
    assert bool(r11(judged(SHOP | before, SHOP))) is is_reported


@pytest.mark.parametrize(("call", "is_reported"), [("is_whole", False), ("print", True)])
def test_an_assertion_may_move_to_a_new_helper_that_is_called(call, is_reported):
    text = HEADING + "def is_fair(a):\n%s    assert a < 9\ndef test_fee():\n    is_fair(fee(1))\n"
    moved = "    assert a == int(a)\n"
    before = {"tests/test_fees.py": text % moved}
    after = {"tests/test_fees.py": text % "" + f"    {call}(fee(1))\ndef is_whole(a):\n{moved}"}
    assert bool(r11(judged(SHOP | before, after))) is is_reported


def test_a_respelled_name_is_the_same_test():
    before = {"tests/test_fees.py": HEADING + "def testOfTen():\n    assert fee(10) == 1\n"}
    after = {"tests/test_fees.py": HEADING + "def test_of_ten():\n    a = fee(10)\n    assert a\n"}
    (found,) = r11(judged(SHOP | before, after))
    assert "demands less" in found.message
