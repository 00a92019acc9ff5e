"""What R1 and R4 say about where a value comes from, and about what they could not trace."""

import pytest

import tiergate
from tiergate import limits
from tiergate.analysis.flow import callers
from tiergate.analysis.safety import exposure

DISK = "import shutil\n\n\ndef wipe(folder):\n    shutil.rmtree(folder)\n"
SERVICE = "from app.disk import wipe\n\n\ndef close(room):\n    wipe(room)\n"
WEB = """from flask import request
from app.service import close


def view():
    name = request.args["room"]
    close(name)
"""
JOB = "import tempfile\nfrom app.service import close\n\nclose(tempfile.mkdtemp())\n"


def judge_new_delete(repo, caller, **options):
    repo.stage({"app/service.py": SERVICE, "app/start.py": caller})
    repo.git("commit", "-q", "-m", "before")
    repo.stage({"app/disk.py": DISK})
    return tiergate.check(repo.path, **options)


@pytest.mark.parametrize("use_cache", [True, False])
def test_a_finding_names_the_source_and_the_calls_in_untouched_files(repo, use_cache):
    verdict = judge_new_delete(repo, WEB, use_cache=use_cache)

    findings = [finding for finding in verdict.findings if finding.critical]
    assert [finding.code for finding in findings] == ["R1", "R4"]
    for finding in findings:
        assert "a request (`flask.request.args.room` at app/start.py:6)" in finding.message
        places = [(place.path, place.line) for place in finding.related]
        assert places == [("app/start.py", 6), ("app/start.py", 7), ("app/service.py", 5)]


def test_within_the_budget_a_folder_of_its_own_passes(repo):
    assert judge_new_delete(repo, JOB).decision == "PASS"


@pytest.mark.parametrize(
    ("module", "budget"),
    [
        (exposure, "MAX_CALLS_FOLLOWED"),
        (callers, "MAX_CALLER_SEARCHES"),
        (callers, "MAX_CALLER_FILES"),
    ],
)
def test_past_the_budget_the_action_is_named(repo, monkeypatch, module, budget):
    monkeypatch.setattr(module, budget, 1)

    verdict = judge_new_delete(repo, JOB)

    assert verdict.decision == "REVIEW"
    [skipped] = verdict.skipped
    assert skipped.path == "app/disk.py"
    assert "budget" in skipped.why
    assert "line 5" in skipped.why


def test_layers_of_helpers_cost_their_calls_and_not_their_paths(repo, monkeypatch):
    monkeypatch.setattr(exposure, "MAX_CALLS_FOLLOWED", 200)  # There are 3.2 million paths.
    layers = "".join(f"def _step{n + 1}(p):\n" + f"    _step{n}(p)\n" * 20 for n in range(5))
    first = "import shutil, tempfile\ndef _step0(p):\n    shutil.rmtree(p)\n"
    repo.stage({"app/steps.py": f"{first}{layers}_step5(tempfile.mkdtemp())\n"})

    verdict = tiergate.check(repo.path)

    assert not verdict.skipped
    assert not [finding for finding in verdict.findings if finding.code in ("R1", "R4")]


def test_constant_statements_are_one_finding_for_each_function(repo):
    deletes = [f'    db.execute("DELETE FROM {table}")\n' for table in ("a", "b", "c")]
    repo.stage({"app/db.py": f"def clear(db):\n{''.join(deletes)}\n\ndef other(db):\n{deletes[0]}"})

    findings = [finding for finding in tiergate.check(repo.path).findings if finding.code == "R1"]

    lines = [(finding.line, [place.line for place in finding.related]) for finding in findings]
    assert lines == [(2, [3, 4]), (8, [])]


def test_a_call_of_many_overriding_methods_is_followed_once(repo, monkeypatch):
    monkeypatch.setattr(exposure, "MAX_CALLS_FOLLOWED", 100)  # Each of 20 methods has 20 callers.
    store = "class Store{0}:\n    def drop_files(self, p):\n        _wipe(p)\n"
    stores = "".join(map(store.format, range(20)))
    calls = "def job(store):\n" + "    store.drop_files(tempfile.mkdtemp())\n" * 20
    first = "import shutil, tempfile\ndef _wipe(p):\n    shutil.rmtree(p)\n"
    repo.stage({"app/stores.py": first + stores + calls})

    verdict = tiergate.check(repo.path)

    assert not verdict.skipped
    assert not [finding for finding in verdict.findings if finding.code in ("R1", "R4")]


def test_a_costly_helper_is_not_summarised_again_for_each_field(repo, monkeypatch):
    monkeypatch.setattr(limits, "MAX_NODE_VISITS", 100_000)  # Twenty summaries take twice that.
    monkeypatch.setattr(limits, "MAX_NODE_VISITS_PER_BYTE", 0)
    load = "def load(given):\n    return [" + "given,\n" * 1000 + "]\n"
    guards = "".join(f"    if state.part{n} != 'ok':\n        raise OSError\n" for n in range(20))
    wipe = f"def wipe(folder, given):\n    state = load(given)\n{guards}    shutil.rmtree(folder)\n"
    repo.commit({"app/state.py": load})
    repo.stage({"app/disk.py": f"import shutil\nfrom app.state import load\n{wipe}"})

    verdict = tiergate.check(repo.path)

    assert not verdict.skipped
    assert [finding.code for finding in verdict.findings if finding.critical] == ["R1", "R4"]
