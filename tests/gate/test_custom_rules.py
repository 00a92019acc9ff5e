"""A team's own rules, on ast-grep's patterns."""

import json
import sys

import pytest

from tests.gate.code import having, outcome
from tests.report import schemas
from tiergate import Effect
from tiergate.config.parse import parse_config
from tiergate.config.patterns import matchers
from tiergate.errors import ConfigError
from tiergate.report.verdict import FORMATS

RULE = """\
custom:
  - id: no-raw-sql
    language: python
    pattern: $DB.execute($$$)
    paths: [app/views/]
    message: Views do not write SQL on $DB.
    fix: Call the repository layer.
"""
CONFIG = {".tiergate.yaml": RULE}
VIEW = "app/views/orders.py"
OLD = """\
def orders(db, user):
    wanted = user.filters(status="open", page=user.page)
    rows = db.execute("SELECT * FROM orders", wanted)
    shown = [row.title for row in rows if row.visible]
    return sorted(shown, key=len)
"""
EXTRACTED = """\
def titles(connection, wanted):
    rows = connection.execute("SELECT * FROM orders", wanted)
    return [row.title for row in rows if row.visible]
def orders(db, user):
    return sorted(titles(db, user.filters(status="open", page=user.page)), key=len)
"""
NEW = "def count(db):\n    return db.execute('SELECT 1')\n"


def config_with(**keys):
    rule = {"id": "mine", "language": "python", "message": "No."} | keys
    return json.dumps({"custom": [rule]}, indent=1)


def places(verdict):
    return [(f.path, f.line) for f in verdict.findings if f.effect is Effect.VIOLATED]


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ({VIEW: NEW + OLD}, [(VIEW, 2)]),
        ({VIEW: OLD.replace("    wanted =", "    db.execute('LOCK')\n    wanted =")}, [(VIEW, 2)]),
        ({"app/views/copy.py": OLD}, [("app/views/copy.py", 3)]),
        ({"app/store.py": None, "app/views/store.py": NEW}, [("app/views/store.py", 2)]),
        ({"app/more.py": NEW, "app/views/test_more.py": NEW}, []),
        ({VIEW: "import os\n" + OLD.replace("SELECT *", "SELECT id")}, []),
        ({VIEW: OLD.replace("db", "session").replace("def orders", "def listing")}, []),
        ({VIEW: None, "app/views/sales.py": OLD.replace("db", "session")}, []),
        ({VIEW: "x = 1\n", "app/views/sales.py": "y = 2\n" + OLD.replace('"', "'")}, []),
        ({VIEW: EXTRACTED}, []),
    ],
)
def test_only_what_the_change_adds_is_reported(judged, after, expected):
    verdict = judged(CONFIG | {VIEW: OLD, "app/store.py": NEW}, after)
    assert places(verdict) == expected
    assert outcome(verdict) == ("REVIEW no-raw-sql" if expected else "PASS")


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("    severity: reject\n", "REJECT no-raw-sql"),
        ("rules: {no-raw-sql: {severity: note}}", "PASS"),
        ("overrides: [{paths: orders.py, rules: {no-raw-sql: off}}]", "PASS"),
        (
            "overrides: [{paths: app/, rules: {no-raw-sql: {severity: reject}}}]",
            "REJECT no-raw-sql",
        ),
    ],
)
def test_severity_and_overrides(judged, more, expected):
    assert outcome(judged({".tiergate.yaml": RULE + more}, {VIEW: NEW})) == expected


@pytest.mark.parametrize(
    ("named", "expected"),
    [("no-raw-sql", "WAIVER"), ("R9, No-Raw-SQL:", "WAIVER"), ("no-raw-sql-views", "no-raw-sql")],
)
def test_a_waiver_names_the_whole_id(judged, named, expected):
    verdict = judged(CONFIG, {VIEW: f"# tiergate: allow {named} a health check\n{NEW}"})
    assert outcome(verdict) == f"REVIEW {expected}"
    assert having(verdict, Effect.NOTE) == ["WAIVER"]


def test_a_match_that_is_inlined_under_other_names_is_old(judged):
    assert outcome(judged(CONFIG | {VIEW: EXTRACTED}, {VIEW: OLD})) == "PASS"


@pytest.mark.parametrize(
    ("edited", "expected"),
    [(f"# Ours.\n{RULE}", "PASS"), (RULE.replace("execute", "run"), "REVIEW CONFIG")],
)
def test_an_edit_of_a_rule_asks_for_review_and_a_comment_does_not(judged, edited, expected):
    assert outcome(judged(CONFIG, {".tiergate.yaml": edited})) == expected


def test_a_rule_reads_the_tests_and_migrations_that_its_paths_name(judged):
    config = config_with(pattern="$DB.execute($$$)", paths=["tests/", "migrations/"])
    waived = f"# tiergate: allow mine a backfill\n{NEW}"
    after = {
        "tests/test_a.py": NEW,
        "app/migrations/0002_a.py": NEW,
        "app/migrations/0003_b.py": waived,
    }
    verdict = judged({".tiergate.yaml": config}, after)
    assert places(verdict) == [("app/migrations/0002_a.py", 2), ("tests/test_a.py", 2)]


def test_one_change_in_every_language(judged):
    rust = "fn f() { a.unwrap(); }\n#[cfg(test)]\nmod t {\n    fn g() { b.unwrap(); }\n}\n"
    cases = {
        "a.jsx": ("javascript", "console.log($$$)", "const a = <b>{console.log(1)}</b>;"),
        "b.ts": ("typescript", "$A as any", "const b = c as any;"),
        "c.tsx": ("typescript", "<img $$$ />", 'const c = <img src="a" />;'),
        "d.go": ("go", "fmt.Println($$$)", "package d; func f() { fmt.Println(1) }"),
        "e.rs": ("rust", "$A.unwrap()", rust),
        "f.java": ("java", "System.exit($A)", "class F { void f() { System.exit(1); } }"),
        "g.rb": ("ruby", "puts $A", "puts name"),
        "h.php": ("php", "var_dump($A)", "<?php var_dump($name);"),
    }
    rules = [
        {"id": f"in-{path[0]}", "language": language, "pattern": pattern, "message": "No."}
        for path, (language, pattern, _) in cases.items()
    ]
    after = {f"src/{path}": f"{code}\n" for path, (*_, code) in cases.items()}
    verdict = judged({".tiergate.yaml": json.dumps({"custom": rules})}, after)
    assert places(verdict) == [(path, 1) for path in after]


def test_every_format_explain_and_the_tries_know_the_rule(repo):
    repo.commit({".tiergate.yaml": RULE + "    severity: reject\n"})
    repo.stage({VIEW: NEW})
    for format in FORMATS:
        report = repo.run("check", "--format", format).out
        assert "no-raw-sql" in report and "Call the repository layer." in report
    report = repo.run("check", "--format", "json").json
    schemas.REPORT.validate(report)
    assert report["findings"][0]["message"] == "Views do not write SQL on `db`."
    rules = repo.run("check", "--format", "sarif").json["runs"][0]["tool"]["driver"]["rules"]
    assert [rule["id"] for rule in rules] == ["no-raw-sql"]
    for format in ("text", "markdown", "json"):
        assert "$DB.execute($$$)" in repo.run("explain", "NO-RAW-SQL", "--format", format).out
    repo.stage({VIEW: "x = 1\n"})
    repo.run("check")
    figures = repo.run("iterations", "report", "--format", "json").json
    assert figures["agents"][0]["rule_effectiveness"]["no-raw-sql"]["fixed"] == 1


@pytest.mark.parametrize(
    ("language", "pattern"),
    [
        *(
            ("python", p)
            for p in ("def $F($$$): $$$", "@$D", "if $A", "$A == None", "f($$$, a=$B)")
        ),
        *(
            ("typescript", p)
            for p in ("class $A { $$$ }", "switch ($A) { $$$ }", "$A!", "if ($A) $$$")
        ),
        *(
            ("go", p)
            for p in ("panic($A)", "func init() { $$$ }", "_ = $A", "if $A { $$$ }", "go $F($$$)")
        ),
        *(("rust", p) for p in ("unsafe { $$$ }", "todo!($$$)", "match $A { $$$ }", "let _ = $A;")),
        *(("java", p) for p in ("try { $$$ } catch ($E $N) { }", "@Deprecated", "$A == $B")),
        *(
            ("php", p)
            for p in ("eval($A)", "$db->query($$$)", "function $F($$$) { $$$ }", "$A = $B")
        ),
        ("ruby", "$A.each do |$B|\n  $$$\nend"),
    ],
)
def test_a_sound_pattern_compiles(language, pattern):
    assert matchers(parse_config(config_with(language=language, pattern=pattern)).custom["mine"])


@pytest.mark.parametrize(
    ("lines", "line", "advice"),
    [
        ("pattern: $DB.execute($$$", 5, "is not valid python"),
        ("pattern: $$$", 5, "Standalone multi meta variable `$$$`"),
        ("rule:\n      any:\n      - pattern: a()\n      - pattern: b(", 8, "`b(` is not valid"),
        ("rule: {kind: cal}", 5, "Kind `cal` is invalid"),
        ("rule:\n      kind: call\n      inside: {kind: module, stopby: end}", 7, "mean `stopBy`"),
        ("fix: Nothing.", 2, "either `pattern` or `rule`"),
        ("pattern: a\n  - {id: Mine, language: go, message: a, pattern: a}", 6, "already used"),
        ("pattern: a\n  - {id: r7, language: go, message: a, pattern: a}", 6, "tiergate's own"),
        ("pattern: a\n  - {id: b, language: cobol, message: a, pattern: a}", 6, "must be python"),
        ("pattern: a\nrules: {mien: off}", 6, "Did you mean `mine`?"),
    ],
)
def test_a_fault_names_its_line(lines, line, advice):
    text = f"custom:\n  - id: mine\n    language: python\n    message: No.\n    {lines}\n"
    with pytest.raises(ConfigError) as raised:
        matchers(parse_config(text).custom["mine"])
    assert str(raised.value).startswith(f".tiergate.yaml:{line}: ")
    assert advice in str(raised.value)


def test_a_bad_pattern_stops_the_change_that_adds_it_but_not_the_one_that_mends_it(repo):
    repo.stage({".tiergate.yaml": RULE.replace("($$$)", "($$$")})
    adding = repo.run("check")
    repo.commit()
    repo.stage({VIEW: NEW})
    for result in (adding, repo.run("check")):
        assert result.status == 2 and ".tiergate.yaml:4: " in result.err
    repo.stage(CONFIG)
    assert repo.run("check", "--format", "json").json["reason_codes"] == ["CONFIG"]


def test_ast_grep_is_needed_only_for_a_file_that_a_rule_reads(repo, monkeypatch):
    monkeypatch.setitem(sys.modules, "ast_grep_py", None)  # Importing it now fails.
    repo.commit(CONFIG)
    repo.stage({"app/store.py": NEW})
    assert repo.run("check").status == 0
    repo.stage({VIEW: "x = 1\n"})
    result = repo.run("check")
    assert result.status == 2 and "pip install ast-grep-py" in result.err


def test_the_examples_of_a_rule_can_be_tested(repo):
    assert repo.run("test-rules").status == 2
    examples = {"invalid": ["fmt.Println(1)"], "valid": ["log.Println(1)"]}
    keys = {"language": "go", "pattern": "fmt.Println($$$)"}
    repo.write({".tiergate.yaml": config_with(**keys, examples=examples)})
    result = repo.run("test-rules")
    assert (result.status, result.out) == (0, "ok    mine: 2 examples\n")
    swapped = dict(zip(examples, reversed(examples.values()), strict=True))
    repo.write({".tiergate.yaml": config_with(**keys, examples=swapped)})
    result = repo.run("test-rules", "mine")
    assert result.status == 1
    assert "does not match this invalid example:\n      | log.Println(1)" in result.out
    assert repo.run("test-rules", "--format", "json").json["failed"] == 2
