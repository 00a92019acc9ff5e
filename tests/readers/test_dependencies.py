import re
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.damage import damaged
from tests.readers import projects
from tests.readers.projects import AFTER, BEFORE, LOCKS, MANIFESTS, package_json, project
from tiergate.git import sources
from tiergate.git.repository import Repository
from tiergate.readers.dependencies import DependencyChange, dependency_change, is_dependency_file

NOTHING = DependencyChange()


@dataclass
class InMemory:
    """The `Files` protocol over a dict, for the hundreds of cases that need nothing of git."""

    texts: dict
    encoding: str = "utf-8"
    line_end: str = "\n"

    def is_file(self, path):
        return path in self.texts

    def entries(self, folder):
        split = (path.rpartition("/") for path in self.texts)
        return {name: False for parent, _, name in split if parent == folder}

    def read(self, path):
        if path in self.texts:
            return self.texts[path].replace("\n", self.line_end).encode(self.encoding)
        return None


def compare(before, after, *saved_as):
    changed = [path for path in before | after if before.get(path) != after.get(path)]
    return dependency_change(changed, InMemory(before, *saved_as), InMemory(after, *saved_as))


def brought(dependencies):
    return {re.split("[:/]", each.name)[-1]: each.brings for each in dependencies}


@pytest.mark.parametrize("kind", LOCKS)
def test_a_new_dependency_brings_what_is_new_to_the_lock_file(kind):
    before, after = project(kind)
    change = compare(before, after)
    assert (brought(change.added), change.net_packages) == ({"web": 3}, 3)
    assert change.dropped == change.unread == ()
    [web] = change.added
    assert "web" in after[web.manifest].split("\n")[web.line - 1]
    assert compare(after, before) == DependencyChange(dropped=(web,), net_packages=-3)
    assert compare(before, after, "utf-16", "\r\n") == compare(before, after, "utf-8-sig") == change
    assert all(map(is_dependency_file, after))


@pytest.mark.parametrize("manifest", MANIFESTS)
def test_with_no_lock_file_only_the_direct_dependency_is_known(manifest):
    write = MANIFESTS[manifest]
    change = compare({manifest: write(["base"], [])}, {manifest: write(["base", "web"], ["lint"])})
    assert (brought(change.added), change.net_packages) == ({"web": None}, 1)


@pytest.mark.parametrize("kind", LOCKS)
def test_an_upgrade_or_a_first_lock_file_brings_nothing(kind):
    manifest, lock, _ = LOCKS[kind]
    before, after = project(kind)
    upgraded = {manifest: before[manifest].replace("1", "2"), lock: after[lock]}
    assert compare(before, upgraded) == NOTHING
    assert compare({manifest: after[manifest] + "\n"}, after) == NOTHING
    assert brought(compare({manifest: before[manifest]}, after).added) == {"web": None}


def test_a_first_dependency_brings_all_of_the_first_lock_file():
    before, after = {"go.mod": "module m\n"}, {"go.mod": "module m\nrequire org/web v1.0.0\n"}
    after["go.sum"] = projects.go_sum(AFTER)
    assert brought(compare(before, after).added) == {"web": 4}


def test_a_lock_file_with_no_graph_is_shared_among_the_new_dependencies():
    before, after = project("go")
    after["go.mod"] = MANIFESTS["go.mod"](["base", "web", "mime"], [])
    change = compare(before, after)
    assert (brought(change.added), change.net_packages) == ({"web": 2, "mime": 1}, 3)
    assert all(each.is_estimate for each in change.added)


def test_a_workspace_member_uses_the_lock_file_above_it(repo):
    members = ["packages/a/package.json", "packages/b/package.json"]
    repo.commit(
        dict.fromkeys(members, package_json(["base"])) | {"yarn.lock": projects.yarn_berry(BEFORE)}
    )
    repo.stage(
        dict.fromkeys(members, package_json(["base", "web"]))
        | {"pnpm-lock.yaml": projects.pnpm_lock(AFTER, "packages", "/NAME@1"), "yarn.lock": None}
    )
    with Repository.discover(repo.path) as repository:
        staged = sources.staged(repository)
        paths = [path for file in staged.files for path in (file.old_path, file.new_path) if path]
        change = dependency_change(paths, staged.before, staged.after)
    assert change == DependencyChange(added=(("web", members[0], 4, 3, False),), net_packages=3)


PYPROJECT = '[project]\nname = "app"\ndependencies = ["my-web"]\n'
POM = "<project><{0}><dependencies>{1}</dependencies></{0}></project>"
MANAGED = {
    "pom.xml": POM.format("dependencyManagement", projects.MAVEN.format("<scope>test</scope>"))
}
WORKSPACE = {"Cargo.toml": '[workspace.dependencies]\ncore = { path = "core" }\nweb = "1"\n'}
QUIET = {
    "between sections": (
        {"package.json": package_json([], ["web"])},
        {"package.json": package_json(["web"])},
    ),
    "between manifests": ({"requirements.txt": "My_Web==1\n"}, {"pyproject.toml": PYPROJECT}),
    "between folders": ({"a/pyproject.toml": PYPROJECT}, {"b/pyproject.toml": PYPROJECT}),
    "declared next door": (
        {"requirements.txt": "my.web\n"},
        {"requirements.txt": "my.web\n", "pyproject.toml": PYPROJECT},
    ),
    "from a computed list": (
        {"setup.py": "setup(install_requires=read())"},
        {"pyproject.toml": PYPROJECT},
    ),
    "from frozen to compiled": (
        {"requirements.txt": "web==1\nhttp==1\n"},
        {"requirements.in": "web\n", "requirements.txt": "web==1\nhttp==1\n"},
    ),
    "major version": ({"go.mod": "require a/b v1.0.0"}, {"go.mod": "require a/b/v2 v2.0.0"}),
    "go test helper": ({}, {"go.mod": "require a/b v1", "a_test.go": 'import "a/b/assert"'}),
    "go local module": ({}, {"go.mod": "require a/b v1\nreplace a/b => ../b"}),
    "dev requirements": ({}, {"requirements-dev.txt": "web", "requirements/docs.in": "web"}),
    "dev environment": ({}, {"requirements.txt": "-e .[all]\nlint\n"}),
    "npm local": ({}, {"package.json": '{"dependencies": {"a": "workspace:*", "@types/b": "1"}}'}),
    "new sibling": ({}, {"package.json": package_json(["a"]), "a/package.json": '{"name": "a"}'}),
    "cargo optional": ({}, {"Cargo.toml": "[dependencies]\na = { optional = true }"}),
    "cargo local": (WORKSPACE, WORKSPACE | {"a/Cargo.toml": "[dependencies]\ncore.workspace=true"}),
    "managed scope": (MANAGED, MANAGED | {"a/pom.xml": MANIFESTS["pom.xml"](["NAME"], [])}),
    "gem's Gemfile": ({}, {"Gemfile": 'gemspec\ngem "rake"\n'}),
    "gem options": ({}, {"Gemfile": 'gem "a", :groups => %i[test ci]\ngem "b", path: "b"\n'}),
    "php extension": ({}, {"composer.json": '{"require": {"ext-json": "*"}}'}),
}


@pytest.mark.parametrize("case", QUIET)
def test_what_is_no_new_run_time_dependency(case):
    before, after = QUIET[case]
    assert compare(before, after) == compare(after, before) == NOTHING


CATALOG = """\
[libraries]
my-web = { module = "org:web" }
http = { group = "org", name = "http" }
[bundles]
net = ["http"]
"""


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (WORKSPACE | {"a/Cargo.toml": "[dependencies]\nweb.workspace = true"}, [("web", 2)]),
        ({"Cargo.toml": '\n[target.unix.dependencies.w]\npackage = "web"'}, [("web", 2)]),
        ({"requirements/prod.txt": "\n-e git+https://git.example/a#egg=web"}, [("web", 2)]),
        ({"setup.cfg": "[options]\ninstall_requires = a; b>1"}, [("a", 2), ("b", 2)]),
        ({"package.json": '{"keywords": ["@a/b"],\n"dependencies": {"@a/b": ""}}'}, [("@a/b", 2)]),
        (
            {
                "gradle/libs.versions.toml": CATALOG,
                "a/build.gradle": "api(libs.my.web)\nruntimeOnly libs.bundles.net",
            },
            [("org:web", 1), ("org:http", 2)],
        ),
    ],
)
def test_other_ways_to_declare_a_dependency(files, expected):
    assert [(each.name, each.line) for each in compare({}, files).added] == expected


@pytest.mark.parametrize("kind", LOCKS)
def test_a_lock_file_is_read_only_when_needed_and_named_when_damaged(kind):
    manifest, lock, _ = LOCKS[kind]
    before, after = project(kind)
    after[lock] = "<<<<<<< ours\n" + after[lock]
    change = compare(before, after)
    assert change.net_packages is None
    assert [(each.path, "conflict" in each.why) for each in change.unread] == [(lock, True)]
    assert compare(before, after | {manifest: before[manifest] + "\n"}).added == ()


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("package.json", '{"a": 1,}', "JSON"),
        ("package.json", "[]", "JSON object"),
        ("pyproject.toml", "[project", "TOML"),
        ("Cargo.toml", "a = " + "[" * 5000, "TOML"),
        ("Cargo.toml", "a." * 500_000 + "a = 1", "a line is over"),
        ("setup.py", "a\n" * 2_000_000, "over the limit"),
        ("setup.py", "print 'a'", "Python"),
        ("setup.cfg", "a", "INI"),
        ("pom.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a/>', "entities"),
        ("go.mod", "require (\n", "never closed"),
        ("Gemfile", "group :a do (", "Ruby"),
        ("Pipfile", "\0\0\0", "not a text file"),
    ],
    ids=lambda text: text[:20],
)
def test_a_broken_manifest_is_named_and_drops_nothing(path, text, cause):
    change = compare({path: MANIFESTS[path](["base"], [])}, {path: text})
    assert (change.dropped, change.net_packages) == ((), None)
    assert [(each.path, cause in each.why) for each in change.unread] == [(path, True)]


@pytest.mark.parametrize("kind", LOCKS)
@given(data=st.data())
def test_damaged_files_are_read_or_named(kind, data):
    before, after = project(kind)
    path = data.draw(st.sampled_from(list(after)))
    change = compare(before, after | {path: data.draw(damaged(after[path]))})
    assert {each.path for each in change.unread} <= {path}
    assert (change.net_packages is None) == bool(change.unread)
