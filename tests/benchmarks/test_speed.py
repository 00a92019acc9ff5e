import ast
import os
import shutil
import sys
from pathlib import Path

import pytest

from benchmarks.recall.source import SourceFile
from benchmarks.speed.__main__ import main
from benchmarks.speed.changes import DJANGO, HONO, distinct_copy
from benchmarks.speed.inputs import INPUTS
from benchmarks.speed.measure import BenchmarkError, Command, measure
from benchmarks.speed.parts import Setup
from benchmarks.speed.real import first_commit, percentile


def python(code):
    return Command([sys.executable, "-S", "-c", code], lambda printed: "done" in printed)


def test_memory_is_the_commands_own(tmp_path):
    small = measure(python("print('done')"), tmp_path, os.environ)
    large = measure(python("held = b'x' * 80_000_000; print('done')"), tmp_path, os.environ)
    assert small.megabytes < 30
    assert 80 < large.megabytes < 110


@pytest.mark.parametrize("code", ["print('nothing to do')", "print('done'); raise SystemExit(2)"])
def test_a_tool_that_did_not_do_the_work_gives_no_figure(tmp_path, code):
    with pytest.raises(BenchmarkError, match="without doing the work"):
        measure(python(code), tmp_path, os.environ)


@pytest.mark.parametrize("project", [DJANGO, HONO], ids=lambda project: project.name)
def test_the_change_is_about_100_valid_lines_and_new_each_time(project):
    files = {f"{project.source_folder}part{n}{project.extension}": "" for n in range(4)}
    first, second = project.changed(files, 1), project.changed(files, 2)
    assert 95 <= sum(text.count("\n") for text in first.values()) <= 105
    assert len({*first.values(), *second.values()}) == 8
    assert all(SourceFile(path, text.encode()).is_valid for path, text in first.items())
    assert sum("import" in text for text in first.values()) == 1


def test_a_distinct_copy_has_other_members_and_imports_its_own_modules():
    source = b"from django.db import models\nsize = models.Field().width * 1.5\n"
    path, raw = distinct_copy("django/a.py", source, 3)
    assert path == "copy3/django3/a.py"
    assert ast.unparse(ast.parse(raw)).splitlines() == [
        "from django3.db import models",
        "size = models.Field_3().width_3 * 1.5",
    ]


def test_a_part_names_what_it_needs(capsys):
    assert main(["--only", "blocks"]) == 2
    assert "give --django" in capsys.readouterr().err


def test_a_percentile_is_one_of_the_values():
    assert percentile(range(1, 101), 95) == 95
    assert percentile([3, 1, 2], 95) == 3


@pytest.mark.parametrize("name", INPUTS)
def test_an_input_is_valid_code_that_grows_with_its_size(name):
    small, large = INPUTS[name].write(10), INPUTS[name].write(100)
    assert sum(map(len, large.values())) > 5 * sum(map(len, small.values()))
    code = {path: text for path, text in small.items() if not path.endswith(".json")}
    assert all(SourceFile(path, text.encode()).is_valid for path, text in code.items())


def test_the_cold_index_is_built_where_python_is_marked_as_vendored(repo, tmp_path_factory):
    repo.commit(
        {".gitattributes": "* linguist-vendored\n*.go -linguist-vendored\n", "a.go": "package a\n"}
    )
    setup = Setup(tmp_path_factory.mktemp("clones"), tiergate=Path(shutil.which("tiergate")))

    result = first_commit(setup, [Path(repo.path)], None)  # It raises if no source was judged.

    assert any(figure.endswith("cold index") for figure in result.figures)
