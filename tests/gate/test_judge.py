"""The verdict as a whole: its config, deltas, evidence, fingerprints and counts."""

import pytest

import tiergate
from tests.gate.code import (
    COPY,
    DELETE,
    FEES,
    ONE_WAY,
    PACKAGE,
    bare_numbers,
    function,
    having,
    npm_project,
    outcome,
)
from tests.rules.table import all_cases
from tiergate.errors import ConfigError
from tiergate.model import Surface

NO_R6 = "rules: {R6: off}\n"


class TestConfig:
    def test_a_change_cannot_loosen_its_own_gate(self, repo, judged):
        verdict = judged(FEES, COPY | {".tiergate.yaml": NO_R6})
        assert outcome(verdict) == "REJECT HS1 R6"
        assert "next change" in verdict.notes[0]

    def test_the_next_change_is_judged_by_it(self, judged):
        assert outcome(judged(FEES | {".tiergate.yaml": NO_R6}, COPY)) == "PASS"

    @pytest.mark.parametrize(("before", "after"), [(NO_R6, None), ("rulez: {}\n", NO_R6)])
    def test_deleting_or_mending_it_is_reviewed(self, judged, before, after):
        verdict = judged({".tiergate.yaml": before}, {".tiergate.yaml": after})
        assert outcome(verdict) == "REVIEW CONFIG"

    def test_breaking_it_is_refused(self, judged):
        with pytest.raises(ConfigError, match="rulez"):
            judged(FEES, {".tiergate.yaml": "rulez: {}\n"})

    @pytest.mark.parametrize(
        ("after", "expected"),
        [
            ({"ci/gate.yaml": NO_R6}, "REVIEW CONFIG"),
            ({"ci/gate.yaml": NO_R6} | COPY, "REJECT HS1 R6"),
            ({"ci/other.yaml": NO_R6}, "PASS"),
        ],
    )
    def test_the_same_holds_for_a_named_file(self, repo, judged, after, expected):
        before = FEES | {"ci/gate.yaml": "exclude: [old/]\n"}
        assert outcome(judged(before, after, config=repo.path / "ci/gate.yaml")) == expected

    @pytest.mark.parametrize(
        ("rules", "after", "expected"),
        [
            ("HS1: off", COPY, "REJECT R6"),
            ("R4: off", {"shop/purge.py": DELETE}, "REVIEW R1"),
            ("COST: off", {"shop/a.py": function("a", 60)}, "PASS"),
            ("COST: {max_growth: 8}", {"shop/a.py": function("a", 9)}, "REVIEW COST"),
        ],
    )
    def test_settings_reach_the_decision(self, judged, rules, after, expected):
        assert outcome(judged(FEES | {".tiergate.yaml": f"rules:\n  {rules}\n"}, after)) == expected


def test_m1_counts_the_lines_that_people_maintain(judged):
    counted = ["shop/a.py", "tests/test_a.py", "deploy.yaml", "native/a.c", "pyproject.toml"]
    others = [
        "README.md",
        "docs/a.py",
        "vendor/a.py",
        "a_pb2.py",
        "uv.lock",
        "old/a.py",
        "old/a.json",
    ]
    before = {".tiergate.yaml": "exclude: [old/]\n"}
    assert judged(before, dict.fromkeys(counted + others, "# one\n\n")).metrics.M1 == 10


def test_the_counts_beside_m1(judged):
    text = "# Two.\ndef total(a, b):\n    return _half(a)\n\ndef _half(a):\n    return a\n"
    assert judged(PACKAGE, {"shop/a.py": text}).metrics.surface == Surface(
        code_lines=4, modules=1, exports=1, functions=2, parameters=3
    )


def test_a_method_that_stands_apart_from_its_type_is_an_export(judged):
    text = "package shop\n\nfunc (c *Cart) Total() int { return c.sum }\n"
    assert judged({}, {"shop/cart.go": text}).metrics.surface.exports == 1


def test_m3_follows_its_formula(judged):
    # Before: 0.1 * 150 * (1 + 150/50) = 60. After, with one branch: (1 + 12.5) * 3.5 = 47.25.
    after = {"shop/a.py": function("a", 125, "if account: account.open()")}
    verdict = judged({"shop/a.py": function("a", 150), "shop/b.py": function("b", 99)}, after)
    assert pytest.approx(100 * (47.25 - 60) / 60, abs=0.1) == verdict.metrics.M3


def test_what_was_not_measured_is_never_zero(judged):
    evidence = judged(FEES, {"package.json": "{"}).evidence
    for code in ("E1", "E2", "E4"):
        assert (evidence[code].source, evidence[code].value) == ("not measured", None)
        assert evidence[code].how_to_supply
    assert {(evidence[c].source, evidence[c].value) for c in ("E3", "E5", "E6")} == {
        ("computed", 0)
    }


def branching(count):
    return {"shop/a.py": function("a", 12, *(f"if account.on_{n}: go()" for n in range(count)))}


@pytest.mark.parametrize(
    ("before", "after", "code", "expected"),
    [
        (npm_project(kit=10), npm_project(), "E2", (-10, "strong", False)),
        (npm_project(), npm_project(kit=1), "E2", (1, "none", True)),
        (branching(5), branching(0), "E3", (-5, "strong", False)),
        (branching(4), branching(0), "E3", (-4, "none", False)),
        (branching(0), branching(5), "E3", (5, "none", True)),
        (FEES, branching(5), "E3", (0, "none", False)),
        (FEES, {"shop/purge.py": DELETE}, "E5", (1, "none", True)),
        (FEES | COPY, {"shop/quotes.py": None}, "E6", (-30, "moderate", False)),
        (ONE_WAY, {"shop/mail.py": "import shop.people\n"}, "E6", (1, "none", False)),
    ],
)
def test_computed_evidence(judged, before, after, code, expected):
    measured = judged(before, after).evidence[code]
    assert (measured.value, measured.strength, measured.worse) == expected


def test_fingerprints_are_unique_and_survive_line_shifts(repo, judged):
    after = COPY | {"shop/a.py": function("a", 170, *bare_numbers(1) * 2), "shop/b.py": DELETE}
    first = judged(FEES, after).findings
    repo.stage({path: "import os\n\n\n" + text for path, text in after.items()})
    second = tiergate.check(repo.path).findings
    assert [found.line for found in first] != [found.line for found in second]
    assert [found.fingerprint for found in first] == [found.fingerprint for found in second]
    assert len({found.fingerprint for found in first}) == len(first) > 5


def test_files_in_unknown_languages_are_counted(judged):
    verdict = judged(
        FEES, {"src/a.c": "int a;\n", "src/B.kt": "val b = 1\n", "notes.md": "words\n"}
    )
    assert (verdict.files, verdict.unknown_language_files, verdict.touches_code) == (3, 2, False)


def test_one_change_to_packages_in_every_language(judged):
    critical = {
        case.language: case for case in all_cases() if case.expect.get("R1") == "critical"
    }.items()
    before = {f"packages/{name}/{p}": t for name, case in critical for p, t in case.before.items()}
    after = {f"packages/{name}/{p}": t for name, case in critical for p, t in case.after.items()}
    verdict = judged(before, after)
    packages = {found.path.split("/")[1] for found in verdict.findings if found.critical}
    assert len(packages) == 8
    assert "R8" not in having(verdict) and not verdict.skipped


@pytest.mark.parametrize(("marked", "codes"), [("lib/**", ("CONFIG",)), ("other/**", ("R1", "R4"))])
def test_a_change_cannot_hide_its_own_code_by_an_attribute(repo, marked, codes):
    repo.commit({"README.md": "start"})
    repo.stage(
        {
            ".gitattributes": f"{marked} linguist-vendored\n",
            "lib/wipe.py": "import shutil\n\ndef wipe(path):\n    shutil.rmtree(path)\n",
        }
    )
    assert tuple(repo.run("check", "--format", "json").json["reason_codes"]) == codes
