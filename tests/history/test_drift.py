import pytest

from tests.history.story import BO, Step, configure, found, history, modules, tell

BASE = {"src/auth/token.py": "ttl = 1\n", "src/pay/card.py": "fee = 1\n", **modules(14)}
OPENING = [Step(n, "feat: tokens", {"src/auth/token.py": f"ttl = {n + 2}\n"}) for n in range(3)]
EXEMPT = dict.fromkeys(
    [
        "package.json",
        "web/yarn.lock",
        "go.sum",
        "tsconfig.json",
        ".gitignore",
        ".env.example",
        "CHANGELOG.md",
        "tests/test_token.py",
    ],
    "\n",
)


def edited(count):
    return modules(count, text="value = 2\n")


def drift(repo, *flags):
    return found(repo, "instruction_drift", *flags)


@pytest.mark.parametrize("scope", ["src/auth", "./src/auth/", "src/auth/token.py", "src/a*/**"])
def test_scope_creep_names_the_files_outside(repo, scope):
    outside = {"src/pay/card.py": "", "src/authors.txt": "", "tests/test_card.py": ""}
    _, creep = tell(repo, Step(0, "a", EXEMPT), Step(500, "b", outside), base=BASE)
    [finding] = history(repo, "--scope", scope)["detectors"]["instruction_drift"]["findings"]
    assert (finding["kind"], finding["sha"]) == ("scope_creep", creep)
    assert set(finding["paths"]) == set(outside)
    assert drift(repo) == []


def test_source_named_like_a_change_log_is_not_exempt(repo):
    [sha] = tell(repo, Step(0, "a", {"src/history.py": ""}), base=BASE)
    assert drift(repo, "--scope", "src/auth") == [("scope_creep", sha)]
    configure(repo, drift_exempt="[src/history.py]")
    assert drift(repo, "--scope", "src/auth") == []


@pytest.mark.parametrize(
    ("subject", "kind"),
    [
        ("refactor: helpers", "unrequested_refactor"),
        ("Cleanup of helpers", "unrequested_refactor"),
        ("Simplified helpers", "unrequested_refactor"),
        ("feat: improve helpers", "unrequested_improvement"),
        ("run prettier", "unrequested_style"),
        ("feat: add a date format", None),
        ("fix(lint): new rule", None),
        ("replace .format() in style.py", None),
        ("add information", None),
    ],
)
def test_tidying_outside_the_working_set(repo, subject, kind):
    *_, last = tell(repo, *OPENING, Step(9, subject, edited(6)), base=BASE)
    assert drift(repo) == ([(kind, last)] if kind else [])


@pytest.mark.parametrize(
    "steps",
    [
        [*OPENING, Step(9, "refactor", edited(5) | EXEMPT)],
        [*OPENING, Step(123, "refactor", edited(6))],
        [*OPENING, Step(9, "refactor", edited(6), BO)],
        [*OPENING[:2], Step(2, "refactor", edited(6)), Step(3, "more")],
        [*OPENING[:2], Step(2, "a", edited(1)), Step(3, "refactor", modules(6, text="x = 3\n"))],
    ],
    ids=["five files", "new session", "another author", "among the first three", "one is inside"],
)
def test_innocent_tidying(repo, steps):
    tell(repo, *steps, base=BASE)
    assert drift(repo) == []


def test_in_a_short_session_the_first_commit_is_the_working_set(repo):
    _, last = tell(repo, OPENING[0], Step(9, "refactor", edited(6)), base=BASE)
    assert drift(repo) == [("unrequested_refactor", last)]


def test_a_change_of_layout_needs_no_subject(repo):
    *_, last = tell(repo, *OPENING, Step(9, "more", modules(6, text="value=1\n\n")), base=BASE)
    assert drift(repo) == [("unrequested_style", last)]


@pytest.mark.parametrize(
    ("others", "files", "fires"),
    [
        ((1, 1), 10, False),
        ((1, 1), 11, True),
        ((3, 5), 12, False),
        ((3, 5), 13, True),
        ((1,), 14, False),
    ],
)
def test_scope_explosion(repo, others, files, fires):
    steps = [Step(n, "work", modules(size, f"part{n}")) for n, size in enumerate(others)]
    *_, last = tell(repo, *steps, Step(9, "work", edited(files) | {"uv.lock": ""}), base=BASE)
    assert drift(repo) == [("scope_explosion", last)] * fires


def test_the_first_commit_of_a_project_is_no_explosion(repo):
    tell(repo, Step(-1, "begin", BASE), *OPENING)
    assert drift(repo) == []


def test_a_commit_is_reported_once(repo):
    *_, last = tell(repo, *OPENING, Step(9, "refactor", edited(14)), base=BASE)
    assert drift(repo) == [("unrequested_refactor", last)]
    assert drift(repo, "--scope", "src/auth") == [("scope_creep", last)]


def test_files_that_tools_write_are_no_explosion(repo):
    tell(repo, *OPENING, Step(9, "work", {f"ui/{n}.snap": "x" for n in range(14)}), base=BASE)
    assert drift(repo) == []
