import pytest

import tiergate
from tests.gate.code import (
    CACHE,
    COPY,
    CYCLE,
    DELETE,
    FEES,
    ONE_WAY,
    PACKAGE,
    SOURCE_TEXT_TEST,
    bare_numbers,
    copy_of,
    function,
    npm_project,
)
from tiergate import limits
from tiergate.debt import survey

LONG = function("settle", 300)
WAIVER = "# tiergate: allow {} it mirrors the bank's own table\n"
NUMBER = function("limit", 6, *bare_numbers(1))


def audited(repo, files, **options):
    repo.commit(files)
    return tiergate.audit(repo.path, **options)


def places(finding):
    return sorted([finding.path, *(place.path for place in finding.related)])


def test_it_finds_what_the_gate_finds_in_the_same_code_taken_as_new(repo):
    repo.commit({"README.md": "Shop\n"})
    files = {
        "shop/settle.py": LONG,
        "shop/limit.py": NUMBER,
        "shop/prices.py": CACHE,
        "shop/purge.py": DELETE,
        "shop/names.py": "import os  # noqa\n",
        "shop/quiet.py": "def pay(to):\n    try:\n        to.pay()\n    except:\n        pass\n",
        "tests/test_fees.py": SOURCE_TEXT_TEST,
        "tests/test_idle.py": "def test_idle():\n    assert True\n",
    }
    audit = audited(repo, FEES | COPY | files | npm_project(huge=300))
    verdict = tiergate.check(repo.path, commit="HEAD")
    violated = {(f.code, f.path, f.line) for f in verdict.findings if f.effect == "violated"}
    assert {"R3", "R6", "R7", "R9", "R10", "R11", "R12", "R13"} <= set(audit.totals)
    assert {(f.code, f.path, f.line) for f in audit.findings} == {
        found for found in violated if found[1] and found[0] != "R5"
    }
    assert not [f.message for f in audit.findings if " is new" in f.message]


def test_it_reads_the_commit_and_not_the_working_tree(repo):
    first = repo.commit(FEES)
    repo.commit({"shop/settle.py": LONG})
    repo.stage({"shop/limit.py": NUMBER})
    assert tiergate.audit(repo.path).totals == {"R7": 1}
    assert tiergate.audit(repo.path, ref=first).totals == {}


@pytest.mark.parametrize("files_per_batch", [1, 48])
def test_a_family_of_copies_is_one_entry_however_it_is_batched(repo, monkeypatch, files_per_batch):
    monkeypatch.setattr(survey, "_FILES_PER_BATCH", files_per_batch)
    family = {f"shop/fee{n}.py": copy_of("fee", 30, f"fee{n}") for n in range(4)}
    pair = {"shop/taxes.py": function("tax", 25) + copy_of("tax", 25)}
    large, small = audited(repo, family | pair).findings
    assert (places(large), places(small)) == (sorted(family), ["shop/taxes.py"] * 2)
    assert large.message.startswith("4 places, 90 repeated lines")


def test_a_waiver_takes_one_copy_out_of_its_family(repo):
    audit = audited(repo, COPY | {"shop/fees.py": WAIVER.format("R6") + function("fee", 30)})
    assert (audit.totals, audit.waivers[0].sets_aside) == ({}, 1)
    assert audited(repo, {"shop/third.py": copy_of("fee", 30, "third")}).totals == {"R6": 1}


def ring(*names):
    following = zip(names, [*names[1:], names[0]], strict=True)
    return {f"shop/{name}.py": f"from shop import {other}\n" for name, other in following}


def test_each_tangle_of_imports_is_one_entry(repo):
    tangle = ring("a", "b", "c", "d") | {"shop/b.py": "from shop import a, c\n"}
    audit = audited(repo, ONE_WAY | CYCLE | tangle | {"shop/user.py": "from shop import a\n"})
    assert sorted(found.amount for found in audit.findings) == [2, 4]
    assert audit.totals == {"R8": 2}


def test_a_waiver_at_any_import_of_a_cycle_sets_it_aside(repo):
    waived = {"shop/c.py": WAIVER.format("R8") + "from shop import a\n"}
    audit = audited(repo, PACKAGE | ring("a", "b", "c") | waived)
    assert (audit.totals, audit.waivers[0].sets_aside) == ({}, 1)


def test_waivers_are_listed_with_their_age_and_use(repo):
    old = {"GIT_AUTHOR_DATE": "2020-01-02T00:00:00Z"}
    repo.commit({"shop/settle.py": WAIVER.format("R7") + LONG}, env=old)
    idle = WAIVER.format("R9") + function("idle", 5)
    no_reason = "# tiergate: allow R9\n" + NUMBER
    audit = audited(repo, {"shop/idle.py": idle, "shop/limit.py": no_reason})
    used, unused = audit.waivers
    assert audit.totals == {"R9": 1}
    assert (used.codes, used.since[:10], used.sets_aside) == (("R7",), "2020-01-02", 1)
    assert used.age_days > 1500
    assert (unused.path, unused.age_days, unused.sets_aside) == ("shop/idle.py", 0, 0)


CONFIG = """\
version: 1
exclude: [old/]
rules:
  R9: {severity: note}
overrides:
  - paths: [web/**]
    rules: {R7: {max_lines: 400}, R8: off}
custom:
  - id: no-print
    language: python
    pattern: print($$$)
    message: Use the logger.
    severity: reject
"""


def test_the_committed_config_applies(repo):
    files = {
        ".tiergate.yaml": CONFIG,
        "old/settle.py": LONG,
        "web/page.py": function("page", 300),
        "web/__init__.py": "",
        "web/a.py": "from web import b\n",
        "web/b.py": "from web import a\n",
        "shop/limit.py": NUMBER,
        "shop/talk.py": "def talk():\n    print('hello')\n",
    }
    audit = audited(repo, files)
    assert [(f.code, f.effect) for f in audit.findings] == [
        ("no-print", "violated"),
        ("R9", "note"),
    ]
    assert audit.totals == {"no-print": 1}
    assert audit.not_judged == (("old/settle.py", "the config excludes it"),)


def test_of_two_equal_faults_the_one_that_changes_often_is_first_through_a_rename(repo):
    busy = function("busy", 300)
    repo.commit({"shop/a.py": LONG, "shop/first_name.py": busy})
    for number in range(3):
        repo.commit({"shop/first_name.py": f"{busy}# {number}\n"})
    audit = audited(repo, {"shop/first_name.py": None, "shop/z.py": f"{busy}# 2\n"})
    assert [(d.finding.path, d.commits) for d in audit.debts] == [
        ("shop/z.py", 5),
        ("shop/a.py", 1),
    ]


def test_a_second_fault_of_one_kind_in_a_file_ranks_below_a_smaller_one_elsewhere(repo):
    two = function("first", 320) + function("second", 310)
    debts = audited(repo, {"shop/a.py": two, "shop/b.py": LONG}).debts
    assert [d.finding.symbol for d in debts if d.finding.code == "R7"] == [
        "first",
        "settle",
        "second",
    ]


def test_a_shell_command_that_a_request_reaches_ranks_above_one_from_the_command_line(repo):
    code = "import os, sys\nfrom flask import request\ndef show():\n    os.system('cat ' + {})\n"
    files = {"shop/a.py": code.format("sys.argv[1]"), "shop/b.py": code.format("request.args['a']")}
    assert [
        (d.finding.path, d.finding.from_request, d.points) for d in audited(repo, files).debts
    ] == [
        ("shop/b.py", True, 200),
        ("shop/a.py", False, 100),
    ]


@pytest.mark.parametrize("held_bytes", [0, 10_000])
def test_a_caller_in_another_file_is_found_whether_or_not_the_source_is_held(
    repo, monkeypatch, held_bytes
):
    monkeypatch.setattr(limits, "MAX_SEARCHED_BYTES", held_bytes)
    view = "from flask import request\nfrom shop.purge import purge\n"
    view += "def drop():\n    purge(request.args['a'])\n"
    audit = audited(repo, PACKAGE | {"shop/purge.py": DELETE, "shop/views.py": view})
    assert {(f.code, f.path, f.from_request) for f in audit.findings} == {
        ("R1", "shop/purge.py", True),
        ("R4", "shop/purge.py", True),
    }


def test_a_clone_that_lacks_old_contents_is_audited(repo):
    waived = WAIVER.format("R7") + function("waived", 300)
    first = repo.commit({"shop/first_name.py": LONG, "shop/waived.py": waived})
    later = {"shop/settle.py": f"{LONG}# moved\n", "shop/waived.py": f"{waived}# edited\n"}
    repo.commit(later | {"shop/first_name.py": None})
    for path in ("shop/first_name.py", "shop/waived.py"):
        blob = repo.git("rev-parse", f"{first}:{path}").strip()
        (repo.path / ".git" / "objects" / blob[:2] / blob[2:]).unlink()
    audit = tiergate.audit(repo.path, trend=2)
    assert [(d.finding.path, d.commits) for d in audit.debts] == [("shop/settle.py", 1)]
    assert [waiver.path for waiver in audit.waivers] == ["shop/waived.py"]
    assert [point.totals for point in audit.trend] == [{}, {"R7": 1}]


def test_files_that_were_not_judged_are_named(repo):
    files = {"shop/broken.py": "def f(:\n", "shop/huge.py": "x = 1\n" * 400_000, "Shop.kt": "val a"}
    audit = audited(repo, FEES | files)
    assert [file.path for file in audit.skipped] == ["shop/broken.py", "shop/huge.py"]
    assert [file.path for file in audit.not_judged] == ["Shop.kt"]
    assert audit.judged_files == 2


def test_a_spent_work_budget_is_named(repo, monkeypatch):
    for name in ("MAX_COPY_SEARCH_TOKENS", "MAX_COPY_SEARCH_TOKENS_PER_EDITED"):
        monkeypatch.setattr(f"tiergate.rules.duplication.search.{name}", 0)
    audit = audited(repo, FEES | COPY)
    assert [file.path for file in audit.skipped] == ["shop/fees.py", "shop/quotes.py"]


def test_code_that_source_imports_is_judged_whatever_its_path(repo):
    files = {"shop/examples/settle.py": LONG, "shop/app.py": "from shop.examples import settle\n"}
    assert audited(repo, PACKAGE | files).totals == {"R7": 1}


def test_folders_are_summed_and_very_large_files_listed(repo):
    large = "".join(function(f"part{n}", 30) for n in range(35))
    audit = audited(repo, {"shop/parts.py": large, "shop/settle.py": LONG, "limit.py": NUMBER})
    assert [(f.path, f.totals) for f in audit.folders] == [("shop", {"R7": 1}), (".", {"R9": 1})]
    assert [(file.path, file.lines) for file in audit.large_files] == [("shop/parts.py", 1050)]


def test_the_trend_equals_an_audit_at_each_point_and_judges_only_what_changed(repo, monkeypatch):
    changes = [
        FEES | ONE_WAY | {"shop/limit.py": NUMBER},
        COPY,
        CYCLE | {"shop/settle.py": LONG},
        {"shop/fees.py": None},
        ONE_WAY | {"shop/more.py": copy_of("fee", 30, "more")},
    ]
    shas = [repo.commit(files) for files in changes]
    alone = [(sha, tiergate.audit(repo.path, ref=sha).totals) for sha in shas]
    judged, judge = [], survey.judge_batch

    def counting(tree, files):
        judged.extend(path for path, _ in files)
        return judge(tree, files)

    monkeypatch.setattr(survey, "judge_batch", counting)
    assert [(p.sha, p.totals) for p in tiergate.audit(repo.path, trend=9).trend] == alone
    assert [totals.get("R6", 0) for _, totals in alone] == [0, 1, 1, 0, 1]
    assert judged.count("shop/limit.py") == 1
    assert [point.sha for point in tiergate.audit(repo.path, trend=3).trend] == shas[::2]
    assert [point.sha for point in tiergate.audit(repo.path, trend=1).trend] == shas[-1:]


def test_a_waiver_covers_no_further_copies_in_its_own_file(repo):
    first = WAIVER.format("R6") + function("fee", 30)
    others = copy_of("fee", 30, "second") + copy_of("fee", 30, "third")
    assert audited(repo, {"shop/fees.py": first + others}).totals == {"R6": 1}
