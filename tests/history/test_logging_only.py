import pytest

from tests.history.story import BO, Step, configure, found, history, printing, tell
from tests.scratch import ScratchRepository
from tiergate.config.history import HistorySettings
from tiergate.git.change import FileChange, Hunk
from tiergate.git.file_diffs import file_diffs_of
from tiergate.git.repository import Repository
from tiergate.history.log_lines import LogLines
from tiergate.model import Role

FRAMES = {
    "py": "def run():\n    pass\n@\n",
    "ts": "function run() {\n@\n}\n",
    "jsx": "function run() {\n@\n}\n",
    "java": "class A { void run() {\n@\n} }\n",
    "go": "package a\nfunc run() {\n@\n}\n",
    "rs": "fn run() {\n@\n}\n",
    "rb": "def run\n@\nend\n",
    "php": "<?php\n@\n",
}
LOGGING = {
    "py": [
        "print(x)",
        "pprint(x)",
        "logging.warning('x')",
        "self._log.debug('x')",
        "logging.getLogger('a').info('x')",
        "breakpoint()",
        "import pdb; pdb.set_trace()",
        "print(\n    a,\n    b=1,\n)",
        "# why = 1\n\nprint(x)",
        "import logging\nlogging.info(x)",
        '"""\nProse.\n"""\nprint(x)',
    ],
    "ts": ["console.table(x);", "debugger;", "this.logger.warn(x);", "if (x) console.log(x, y);"],
    "jsx": ["console.log(<b>{x}</b>);", "/*\n prose\n*/\nappLogger?.info(x);"],
    "java": ["System.out.println(x);", 'System.err.printf("%d", x);', "LOGGER.info(x);"],
    "go": ["fmt.Println(x)", 'log.Printf("%d", x)', 'slog.Info("x")', "s.logger.Debugf(x)"],
    "rs": ['println!("x");', 'eprintln!("x");', "dbg!(x);", 'log::warn!("x");', 'info!("x");'],
    "rb": ["puts x", "p x", "pp(x)", "Rails.logger.debug { x }", "binding.pry", "byebug"],
    "php": [
        "var_dump($x);",
        "print_r($x);",
        "echo $x;",
        "error_log($x);",
        "dd($x);",
        "dump($x);",
        "$this->logger->info($x);",
    ],
}
OTHER = {
    "py": [
        "add(x)",
        "Blueprint(x)",
        "text = 'print(x)'",
        "text = '''\nprint(x)\n'''",
        "# print(x)",
        "catalog.info(x)",
        "math.log(x)",
        "log.append(x)",
        "import logging",
        "total = compute(first, second, third); print(total)",
        "console.log(x)",
    ],
    "ts": ["print(x);", "const s = `\nconsole.log(x)\n`;", "dialog.error(x);", "Math.log(x);"],
    "jsx": ["// console.log(x);", "login(x);"],
    "java": ["writer.println(x);", 'String s = "System.out.println(x)";'],
    "go": ['s := fmt.Sprintf("%d", x)', "blog.Print(x)"],
    "rs": ['let s = format!("println!");', 'write!(f, "error");'],
    "rb": ["map x", "file.puts x", "p = 1", "debugger = x"],
    "php": ["add($x);", "$yaml->dump($x);", "$s = 'echo 1';"],
}


def cases(table):
    return [(extension, code) for extension, codes in table.items() for code in codes]


@pytest.fixture(scope="module")
def is_logging_only(tmp_path_factory):
    scratch = ScratchRepository.create(tmp_path_factory.mktemp("logs") / "repo")
    with Repository.discover(scratch.path) as repository:

        def judge(extension, code, **settings):
            head, tail = FRAMES[extension].split("@")
            first = head.count("\n") + 1
            hunk = Hunk(range(0), range(first, first + code.count("\n") + 1))
            blob = repository.unstored.add((head + code + tail).encode())
            patches = file_diffs_of(
                repository, [FileChange(None, f"a.{extension}", None, blob, (hunk,))]
            )
            lines = LogLines(repository, lambda _: Role.SOURCE, HistorySettings(**settings))
            by_syntax = lines.dominate(patches)
            assert lines.may_dominate(patches) or not by_syntax, "the cheap test hides it"
            return by_syntax

        yield judge


@pytest.mark.parametrize(("extension", "code"), cases(LOGGING))
def test_logging_statements(is_logging_only, extension, code):
    assert is_logging_only(extension, code)


@pytest.mark.parametrize(("extension", "code"), cases(OTHER))
def test_other_code(is_logging_only, extension, code):
    assert not is_logging_only(extension, code)


def test_the_share_must_be_above_80_percent(is_logging_only):
    assert not is_logging_only("py", "print(x)\n" * 4 + "x = 1")
    assert is_logging_only("py", "print(x)\n" * 5 + "x = 1")


@pytest.mark.parametrize("pattern", [r"^audit\.note$", r"note\("])
def test_the_config_adds_patterns(is_logging_only, pattern):
    assert is_logging_only("py", "audit.note(x)", logging_patterns=(pattern,))
    assert not is_logging_only("py", "s = 'audit.note(x)'", logging_patterns=(pattern,))


@pytest.mark.parametrize(
    ("count", "detected", "emergency"),
    [(2, False, False), (3, True, False), (4, True, False), (5, True, True)],
)
def test_three_in_a_row_are_a_loop_and_five_an_emergency(repo, count, detected, emergency):
    shas = tell(repo, *printing(count))
    assert found(repo, "logging_only") == [("logging_loop", sha) for sha in shas if detected]
    report = history(repo)
    assert report["emergency"] == emergency
    assert report["health"] == ("warning" if detected else "healthy")


@pytest.mark.parametrize(("gap", "count"), [(120.9, 3), (121, 0)])
def test_a_loop_stays_in_one_session(repo, gap, count):
    tell(repo, *printing(3, every=gap))
    assert len(found(repo, "logging_only")) == count


@pytest.mark.parametrize(("author", "count"), [({}, 0), ({"author": BO}, 4)])
def test_only_the_authors_own_work_breaks_a_loop(repo, author, count):
    steps = printing(4)
    tell(repo, *steps[:2], Step(7, "work", {"b.py": "x = 1\n"}, **author), *steps[2:])
    assert len(found(repo, "logging_only")) == count


def test_authors_are_not_pooled(repo):
    steps = printing(3)
    tell(repo, steps[0], steps[1]._replace(author=BO), steps[2])
    assert found(repo, "logging_only") == []


@pytest.mark.parametrize(
    ("path", "count"),
    [("tests/test_{}.py", 3), ("docs/{}.md", 0), ("examples/{}.py", 0), ("vendor/{}.py", 0)],
)
def test_only_source_and_tests_count(repo, path, count):
    tell(repo, *(Step(n, "debug", {path.format(n): f"print({n})\n"}) for n in range(3)))
    assert len(found(repo, "logging_only")) == count


def test_code_in_an_unknown_language_is_still_code(repo):
    steps = [s._replace(files={**s.files, f"{s.minute}.c": "int x;\n"}) for s in printing(3)]
    tell(repo, *steps)
    assert found(repo, "logging_only") == []


@pytest.mark.parametrize(
    ("subjects", "count"),
    [
        (["add logging", "more print statements", "WIP"], 3),
        (["add login", "update catalog", "new template"], 0),
    ],
)
def test_without_diffs_it_is_inferred_from_whole_words(repo, subjects, count):
    tell(repo, *(Step(n, text, {"a.py": f"x = {n}\n"}) for n, text in enumerate(subjects)))
    findings = history(repo, "--messages-only")["detectors"]["logging_only"]["findings"]
    assert [finding["inferred"] for finding in findings] == [True] * count
    assert found(repo, "logging_only") == []


def test_the_config_sets_the_length_and_can_switch_it_off(repo):
    tell(repo, *printing(2))
    configure(repo, logging_commits=2)
    assert len(found(repo, "logging_only")) == 2
    configure(repo, logging_commits=2, logging_only="false")
    assert found(repo, "logging_only") == []
    assert "switched off" in repo.run("history").out


def test_rewording_the_logging_that_is_there_is_no_loop(repo):
    levels = [{"app.py": f"logger.{level}('ready')\n"} for level in ("error", "info", "debug")]
    steps = [Step(n, "adjust", files) for n, files in enumerate(levels)]
    tell(repo, *steps, base={"app.py": "logger.warning('ready')\n"})
    assert found(repo, "logging_only") == []
