import pytest

from tests.languages.imports.support import names_of, timing_of

EMPTY = """
    app/main.go app/main_test.go app/store/db.go app/store/internal/rows/rows.go app/nats.go/a.go
    app/internal/conf.go app/tools/t.go app/other/o.go lib/l.go fork/sub/f.go
"""
WRITTEN = {
    "go.work": "go 1.22\nuse (\n\t./app // the program\n\t./lib\n)\n",
    "app/go.mod": 'module "a.example/app"\nreplace b.example/up v1.0.0 => ../fork\n',
    "app/tools/go.mod": "module a.example/app/tools\n",
    "app/other/go.mod": "module c.example/other\n",
    "lib/go.mod": "module a.example/lib/v2\n",
}


def importing(path):
    return f'package p\nimport "{path}"\n'


def test_names():
    code = 'package p\nimport x "os/exec"\nimport (\n"os/exec"\n. "a"\n_ `b`\n"c/go-yaml/v3"\n)\n'
    assert names_of("a.go", code) == [
        ("os/exec", ("", "x")),
        ("os/exec", ("", "exec")),
        ("a", ("*", "*")),
        ("b",),
        ("c/go-yaml/v3", ("", "yaml")),
    ]


def test_a_script_is_no_part_of_its_package():
    assert timing_of("a.go", "//go:build ignore\n\n" + importing("a")) == "later"
    assert timing_of("a.go", "//go:build linux\n\n" + importing("a")) == "load"


@pytest.mark.parametrize(
    ("path", "module"),
    [
        ("a.example/app", "app"),
        ("a.example/app/internal", "app/internal"),
        ("a.example/app/tools", "app/tools"),
        ("a.example/lib/v2", "lib"),
        ("b.example/up/sub", "fork/sub"),
        ("../tools", "app/tools"),
        ("a.example/app/other", ""),
        ("a.example/apptools", ""),
        ("internal", ""),
    ],
)
def test_resolution(project, path, module):
    assert project.modules("app/store/db.go", importing(path)) == module


def test_privacy(project):
    code = importing("a.example/app/store/internal/rows")
    assert project.private("app/main.go", code).endswith("is internal to app/store/")
    assert not project.private("app/store/db.go", code)
    assert project.private("lib/l.go", importing("a.example/app/internal"))


def test_a_package_is_the_unit(project):
    resolver = project.resolver("a.go")
    assert resolver.unit_of("app/nats.go/a.go") == resolver.unit_of("app/nats.go") == "app/nats.go"
    assert resolver.files_of("app") == ("app/main.go",)
