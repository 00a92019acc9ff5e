"""Lock files that the real package managers wrote, with addresses, hashes and most platforms cut.

Each expected count is what that manager installed, or built, on Linux on x86-64.
"""

import json
from pathlib import Path

import pytest

from tests.readers import projects
from tests.readers.projects import MANIFESTS, package_json
from tests.readers.test_dependencies import compare
from tiergate.errors import InputError
from tiergate.readers.bench import run_time_change

WRITTEN = Path(__file__).with_name("written_by_tools")


def written(name):
    return (WRITTEN / name).read_text()


def added(before, after):
    change = compare(before, after)
    assert change.net_packages == sum(each.brings for each in change.added)
    assert compare(after, before).net_packages == -change.net_packages
    return {each.name: each.brings for each in change.added}


@pytest.mark.parametrize(
    ("manager", "lock"),
    [
        ("npm", "package-lock.json"),
        ("pnpm", "pnpm-lock.yaml"),
        ("yarn-classic", "yarn.lock"),
        ("yarn-berry", "yarn.lock"),
    ],
)
def test_other_platforms_and_optional_peers_are_not_installed(manager, lock):
    """`bufferutil` is there for development, and is an optional peer of `ws`."""
    manifest = package_json(["esbuild", "ws"], ["bufferutil"])
    after = {"package.json": manifest, lock: written(f"{manager}.lock")}
    assert added({"package.json": "{}"}, after) == {"esbuild": 2, "ws": 1}


def test_bun_marks_platforms_and_optional_peers_in_its_own_way():
    packages = {
        "a": {
            "optionalDependencies": {"here": "1", "there": "1"},
            "peerDependencies": {"peer": "1"},
            "optionalPeers": ["peer"],
        },
        "here": {"os": ["!win32"], "cpu": "x64"},
        "there": {"os": "darwin", "dependencies": {"peer": "1"}},
        "peer": {},
    }
    lock = {"packages": {name: [f"{name}@1", "", each, ""] for name, each in packages.items()}}
    after = {"package.json": package_json(["a"]), "bun.lock": json.dumps(lock)}
    assert added({"package.json": "{}"}, after) == {"a": 2}


def celery(manager, requirement, lock):
    manifest = MANIFESTS["pyproject.toml"]([requirement], [])
    return {"pyproject.toml": manifest, f"{manager}.lock": written(f"{manager}-{lock}.lock")}


@pytest.mark.parametrize("manager", ["uv", "poetry"])
def test_extras_bring_packages_and_markers_leave_some_out(manager):
    empty = {"pyproject.toml": "[project]\n"}
    plain = celery(manager, "celery", "plain")
    extras = celery(manager, "celery[sqs,redis,mongodb]", "extras")
    assert added(empty, plain) == {"celery": 15}
    assert added(empty, extras) == {"celery": 25}
    assert added(plain, extras) == {"celery[sqs,redis,mongodb]": 10}
    # The lock file also holds the extras that only a development group asks for.
    assert added(empty, celery(manager, "celery", "extras")) == {"celery": 15}


@pytest.mark.parametrize(
    ("manifest", "lock", "plain", "more"),
    [
        (
            "requirements.in",
            "requirements.txt",
            "queue==1\n    # via -r requirements.in\n",
            "cloud==1\n    # via queue\ntint==1 ; os_name == 'nt' \\\n    --hash=a\n # via queue\n",
        ),
        (
            "pyproject.toml",
            "pdm.lock",
            '[[package]]\nname = "queue"\n',
            '[[package]]\nname = "queue"\nextras = ["sqs"]\n'
            'dependencies = ["queue==1", "cloud>1", "tint; os_name == \'nt\'"]\n'
            '[[package]]\nname = "cloud"\n[[package]]\nname = "tint"\n',
        ),
    ],
)
def test_extras_in_other_lock_files(manifest, lock, plain, more):
    write = MANIFESTS[manifest]
    before = {manifest: write(["queue"], []), lock: plain}
    after = {manifest: write(["queue[sqs]"], []), lock: plain + more}
    assert added(before, after) == {"queue[sqs]": 1}
    assert added(before, after | {lock: plain}) == {}


def test_go_counts_the_modules_that_are_built():
    after = {"go.mod": written("go-mod.txt"), "go.sum": written("go-sum.txt")}
    assert "example.test/kit v1.0.0 h1" in after["go.sum"]  # Only the tests of `web` need it.
    assert added({"go.mod": "module app\n\ngo 1.21\n"}, after) == {"example.test/web": 2}


def test_cargo_features_other_targets_and_toml_1_1():
    plain = {"Cargo.toml": '[dependencies]\nnet = "1"\n', "Cargo.lock": written("cargo-plain.lock")}
    features = {
        "Cargo.toml": '[dependencies]\nnet = {\n  version = "1",\n  features = ["tls"],\n}\n',
        "Cargo.lock": written("cargo-features.lock"),
    }
    assert added({"Cargo.toml": "[dependencies]\n"}, plain) == {"net": 2}
    assert added(plain, features) == {"net[tls]": 2}


def test_a_command_that_fails_is_not_faster():
    with pytest.raises(InputError, match="'false' exited with status 1"):
        run_time_change(WRITTEN / "hyperfine-works.json", WRITTEN / "hyperfine-fails.json")


def crates(declared, graph, folder=""):
    return {
        f"{folder}Cargo.toml": MANIFESTS["Cargo.toml"](declared, []),
        f"{folder}Cargo.lock": projects.cargo_lock(graph),
    }


def parts(count):
    return {f"part{number}": [] for number in range(count)}


def heavy(repo, before, after):
    repo.commit(before)
    repo.stage(after)
    report = repo.run("check", "--format", "json").json
    messages = [each["message"] for each in report["findings"] if each["code"] == "R5"]
    assert report["decision"] == ("REVIEW" if messages else "PASS")
    return messages, report["evidence"]["E2"]["value"]


@pytest.mark.parametrize(
    ("count", "messages"), [(8, []), (9, ["`shell` adds 10 packages to what is installed"])]
)
def test_a_plug_in_is_not_charged_for_its_framework(repo, count, messages):
    graph = {"menus": ["shell", "part0"], "shell": list(parts(count)), "trays": ["shell"]}
    after = crates(graph, graph | parts(count))
    assert heavy(repo, crates([], {}), after) == (messages, count + 3)


def test_two_packages_that_share_a_heavy_tree_are_one_finding(repo):
    graph = {"files": list(parts(12)), "queues": list(parts(12))}
    messages, packages = heavy(repo, crates([], {}), crates(graph, graph | parts(12)))
    assert (messages, packages) == (["`files` adds 13 packages to what is installed"], 14)


@pytest.mark.parametrize(("elsewhere", "findings"), [("server/", 0), ("examples/demo/", 1)])
def test_what_the_repository_already_depends_on_is_no_new_decision(repo, elsewhere, findings):
    graph = {"database": list(parts(12))} | parts(12)
    before = crates(["database"], graph, elsewhere) | crates([], {}, "relay/")
    messages, packages = heavy(repo, before, crates(["database"], graph, "relay/"))
    assert (len(messages), packages) == (findings, 13)


def test_each_package_of_a_long_chain_is_counted_once():
    graph = {f"link{number}": [f"link{number + 1}"] for number in range(3000)}
    assert set(added(crates([], {}), crates(graph, graph)).values()) == {1}
