import pytest

from tiergate.config.load import default_config
from tiergate.config.roles import Roles
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.model import Role

# Each is one repository, since a path's role may depend on its neighbours.
PROJECTS = {
    "python": {
        "source": """web/__init__.py web/test/client.py web/db/migrations/autodetector.py
            web/commands/test.py web/testing.py web/fixtures/loader.py web/docs/views.py
            web/contest.py scripts/release.py""",
        "test": """tests/helpers.py test/util.py testing/util.py web/shop/tests.py conftest.py
            web/cart/test/test_cart.py web/cart/test/factories.py web/tests/base.py
            web/cart_test.py integration_tests/run.py""",
        "example": "docs/conf.py docs/index.rst examples/app/tests/test_a.py examples/app/setup.py",
        "migration": """web/shop/migrations/0001_initial.py migrations/env.py
            web/alembic/versions/af31_add_users.py""",
        "generated": "web/api_pb2.py",
        "vendored": "web/_vendor/six.py third_party/tests/test_a.py",
        "manifest": "pyproject.toml setup.py requirements-dev.txt uv.lock",
        "other": """README.md web/py.typed web/views.pyi tests/fixtures/sample.py tests/data.json
            tests/project/pyproject.toml run.sh""",
    },
    "javascript": {
        "source": """src/helper/testing/index.ts src/spec/parser.ts app/docs/page.tsx build/run.mjs
            packages/testing/src/index.ts src/latest.ts
            src/test-runner/run.ts src/migrations/runner.ts app/api/test/route.ts
            src/app/vendor/[id]/page.tsx src/pages/api/speed-test.ts src/pages/examples/list.tsx
            src/routes/vendor/+page.svelte src/routes/vendor/index.ts pages/test/index.vue""",
        "test": """src/helper/testing/index.test.ts src/a.spec.jsx src/__tests__/a.js test/a.js
            src/test-runner/run.test.ts
            src/test/setup.ts runtime-tests/node/app.ts packages/core/spec/a.js e2e/login.ts
            app/api/test/route.test.ts app/__tests__/page.tsx src/pages/api/__mocks__/db.ts
            src/routes/tests/helpers.ts packages/app/tests/layout.ts""",
        "example": """src/Button.stories.tsx benchmarks/router.ts demo/main.js
            examples/next/app/page.tsx src/Button.stories.svelte""",
        "migration": "src/migrations/1700000000-AddUser.ts prisma/seed.ts db/seeds/users.js",
        "generated": "dist/index.js packages/core/dist/a.js static/a.min.js src/__generated__/a.ts",
        "vendored": "node_modules/a/package.json static/js/vendor/jquery.js",
        "manifest": """package.json packages/app/package.json packages/core/package.json
            pnpm-lock.yaml""",
        "other": "src/env.d.ts src/__snapshots__/a.js test/fixtures/app.ts tsconfig.json",
    },
    "go": {
        "source": """main.go doc/man.go internal/bench/run.go pkg/example/a.go migrate/up.go
            internal/ids/id_gen.go""",
        "test": "main_test.go test/harness.go internal/testutil/files.go",
        "example": "_examples/basic/main.go",
        "generated": "api/service.pb.go api/zz_generated.deepcopy.go",
        "vendored": "vendor/example.com/lib/lib.go",
        "manifest": "go.mod tools/go.sum",
        "other": "parser/testdata/broken.go",
    },
    "rust": {
        "source": "src/main.rs build.rs src/target/arm.rs src/bench/mod.rs",
        "test": "tests/common/mod.rs src/walk/tests.rs crates/core/tests/api.rs",
        "example": "benches/walk.rs crates/core/examples/basic.rs",
        "generated": "target/debug/out.rs",
        "manifest": "Cargo.toml crates/core/Cargo.toml",
    },
    "java": {
        "source": """src/main/java/com/example/App.java core/src/main/java/org/tests/LoadTest.java
            src/main/java/org/examples/vendor/A.java src/com/example/demo/A.java""",
        "test": """src/test/java/com/example/Helper.java app/src/androidTest/java/A.java
            src/test/java/com/example/fixtures/Users.java old/ParserTest.java""",
        "example": "examples/src/main/java/A.java src/jmh/java/A.java",
        "migration": "src/main/java/db/migration/V2__Add_index.java",
        "manifest": "pom.xml app/build.gradle.kts",
        "other": "src/test/resources/Sample.java",
    },
    "ruby": {
        "source": """lib/rack/test/cookie_jar.rb lib/gem/spec/a.rb app/models/vendor/invoice.rb
            app/controllers/tests/results_controller.rb Rakefile config.ru fastlane/Fastfile""",
        "test": "spec/support/a.rb test/helper.rb contrib/spec/a_spec.rb features/steps/a.rb",
        "migration": "db/migrate/20240101_add_users.rb db/schema.rb",
        "vendored": "vendor/bundle/a.rb",
        "manifest": "Gemfile shop.gemspec",
    },
    "php": {
        "source": "src/Test/Client.php src/Vendor/Invoice.php Shop/App.php app/Http/Examples/A.php",
        "test": "tests/Mocks/Clock.php src/Cart/Tests/Helper.php Shop/AppTest.php",
        "migration": "database/migrations/2024_01_01_users.php src/Migrations/Version2024.php",
        "vendored": "vendor/autoload.php",
        "manifest": "composer.json",
        "other": "resources/views/home.blade.php tests/Fixtures/A.php",
    },
}


@pytest.fixture
def roles_in(repo):
    def read(files, **settings):
        repo.stage(files)
        side = Snapshot(repository, repo.git("write-tree"))
        return Roles(default_config()._replace(**settings), side)

    with Repository.discover(repo.path) as repository:
        yield read


@pytest.mark.parametrize("project", PROJECTS)
def test_conventions(project, roles_in):
    expected = {path: role for role, paths in PROJECTS[project].items() for path in paths.split()}
    roles = roles_in(dict.fromkeys(expected, ""))
    assert {path: roles.of(path).value for path in expected} == expected


def test_linguist_attributes(roles_in):
    attributes = """
        # *.py linguist-vendored
        api/*.ts  text linguist-generated=true
        api/client.ts -linguist-generated
        "ext libs/**" linguist-vendored
        guide/** linguist-documentation
        vendor/ours/** linguist-vendored=false
    """
    nested = "own.py !linguist-documentation\r\n/top.py linguist-generated !linguist-documentation"
    roles = roles_in({".gitattributes": attributes, "guide/code/.gitattributes": nested})
    expected = {
        "a.py": Role.SOURCE,
        "api/types.ts": Role.GENERATED,
        "api/client.ts": Role.SOURCE,
        "ext libs/a/b.js": Role.VENDORED,
        "guide/own.py": Role.EXAMPLE,
        "guide/code/deep/own.py": Role.SOURCE,
        "guide/code/top.py": Role.GENERATED,
        "guide/code/deep/top.py": Role.EXAMPLE,
        "vendor/ours/a.go": Role.SOURCE,
        "vendor/ours/a_test.go": Role.TEST,
        "vendor/theirs/a.go": Role.VENDORED,
    }
    assert {path: roles.of(path) for path in expected} == expected


def test_the_config_outranks_attributes_and_conventions(roles_in):
    roles = roles_in(
        {".gitattributes": "examples/** linguist-generated"},
        roles={Role.SOURCE: ("examples/",), Role.TEST: ("*.check.ts",)},
        exclude=("legacy/",),
    )
    expected = {
        "examples/a.ts": Role.SOURCE,
        "examples/a.check.ts": Role.TEST,
        "examples/a.md": Role.OTHER,
        "legacy/a.check.ts": Role.OTHER,
        "legacy/package.json": Role.OTHER,
    }
    assert {path: roles.of(path) for path in expected} == expected


def test_attributes_match_as_git_has_them_and_only_committed_ones_count(repo, roles_in):
    attributes = """
        [attr]theirs linguist-vendored
        core linguist-vendored
        lib/ linguist-vendored
        ext/** theirs
        v[[:digit:]].py linguist-generated
    """
    (repo.path / ".git/info").mkdir(exist_ok=True)
    (repo.path / ".git/info/attributes").write_text("* linguist-generated\n")
    roles = roles_in({".gitattributes": attributes})
    earlier = roles_in({".gitattributes": "core/** linguist-vendored"})
    (repo.path / ".gitattributes").write_text("* linguist-documentation\n")
    paths = ("core/a.py", "lib/a.py", "ext/a b\n.py", "v2.py")
    assert [(roles.of(path).value, earlier.of(path).value) for path in paths] == [
        ("source", "vendored"),
        ("source", "source"),
        ("vendored", "source"),
        ("generated", "source"),
    ]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("#!/usr/bin/python3.12 -u", "python"),
        ("#!/usr/bin/env -S uv run --script", "python"),
        ("#! /usr/bin/env -S NODE_ENV=test node --no-warnings\r", "javascript"),
        ("#!/usr/bin/env npx tsx", "typescript"),
        ("#!/usr/bin/env ruby", "ruby"),
        ("#!/usr/bin/env php", "php"),
        ("#!/bin/sh", None),
    ],
)
def test_a_script_is_known_by_its_first_line(roles_in, line, name):
    roles = roles_in({"v1.2/run": f"{line}\n", "run.txt": f"{line}\n", "LICENSE": "MIT\n"})
    language = roles.language_of("v1.2/run")
    assert (language and language.name) == name
    assert list(map(roles.is_code, ("v1.2/run", "run.txt", "LICENSE"))) == [True, False, False]
