"""What may turn a structural REJECT into a REVIEW."""

from tests.gate.code import DELETE, GUARD, PACKAGE, function, outcome

PURGE = "shutil.rmtree(account.folder)"
CONFIRM = "if input('Delete it? ') != 'yes':\n    return"


def settle(lines, *first):
    return {"shop/a.py": "import shutil\n" + function("settle", lines, *first)}


def test_deleting_an_unguarded_action_elsewhere_justifies_nothing(judged):
    verdict = judged(PACKAGE | {"shop/old.py": DELETE}, {"shop/old.py": None} | settle(200))
    assert verdict.evidence["E5"].strength == "strong"
    assert outcome(verdict) == "REJECT R7"


def test_a_confirmation_justifies_the_lines_that_it_adds(judged):
    verdict = judged(PACKAGE | settle(150, PURGE), settle(151, CONFIRM, PURGE))
    assert outcome(verdict) == "REVIEW E5 R1 R7"


def test_one_guard_does_not_justify_the_rest_of_the_growth(judged):
    assert outcome(judged(PACKAGE | settle(60), settle(230, GUARD))) == "REJECT R7"


def test_growth_that_is_all_guards_is_justified(judged):
    guards = [GUARD.replace("owner", f"field_{n}") for n in range(30)]
    assert outcome(judged(PACKAGE | settle(140), settle(170, *guards))) == "REVIEW R2 R7"
