import json

import pytest
from defusedxml.ElementTree import fromstring

from tests.report import samples, schemas
from tests.report.samples import COPY, EVERYTHING, PASS, REJECT, REVIEW
from tiergate.limits import MAX_SHOWN_FINDINGS
from tiergate.model import Decision, Skipped
from tiergate.report.verdict import render, render_nothing


def sarif_run(verdict):
    log = json.loads(render(verdict, "sarif"))
    schemas.SARIF.validate(log)
    return log["runs"][0]


def place_of(location):
    physical = location["physicalLocation"]
    return physical["artifactLocation"]["uri"], *physical["region"].values()


def gitlab(verdict):
    return json.loads(render(verdict, "gitlab"))


def annotations(verdict):
    return render(verdict, "github").splitlines()[1:]


def with_copy(**changes):
    return REJECT._replace(findings=(COPY._replace(**changes),))


@pytest.mark.parametrize("name", samples.VERDICTS)
def test_sarif_holds_what_github_asks_for(name):
    run = sarif_run(samples.VERDICTS[name])
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert run["properties"]["decision"] == samples.VERDICTS[name].decision
    assert set(rules) == {result["ruleId"] for result in run["results"]}
    for result in run["results"]:
        assert {"shortDescription", "fullDescription", "help"} <= rules[result["ruleId"]].keys()
        assert all(place_of(result["locations"][0]))
        fingerprints = result["partialFingerprints"]
        assert fingerprints["primaryLocationLineHash"] == fingerprints["tiergate/v1"] != ""


def test_sarif_names_both_copies_and_sets_a_hard_stop_beside_its_cause():
    copy, stop, threshold = sarif_run(REJECT)["results"]
    assert [result["level"] for result in (copy, stop, threshold)] == ["error", "error", "warning"]
    assert place_of(copy["locations"][0]) == ("shop/refunds.py", 12, 14)
    assert place_of(copy["relatedLocations"][0]) == ("shop/orders.py", 40, 42)
    assert place_of(stop["locations"][0]) == ("shop/refunds.py", 12, 12)


def test_sarif_opens_no_alert_for_what_is_waived_or_improved():
    run = sarif_run(EVERYTHING)
    told = run["invocations"][0]["toolExecutionNotifications"]
    [waived] = [each for each in told if "the two will diverge" in each["message"]["text"]]
    assert all(place_of(waived["locations"][0]))
    assert "the two will diverge" not in json.dumps(run["results"])
    assert "R7" not in {result["ruleId"] for result in run["results"]}


def test_sarif_encodes_paths_and_keeps_links_and_placeholders_as_text():
    (result,) = sarif_run(with_copy(path="a b/é#\udcff:.py", message="[a](1) {0}"))["results"]
    assert place_of(result["locations"][0])[0] == "a%20b/%C3%A9%23%FF%3A.py"
    assert result["message"]["text"].startswith(r"\[a\](1) {{0}}")


def test_sarif_for_nothing_to_judge_is_valid_and_has_no_decision():
    log = json.loads(render_nothing("sarif", "no file is staged"))
    schemas.SARIF.validate(log)
    assert log["runs"][0]["properties"] == {"decision": None}


def test_annotations_have_a_place_and_a_level():
    copy, stop, threshold = annotations(REJECT)
    assert copy.startswith("::error file=shop/refunds.py,line=12,endLine=14,title=tiergate R6 ")
    assert copy.endswith("%0AFix: Call total from shop/orders.py.")
    assert stop.startswith("::error title=tiergate HS1 ")
    assert threshold.startswith("::warning file=shop/stock.py,line=7,")
    assert annotations(PASS) == []


def test_annotations_escape_properties_and_data():
    (line,) = annotations(with_copy(path="a,b::c%0A\n.py", message="100%0A, a::b"))
    assert line.startswith("::error file=a%2Cb%3A%3Ac%250A%0A.py,line=12,")
    assert "::100%250A, a::b%0A" in line


def test_the_ten_annotations_that_github_shows_cover_every_rule():
    lines = annotations(samples.flood(MAX_SHOWN_FINDINGS + 5))
    assert any("HS1" in line for line in lines[:10])
    assert len(lines) == MAX_SHOWN_FINDINGS + 1
    assert "7 more problems not shown" in lines[-1]


def test_code_quality_issues_have_a_severity_and_a_place():
    assert [
        (i["check_name"], i["severity"], i["location"]["path"], i["location"]["lines"]["begin"])
        for i in gitlab(REJECT)
    ] == [
        ("R6", "critical", "shop/refunds.py", 12),
        ("HS1", "critical", "shop/refunds.py", 12),
        ("R9", "minor", "shop/stock.py", 7),
    ]
    assert gitlab(with_copy(critical=True))[0]["severity"] == "blocker"
    assert gitlab(PASS) == []


@pytest.mark.parametrize("fingerprint", ["", "same"])
def test_fingerprints_are_unique_and_survive_a_shift_of_lines(fingerprint):
    def fingerprints(shift):
        twins = tuple(COPY._replace(line=n + shift, fingerprint=fingerprint) for n in (1, 9))
        verdict = REJECT._replace(findings=twins, skipped=(Skipped("a.py", "too long"),))
        return [issue["fingerprint"] for issue in gitlab(verdict)]

    assert len(set(fingerprints(0))) == 3
    assert fingerprints(0) == fingerprints(40)


@pytest.mark.parametrize(
    ("verdict", "tests", "failures", "skipped"),
    [(PASS, 1, 0, 0), (REVIEW, 1, 0, 1), (REJECT, 3, 2, 1), (EVERYTHING, 9, 2, 3)],
)
def test_junit_fails_only_what_rejects_and_its_totals_add_up(verdict, tests, failures, skipped):
    (suite,) = fromstring(render(verdict, "junit"))
    stated = [int(suite.get(name)) for name in ("tests", "failures", "skipped")]
    found = [len(suite.findall(f".//{tag}")) for tag in ("testcase", "failure", "skipped")]
    assert stated == found == [tests, failures, skipped]


def test_junit_names_are_unique():
    root = fromstring(render(REJECT._replace(findings=(COPY, COPY)), "junit"))
    assert len({case.get("name") for case in root.iter("testcase")}) == 2


@pytest.mark.parametrize(
    ("decision", "command"), [(Decision.REJECT, "::error"), (Decision.REVIEW, "::warning")]
)
def test_a_decision_without_a_finding_is_still_reported(decision, command):
    verdict = PASS._replace(decision=decision, reason_codes=("R6",))
    (line,) = annotations(verdict)
    assert line.startswith(command)
    assert f"{decision} R6: staged vs HEAD" in line
    assert len(sarif_run(verdict)["results"]) == len(gitlab(verdict)) == 1


@pytest.mark.parametrize(("reason", "command"), [("HISTORY", "::error"), ("R6", "::notice")])
def test_history_is_an_error_only_when_it_rejects(reason, command):
    verdict = REJECT._replace(reason_codes=(reason,), history=EVERYTHING.history)
    assert f"\n{command} title=tiergate HISTORY::3 logging-only" in render(verdict, "github")
