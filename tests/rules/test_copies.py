"""R6 across edits: what is found, what the finding says differs, and what the search leaves out."""

import re

import pytest

import tiergate
from tests.rules.table import LANGUAGE_NAMES, cases_of
from tiergate.model import Decision, Difference, Effect
from tiergate.rules.duplication import search

LANGUAGES = [name for name in LANGUAGE_NAMES if name != "javascript"]


def original_in(language):
    """The path and text of the function that prices shipping, which each language's cases share."""
    before = cases_of(language)["twins-merged"].before
    return next((path, text) for path, text in before.items() if re.search("(?i)tax_?rate", text))


def copies(repo):
    verdict = tiergate.check(repo.path)
    assert not verdict.skipped
    return [f for f in verdict.findings if f.code == "R6" and f.effect is Effect.VIOLATED]


def judge_copy(repo, language, edit):
    path, text = original_in(language)
    repo.commit({path: text})
    repo.stage({re.sub(r"(\.\w+)$", r"Returns\1", path): edit(text)})
    (found,) = copies(repo)
    assert found.related[0].path == path
    return found


def line_with(pattern, text):
    return re.search(f"(?im)^.*{pattern}.*\n", text)[0]


def line_number(pattern, text):
    return text[: text.index(line_with(pattern, text))].count("\n") + 1


def test_a_text_is_told_from_a_name_of_the_same_spelling(repo):
    steps = (f"    if rows > {n}:\n        rows = step{n}(rows, rows * {n})\n" for n in range(15))
    text = f"def load(rows):\n{''.join(steps)}".replace("step7(rows,", 'step7(rows, "rows",')
    repo.commit({"app/a.py": text})
    repo.stage({"app/b.py": text.replace('"rows"', '"cells"')})
    (found,) = copies(repo)
    assert found.message.endswith('with `"cells"` in place of `"rows"`')


@pytest.mark.parametrize("language", LANGUAGES)
def test_another_member_blocks_and_is_named(repo, language):
    _, text = original_in(language)
    member, line = re.search("(?i)express_?factor", text)[0], line_number("express_?factor", text)
    found = judge_copy(repo, language, lambda text: text.replace(member, "rush"))
    assert found.differences == (Difference("rush", member, line, line, line, line),)
    assert found.message.endswith(f", with `rush` in place of `{member}`")
    assert not found.borderline


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_dropped_statement_is_named(repo, language):
    dropped = line_with("packing_?fee", original_in(language)[1])
    found = judge_copy(repo, language, lambda text: text.replace(dropped, ""))
    assert found.message.endswith(f", with `{dropped.strip()}` left out")


@pytest.mark.parametrize("language", LANGUAGES)
def test_statements_in_another_order_still_count(repo, language):
    def swap(text):
        line = line_with("packing_?fee", text)
        following = text.partition(line)[2].splitlines(keepends=True)[0]
        return text.replace(line + following, following + line)

    found = judge_copy(repo, language, swap)
    assert found.message.endswith("` moved")
    assert found.amount > 22


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_copy_that_is_edited_throughout_is_borderline(repo, language):
    def edit(text):
        fee = line_with("packing_?fee", text)
        text = text.replace(fee, fee + re.sub("(?i)packing_?fee", "label_fee", fee))
        return re.sub("(?i)base_?price|express_?factor|surcharge|limit", lambda m: m[0][::-1], text)

    found = judge_copy(repo, language, edit)
    assert found.borderline
    assert len(found.differences) == 5
    assert found.message.endswith(" and 2 more differences")


def test_changed_literals_are_listed_in_json_with_their_quotes(repo):
    path, text = original_in("python")
    repo.commit({path: text})
    repo.stage({"returns.py": text.replace('"fragile"', '"glass"').replace(", 2)", ", 3)")})
    findings = repo.run("check", "--format", "json").json["findings"]
    (found,) = (finding for finding in findings if finding["code"] == "R6")
    pairs = [(each["text"], each["original_text"]) for each in found["differences"]]
    assert pairs == [('"glass"', '"fragile"'), ("3", "2")]
    assert found["fix"].endswith("Pass what differs as parameters.")


def look_alike(family, name="read"):
    """Such functions call the same things in the same order, each with constants of its own."""
    steps = (f"    row.f{n}(parse(row, A{family}_{n}, B{family}_{n}))\n" for n in range(24))
    return f"def {name}(row):\n{''.join(steps)}\n"


@pytest.mark.parametrize("files", [1, 30], ids=["in one file", "in many files"])
def test_a_copy_is_found_behind_look_alikes(repo, files):
    texts = dict.fromkeys((f"m{n:02}.py" for n in range(files)), "")
    for family in range(30):
        texts[f"m{family % files:02}.py"] += look_alike(family, f"read_{family}")
    repo.commit(texts)
    repo.stage({"new.py": look_alike(17).replace("row", "record")})
    (found,) = copies(repo)
    assert "A17_0" in found.related[0].excerpt
    assert found.differences == ()


def test_a_copy_of_code_that_stands_many_times_is_one_entry(repo):
    repo.commit({f"m{n}.py": look_alike(0) for n in range(12)})
    repo.stage({"new.py": look_alike(0)})
    (found,) = copies(repo)
    assert (found.path, found.line, found.end_line, found.amount) == ("new.py", 1, 25, 25)


@pytest.mark.parametrize("work", [0, 3000], ids=["opening files", "comparing places"])
def test_a_search_that_runs_out_of_work_says_so(repo, monkeypatch, work):
    repo.commit({f"m{n}.py": look_alike(n) for n in range(8)})
    repo.stage({"new.py": look_alike(99)})
    assert tiergate.check(repo.path).decision is Decision.PASS
    monkeypatch.setattr(search, "MAX_COPY_SEARCH_TOKENS", work)
    monkeypatch.setattr(search, "MAX_COPY_SEARCH_TOKENS_PER_EDITED", 0)
    verdict = tiergate.check(repo.path)
    assert verdict.decision is Decision.REVIEW
    assert [(each.path, "search for copies" in each.why) for each in verdict.skipped] == [
        ("new.py", True)
    ]


def test_a_small_edit_of_the_original_does_not_make_it_a_copy_too(repo):
    step = "  for (const item of cart.list{0}) {{\n    if (item.due{0}) {{\n      send{0}(item)\n"
    steps = "".join(step.format(n) + "    }\n  }\n" for n in range(14))
    end = "".join(f"  old.close{n}(old.owner, old.lines, old.total)\n" for n in range(6))
    ship = f"export function ship(cart: Cart, old: Sale, now: Sale) {{\n{steps}{end}}}\n"
    repo.commit({"src/a.ts": ship})
    edited = ship.replace("old.", "now.")
    repo.stage({"src/a.ts": edited + ship.replace("ship", "recall").replace("item", "each")})
    assert [found.symbol for found in copies(repo)] == ["recall"]
