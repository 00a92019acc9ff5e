import json

import pytest
from jsonschema import ValidationError

from tests.report import samples, schemas
from tiergate import model
from tiergate.limits import MAX_SHOWN_FINDINGS
from tiergate.report import replay
from tiergate.report.verdict import render, render_nothing


def document(verdict):
    return json.loads(render(verdict, "json"))


@pytest.mark.parametrize("name", samples.VERDICTS)
def test_a_verdict_follows_the_schema(name):
    schemas.REPORT.validate(document(samples.VERDICTS[name]))


def test_the_names_that_scripts_depend_on():
    report = document(samples.EVERYTHING)
    assert (report["schema_version"], report["decision"]) == (1, "REJECT")
    assert report["reason_codes"] == ["HS1", "R6"]
    assert [report["metrics"][name] for name in ("M1", "M2", "M3")] == [38, 50, 41.5]
    assert report["metrics"]["surface"]["code_lines"] == 30
    unmeasured = {"source": "not measured", "value": None, "strength": "none"}
    assert unmeasured.items() <= report["evidence"]["E1"].items()
    copy = {"code": "R6", "effect": "violated", "path": "shop/refunds.py", "line": 12}
    assert copy.items() <= report["findings"][2].items()
    assert report["skipped"] == [{"path": "shop/big.py", "why": "it is over 2 MB"}]


def test_json_is_never_capped():
    count = MAX_SHOWN_FINDINGS * 2
    assert len(document(samples.flood(count))["findings"]) == count + 2


def test_nothing_to_judge_has_no_decision_and_no_figures():
    report = json.loads(render_nothing("json", "no file is staged"))
    schemas.REPORT.validate(report)
    assert (report["decision"], report["metrics"]) == (None, None)


@pytest.mark.parametrize(
    "damage",
    [
        lambda report: report.update(decision="FINE"),
        lambda report: report.update(decision=None),
        lambda report: report.update(metrics=None),
        lambda report: report["evidence"]["E1"].update(value=0),
        lambda report: report["findings"][0].pop("line"),
    ],
)
def test_the_schema_refuses_a_wrong_report(damage):
    report = document(samples.REJECT)
    damage(report)
    with pytest.raises(ValidationError):
        schemas.REPORT.validate(report)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("metrics", model.Metrics),
        ("finding", model.Finding),
        ("place", model.Place),
        ("skipped", model.Skipped),
        ("evidence", model.Evidence),
        ("review", model.Review),
        ("history_note", model.HistoryNote),
        ("attempt", model.Attempt),
    ],
)
def test_the_schema_describes_every_field_of_the_model(name, kind):
    described = schemas.REPORT.schema["$defs"][name]["properties"]
    assert set(described) == set(kind._fields)


def test_the_schemas_describe_every_top_level_key():
    replayed = json.loads(replay.render(samples.REPLAY, "json"))
    assert set(document(samples.PASS)) <= set(schemas.REPORT.schema["properties"])
    assert set(replayed) == set(schemas.REPLAY.schema["properties"])


def test_the_two_schemas_agree_on_what_both_hold():
    ours, theirs = schemas.REPORT.schema["$defs"], schemas.REPLAY.schema["$defs"]
    agreed = {name for name in ours if ours[name] == theirs.get(name)}
    assert agreed == {"metrics", "finding", "difference", "place", "skipped"}
