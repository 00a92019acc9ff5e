import pytest

from tiergate.config.load import default_config
from tiergate.config.roles import Roles, has_generated_header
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
            src/test-runner/run.ts src/migrations/runner.ts""",
        "test": """src/helper/testing/index.test.ts src/a.spec.jsx src/__tests__/a.js test/a.js
            src/test-runner/run.test.ts
            src/test/setup.ts runtime-tests/node/app.ts packages/core/spec/a.js e2e/login.ts""",
        "example": "src/Button.stories.tsx benchmarks/router.ts demo/main.js",
        "migration": "src/migrations/1700000000-AddUser.ts",
        "generated": "dist/index.js packages/core/dist/a.js static/a.min.js src/__generated__/a.ts",
        "vendored": "node_modules/a/package.json static/js/vendor/jquery.js",
        "manifest": "package.json packages/core/package.json pnpm-lock.yaml",
        "other": "src/env.d.ts src/__snapshots__/a.js test/fixtures/app.ts tsconfig.json",
    },
    "go": {
        "source": "main.go doc/man.go internal/bench/run.go pkg/example/a.go migrate/up.go",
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
        "source": "lib/rack/test/cookie_jar.rb lib/gem/spec/a.rb app/models/vendor/invoice.rb",
        "test": "spec/support/a.rb test/helper.rb contrib/spec/a_spec.rb features/steps/a.rb",
        "migration": "db/migrate/20240101_add_users.rb db/schema.rb",
        "vendored": "vendor/bundle/a.rb",
        "manifest": "Gemfile shop.gemspec",
    },
    "php": {
        "source": "src/Test/Client.php src/Vendor/Invoice.php Shop/App.php",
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


GENERATED = {
    "go": b"// Copyright\n\n// Code generated by stringer. DO NOT EDIT.\n\npackage a\n",
    "marker": b"\xef\xbb\xbf/**\n * @generated\n */\nexport {}\n",
    "docstring": b'"""\nThis file was automatically generated.\n"""\nA = 1\n',
    "warning-first": b"<?php\n// Do not edit: it is generated from the schema.\n",
    "by-a-tool": b"# Generated by the protocol buffer compiler.\nimport sys\n",
    "minified": b"/*! lib */\n" + b"function a(b){return c(b,1)};" * 200,
}
WRITTEN = {
    "a-generator": b'package gen\n\nconst header = "// Code generated by gen. DO NOT EDIT."\n',
    "about-generating": b'"""Read the reports generated by the nightly job."""\n',
    "by-an-assistant": b"// Generated by Copilot\nexport const a = 1\n",
    "one-long-string": b"const icon = '" + b"QUJD" * 2000 + b"'\n",
    "one-long-table": b"TABLE = [" + b"(1,2)," * 2000 + b"]\n",
    "empty": b"",
}


@pytest.mark.parametrize("name", [*GENERATED, *WRITTEN])
def test_generated_headers(name):
    assert has_generated_header((GENERATED | WRITTEN)[name]) == (name in GENERATED)
