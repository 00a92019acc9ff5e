import pytest

from tests.history.story import ANA, BO, Step, found, history, tell


def lines(count, name="step"):
    return "".join(f"{name}_{number} = run({number})\n" for number in range(count))


KEPT = lines(30, "kept")


def amnesia(repo, *flags):
    return found(repo, "context_amnesia", *flags)


@pytest.mark.parametrize(
    ("minute", "author", "fires"), [(60.9, ANA, True), (61, ANA, False), (5, BO, False)]
)
def test_revert_by_gits_own_line(repo, minute, author, fires):
    [first] = tell(repo, Step(0, "cache", {"a.py": "x = 2\n"}), base={"a.py": "x = 1\n"})
    message = f"No cache\n\nThis reverts commit {first}."
    [second] = tell(repo, Step(minute, message, {"a.py": "x = 1\n"}, author))
    assert amnesia(repo) == [("revert", second)] * fires
    assert history(repo)["minutes_wasted"] == 60 * fires


@pytest.mark.parametrize(
    ("subject", "content", "fires"),
    [
        ("undo the cache", "x = 1\n", True),
        ("Rollback", "x = 1\nextra = 1\n", True),
        ("back out the cache", "x = 1\n", True),
        ("feat: add undo button", "x = 2\nundo = 1\n", False),
        ("revert to a third value", "x = 3\n", False),
        ("lower x", "x = 1\n", False),
    ],
)
def test_revert_by_word_needs_content_that_reverses(repo, subject, content, fires):
    steps = Step(0, "cache", {"a.py": "x = 2\n"}), Step(5, subject, {"a.py": content})
    _, last = tell(repo, *steps, base={"a.py": "x = 1\n"})
    assert amnesia(repo) == [("revert", last)] * fires


def test_without_diffs_a_quoted_subject_is_an_inferred_revert(repo):
    tell(repo, Step(0, "cache"), Step(5, 'Revert "cache"'), Step(6, 'Revert "other"'))
    [finding] = history(repo, "--messages-only")["detectors"]["context_amnesia"]["findings"]
    assert finding["inferred"]


@pytest.mark.parametrize(
    ("deleted", "back", "fires"),
    [
        (11, Step(60, "parser", {"a.py": KEPT + lines(11)}), True),
        (10, Step(5, "parser", {"a.py": KEPT + lines(10)}), False),
        (12, Step(5, "parser", {"b.py": lines(6)}), True),
        (12, Step(5, "parser", {"b.py": lines(5)}), False),
        (12, Step(61, "parser", {"b.py": lines(12)}), False),
        (12, Step(5, "parser", {"a.py": KEPT + lines(40, "new")}), False),
        (12, Step(5, "refactor: parser", {"b.py": lines(12)}), False),
        (12, Step(5, "Restructure the parser", {"b.py": lines(12)}), False),
        (12, Step(5, "parser", {"b.py": lines(12)}, BO), False),
    ],
)
def test_reimplementation_puts_back_half_of_those_lines(repo, deleted, back, fires):
    _, last = tell(
        repo, Step(0, "drop", {"a.py": KEPT}), back, base={"a.py": KEPT + lines(deleted)}
    )
    assert amnesia(repo) == [("reimplementation", last)] * fires


@pytest.mark.parametrize(
    "first",
    [{"a.py": KEPT + lines(12, "new")}, {"a.py": KEPT, "moved.py": lines(11)}],
    ids=["adds as much", "moves them"],
)
def test_what_is_no_deletion(repo, first):
    steps = Step(0, "a", first), Step(5, "b", {"b.py": lines(12)})
    tell(repo, *steps, base={"a.py": KEPT + lines(12)})
    assert amnesia(repo) == []


def test_a_lock_file_written_anew_is_no_reimplementation(repo):
    lock = {"yarn.lock": lines(20)}
    tell(repo, Step(0, "a", {"yarn.lock": None}), Step(5, "b", lock), base=lock)
    assert amnesia(repo) == []


SEVEN = "fix: one two three four five six"


@pytest.mark.parametrize(
    ("subjects", "last_minute", "fires"),
    [
        (["fix(auth): token refresh"] * 3, 60, True),
        (["fix(auth): token refresh"] * 3, 61, False),
        (["fix(auth): token refresh"] * 2, 9, False),
        (["fix(auth): token", "fix(auth): cookie", "fix(auth): logout"], 9, False),
        ([f"fix({scope}): retry the slow call on timeout" for scope in "abc"], 9, False),
        (["feat(auth): token refresh"] * 3, 9, False),
        ([SEVEN, SEVEN, f"{SEVEN} red blue"], 9, True),  # 7 of 9
        ([SEVEN, SEVEN, f"{SEVEN} red blue pink"], 9, False),  # 7 of 10
    ],
)
def test_repeated_fix(repo, subjects, last_minute, fires):
    steps = [Step(n, subject, {"a.py": f"x = {n}\n"}) for n, subject in enumerate(subjects)]
    *_, last = tell(repo, *steps[:-1], steps[-1]._replace(minute=last_minute))
    assert amnesia(repo) == [("repeated_fix", last)] * fires


def back_and_forth(minutes):
    for minute in minutes:
        yield Step(minute, "raise", {"a.py": f"x = {minute}.5\n"})
        yield Step(minute + 4, "undo that", {"a.py": "x = 0\n"})


@pytest.mark.parametrize(
    ("minutes", "health"),
    [((0, 10), "warning"), ((0, 10, 20), "critical"), ((0, 10, 500), "warning")],
)
def test_three_incidents_in_one_session_are_critical(repo, minutes, health):
    tell(repo, *back_and_forth(minutes), base={"a.py": "x = 0\n"})
    report = history(repo)
    assert (report["health"], report["minutes_wasted"]) == (health, 4 * len(minutes))
    assert report["advice"][0].startswith("Stop") == (health == "critical")


@pytest.mark.parametrize(("path", "count"), [("notes.txt", 1), ("tasks.jsonl", 0)])
def test_rows_of_data_that_come_back_are_no_reimplementation(repo, path, count):
    rows = "".join(f'{{"id": {n}}}\n' for n in range(20))
    tell(repo, Step(0, "sync", {path: ""}), Step(1, "sync", {path: rows}), base={path: rows})
    assert len(found(repo, "context_amnesia")) == count
