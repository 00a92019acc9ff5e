import pytest

import tiergate
from tests.gate.code import (
    COPY,
    CYCLE,
    DELETE,
    FEES,
    ONE_WAY,
    PACKAGE,
    SOURCE_TEXT_TEST,
    bare_numbers,
    behaviour_test,
    copy_of,
    function,
    having,
    outcome,
)
from tiergate import Effect

ALLOW = "# tiergate: allow R7 one line for each tariff\n"
LONG = function("settle", 170)
WAIVED = "REVIEW WAIVER"
REJECTED = "REJECT HS1 R7"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ALLOW + LONG, WAIVED),
        (ALLOW + "# More words.\n\n" + LONG, WAIVED),
        (ALLOW + "@route(\n    '/settle',\n)\n@cached\n" + LONG, WAIVED),
        ("@cached  " + ALLOW + LONG, WAIVED),
        (LONG.replace(":\n", ":  " + ALLOW, 1), WAIVED),
        (LONG.replace("    return", f"    {ALLOW}    return"), WAIVED),
        ("# tiergate: allow r9, R7: both are meant\n" + LONG, WAIVED),
        (ALLOW + function("other", 5) + LONG, REJECTED),
        (ALLOW + "import os\n" + LONG, REJECTED),
        (LONG + ALLOW, REJECTED),
        (ALLOW.replace("R7", "R6") + LONG, REJECTED),
        (function("settle", 170, f"account.note({ALLOW!r})"), REJECTED),
        (function("settle", 170, f'"""{ALLOW}"""'), REJECTED),
    ],
    ids=range(13),
)
def test_a_comment_waives_at_its_place_alone(judged, text, expected):
    assert outcome(judged(PACKAGE, {"shop/settle.py": text})) == expected


@pytest.mark.parametrize(
    ("words", "why"),
    [("R7", "no reason"), ("R7 - ...", "no reason"), ("R7 R6", "no reason"), ("HS1 ok", "no rule")],
)
def test_a_faulty_waiver_waives_nothing_and_says_why(judged, words, why):
    verdict = judged(PACKAGE, {"shop/settle.py": f"# tiergate: allow {words}\n{LONG}"})
    assert outcome(verdict) == REJECTED
    assert why in next(found.message for found in verdict.findings if found.code == "WAIVER")


MEMBERS = {
    "a.py": "class A:\n  # W\n  @r(\n    x)\n  def f(s, x):\n    return x > 75\n  G\n",
    "a.ts": "class A {\n  /* W */\n  @r(\n    x)\n  f(x) {\n    return x > 75 }\n  G\n}\n",
    "a.js": "app.use(() => {\n  // W\n  on(x => {\n    return x > 75 })\n  G\n})\n",
    "a.go": "package a\n// W\nfunc f(x int) bool {\n  return x > 75 }\nG\n",
    "a.rs": "impl A {\n  // W\n  #[cfg(\n    x)]\n  fn f(x: u32) -> bool {\n    x > 75 }\n  G\n}\n",
    "A.java": "class A {\n  // W\n  @R(\n  x)\n  boolean f(int x) {\n  return x > 75; }\n  G\n}\n",
    "a.rb": "class A\n  # W\n  def f(x)\n    x > 75\n  end\n  G\nend\n",
    "a.php": "<?php\nclass A {\n  // W\n  #[R]\n  function f($x) {\n  return $x > 75; }\n  G\n}\n",
}
NEXT_MEMBERS = {
    "a.py": "def g(s, x): return x > 85",
    "a.ts": "g(x) { return x > 85 }",
    "a.js": "on(x => x > 85)",
    "a.go": "func g(x int) bool { return x > 85 }",
    "a.rs": "fn g(x: u32) -> bool { x > 85 }",
    "A.java": "boolean g(int x) { return x > 85; }",
    "a.rb": "def g(x) = x > 85",
    "a.php": "function g($x) { return $x > 85; }",
}


@pytest.mark.parametrize("name", MEMBERS)
def test_a_comment_above_a_member_covers_it_and_not_the_next(judged, name):
    text = MEMBERS[name].replace("G", NEXT_MEMBERS[name])
    verdict = judged(PACKAGE, {f"src/{name}": text.replace("W", "tiergate: allow R9 by contract")})
    found = {f.effect: f for f in verdict.findings if f.code == "R9"}
    assert "75" in found[Effect.WAIVED].message and "85" in found[Effect.VIOLATED].message
    assert found[Effect.WAIVED].waiver == "by contract"


def test_a_comment_above_a_field_does_not_cover_the_rest_of_its_class(judged):
    text = "class A:\n  # tiergate: allow R9 agreed\n  low = (\n    x > 75)\n  high = x > 85\n"
    verdict = judged(PACKAGE, {"shop/a.py": text})
    places = [(f.effect, f.line) for f in verdict.findings if f.code == "R9"]
    assert places == [(Effect.VIOLATED, 5), (Effect.WAIVED, 4)]


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ({"shop/a.py": ALLOW + function("settle", 230)} | behaviour_test("a", "settle"), "PASS"),
        ({"shop/a.py": ALLOW + copy_of("settle", 230, "new")} | behaviour_test("a", "new"), "PASS"),
        (
            {"shop/a.py": "", "shop/b.py": ALLOW + function("settle", 230)}
            | behaviour_test("b", "settle"),
            "PASS",
        ),
        ({"shop/a.py": LONG}, "PASS"),
        ({"shop/a.py": function("settle", 230)}, REJECTED),
        ({"shop/a.py": ALLOW.replace("tariff", "fee") + LONG}, WAIVED),
        ({"shop/a.py": LONG + ALLOW + function("other", 170)}, WAIVED),
    ],
    ids=["grown", "renamed", "moved", "removed", "removed and grown", "reworded", "passed on"],
)
def test_an_old_comment_goes_on_covering_its_function(judged, after, expected):
    assert outcome(judged(PACKAGE | {"shop/a.py": ALLOW + LONG}, after)) == expected


def test_a_waived_violation_feeds_no_delta(judged):
    branches = [f"if account.has_{n}: account.use_{n}()" for n in range(30)]
    after = {"shop/a.py": ALLOW + function("settle", 230, *branches)}
    verdict = judged(PACKAGE | {"shop/a.py": ALLOW + LONG}, after)
    assert having(verdict, Effect.WAIVED) == ["R7"]
    assert (verdict.metrics.M2, verdict.metrics.M3, verdict.evidence["E3"].value) == (0, 0, 0)


def test_waived_numbers_feed_no_stop(judged):
    text = "# tiergate: allow R9 from the tariff\n" + function("level", 30, *bare_numbers(3))
    assert outcome(judged(PACKAGE, {"shop/a.py": text})) == WAIVED


def test_a_waived_import_feeds_no_stop(judged):
    text = "# tiergate: allow R8 until the split\n" + CYCLE["shop/people.py"]
    verdict = judged(ONE_WAY, {"shop/people.py": text})
    assert (outcome(verdict), verdict.evidence["E6"].value) == (WAIVED, 0)


def test_a_test_of_source_text_can_be_waived(judged):
    text = "# tiergate: allow R10 it checks the licence header\n" + SOURCE_TEXT_TEST
    verdict = judged(FEES, {"tests/test_a.py": text + SOURCE_TEXT_TEST.replace("_it", "_more")})
    assert (having(verdict), having(verdict, Effect.WAIVED)) == (["R10"], ["R10"])


@pytest.mark.parametrize("path", ["shop/fees.py", "shop/quotes.py"])
def test_a_new_waiver_may_stand_at_either_copy(judged, path):
    after = FEES | COPY
    after[path] = "# tiergate: allow R6 they will part\n" + after[path]
    verdict = judged(FEES, after)
    assert (outcome(verdict), verdict.evidence["E6"].value) == (WAIVED, 0)


def test_an_old_waiver_at_the_original_allows_no_more_copies(judged):
    original = "# tiergate: allow R6 they will part\n" + FEES["shop/fees.py"]
    after = COPY | {"shop/fees.py": original + "x = 1\n"}
    assert outcome(judged({"shop/fees.py": original}, after)) == "REJECT HS1 R6"


@pytest.mark.parametrize(("codes", "expected"), [("R1", "REVIEW R4"), ("R1 R4", WAIVED)])
def test_an_action_is_critical_only_while_both_rules_stand(judged, codes, expected):
    text = DELETE.replace("def", f"# tiergate: allow {codes} only the installer calls it\ndef")
    assert outcome(judged(PACKAGE, {"shop/purge.py": text})) == expected


def test_a_dependency_is_waived_in_its_manifest(judged):
    lock = "".join(f"part{n}==1.0\n    # via kit\n" for n in range(12))
    after = {
        "requirements.in": "# tiergate: allow R5 nothing smaller reads this format\nkit\n",
        "requirements.txt": f"kit==1.0\n    # via -r requirements.in\n{lock}",
    }
    verdict = judged({"requirements.in": "", "requirements.txt": ""}, after)
    assert (outcome(verdict), having(verdict, Effect.WAIVED)) == (WAIVED, ["R5"])


@pytest.mark.parametrize(
    ("trailer", "expected"),
    [
        ("Gate-Waive: R7 one line for each tariff", WAIVED),
        ("gate-waive: R7 one line for each tariff", WAIVED),
        ("Gate-Waive: R7\nSigned-off-by: author", REJECTED),
        ("Gate-Waive: R6 another rule", REJECTED),
        ("We could add Gate-Waive: R7 with a reason.", REJECTED),
    ],
)
def test_a_trailer_of_any_commit_in_a_range(repo, trailer, expected):
    base = repo.commit(PACKAGE, "Start\n\nGate-Waive: R7 before the range")
    repo.commit({"shop/settle.py": LONG})
    repo.commit({"notes.txt": "later"}, f"Explain\n\n{trailer}")
    assert outcome(tiergate.check(repo.path, base=base)) == expected


def test_a_trailer_ends_with_its_commit(repo):
    repo.commit({"shop/settle.py": LONG}, "Settle\n\nGate-Waive: R7 one line for each tariff")
    assert outcome(tiergate.check(repo.path, commit="HEAD")) == WAIVED
    repo.stage({"shop/settle.py": function("settle", 230)})
    assert outcome(tiergate.check(repo.path)) == REJECTED
