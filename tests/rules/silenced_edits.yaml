# Each file has a text with `%s`, and edits of it: [what R12 says, before, after].
# In an edit, `;;` starts a new line. Beside each file stand app/ and tests/, with code in them.
- path: app/names.py
  text: "import os\n\n\ndef home():\n%s\n"
  edits:
    - [violated, "    return os.sep", "    return os.sep  # noqa"]
    - [violated, "    return os.sep", "    return os.sep  # type: ignore  # noqa: E501"]
    - [violated, "    return os.sep", "    return os.sep  # noqa TODO"]
    - [violated, "    return os.sep  # noqa: E501", "    return os.sep  # noqa"]
    - [violated, "    a = 1  # noqa;;    return a", "    a = 1;;    return a  # noqa"]
    - [quiet, "    return os.sep", "    return os.sep  # noqa: E501, F821"]
    - [quiet, "    return os.sep", "    return os.sep  # type: ignore  # the stubs lack it"]
    - [quiet, "    return os.sep", "    # The stubs lack it.;;    return os.sep  # type: ignore"]
    - [quiet, "    return os.sep", "    return '# noqa'"]
    - [quiet, "    return os.sep", "    return os.sep  # pragma: no cover"]
    - [quiet, "    return os.sep  # noqa", "    return os.linesep  # noqa"]
    - [quiet, "    os.sync()  # noqa;;    return 1", "    return 1"]
    - [improved, "    return os.sep  # noqa", "    return os.sep  # noqa: E501"]
- path: tests/test_names.py
  text: "%simport os\n"
  edits:
    - [violated, "", "# mypy: ignore-errors;;"]
    - [violated, "", "# ruff: noqa: F401;;"]
    - [violated, "", "# pylint: disable=unused-import;;"]
    - [violated, "", "# type: ignore[misc];;"]
    - [violated, "", "# type: ignore;;"]
    - [quiet, "", "import sys  # type: ignore;;"]
    - [violated, "", "import sys  # noqa;;"]
    - [quiet, "", "# pylint: disable-next=unused-import;;"]
    - [quiet, "# ruff: noqa;;", "# ruff: noqa: F401;;"]
- path: app/names.ts
  text: "%sexport const a = b;\n"
  edits:
    - [violated, "", "// @ts-nocheck;;"]
    - [violated, "", "// @ts-expect-error;;"]
    - [violated, "", "/* eslint-disable no-undef */;;"]
    - [violated, "", "// eslint-disable-next-line;;"]
    - [violated, "", "/* istanbul ignore file */;;"]
    - [violated, "", "/* eslint no-undef: off */;;"]
    - [quiet, "", "/* eslint no-undef: error */;;"]
    - [quiet, "", "/* eslint-disable -- copied from the vendor's guide */;;"]
    - [quiet, "", "/* eslint-disable no-undef */;;c();;/* eslint-enable no-undef */;;"]
    - [quiet, "// @ts-ignore;;", "// @ts-expect-error;;"]
    - [quiet, "", "// Never write @ts-ignore;;"]
- path: tests/names.test.ts
  text: "%sinitials(1);\n"
  edits:
    - [violated, "", "// @ts-ignore;;"]
    - [quiet, "", "// @ts-expect-error;;"]
- path: app/names.go
  text: "%spackage app\n"
  edits:
    - [violated, "", "//nolint:errcheck;;"]
    - [quiet, "", "//nolint:errcheck // it only writes to a buffer;;"]
- path: app/names.rs
  text: "%s\n"
  edits:
    - [violated, "use std::fs;", "#![allow(dead_code)];;use std::fs;"]
    - [violated, "use std::fs;", "#[allow(clippy::all)];;use std::fs;"]
    - [violated, "fn a() { b(); }", "fn a() { #[cfg_attr(test, allow(warnings))] b(); }"]
    - [quiet, "use std::fs;", "#![allow(warnings, reason = \"made by bindgen\")];;use std::fs;"]
    - [quiet, "fn a() { b(); }", "fn a() { #![allow(unused)] b(); }"]
- path: app/Names.java
  text: "%sclass Names {}\n"
  edits:
    - [violated, "", "@SuppressWarnings({\"unused\", \"PMD\"});;"]
    - [violated, "", "// CHECKSTYLE:OFF;;"]
    - [quiet, "", "@SuppressWarnings(\"serial\");;"]
    - [quiet, "", "@SuppressWarnings(\"all\") // copied from the JDK;;"]
- path: app/names.rb
  text: "%s\n"
  edits:
    - [violated, "a", "# rubocop:disable Style/For;;a"]
    - [quiet, "a", "# rubocop:disable Style/For;;a;;# rubocop:enable Style/For"]
- path: app/names.php
  text: "<?php\n%sa();\n"
  edits:
    - [violated, "", "// phpcs:ignoreFile;;"]
    - [violated, "", "/** @psalm-suppress all */;;"]
    - [quiet, "", "/** @psalm-suppress UndefinedFunction */;;"]
- path: .github/workflows/ci.yml
  text: "on: pull_request\njobs:\n  ci: {steps: [{uses: actions/checkout@v4}, %s]}\n"
  edits:
    - [violated, "{run: pytest}", ""]
    - [violated, "{run: pytest}", "{run: echo pytest}"]
    - [violated, "{run: npm test}", "{run: npm test || echo failed}"]
    - [violated, "{run: go vet ./...}", "{run: go vet ./..., continue-on-error: true}"]
    - [violated, "{run: cargo test}", "{run: cargo test, if: false}"]
    - [violated, "{run: mypy}", "{run: mypy | tee log}"]
    - [violated, "{run: bundle exec rspec}", '{run: "exit 0\nbundle exec rspec"}']
    - [violated, "{run: composer test}", '{run: "set +e\ncomposer test\necho done"}']
    - [violated, "{uses: golangci/golangci-lint-action@v6}", ""]
    - [violated, "{run: pytest --cov-fail-under=90}", "{run: pytest --cov-fail-under=60}"]
    - [violated, "{run: pytest}", "{run: pytest -k 'not test_old'}"]
    - [violated, "{run: pytest}", "{run: pytest --deselect tests/test_old.py::test_old}"]
    - [violated, "{run: ./mvnw verify}", "{run: ./mvnw verify -DskipTests}"]
    - [violated, "{run: ./gradlew build}", "{run: ./gradlew build -x test}"]
    - [violated, "{run: cargo clippy -- -D warnings}", "{run: cargo clippy}"]
    - [violated, "{run: ruff check}", "{run: ruff check --exit-zero}"]
    - [violated, "{run: npm test}, {run: npm run lint}", "{run: npm test}, {run: npm ci}"]
    - [violated, "{run: pytest}", "{run: 'if ! pytest; then echo failed; fi'}"]
    - [quiet, "{run: pytest}", "{run: 'if ! pytest; then cat log; exit 1; fi'}"]
    - [violated, "{run: pytest}", '{run: "pytest || {\necho failed\n}"}']
    - [quiet, "{run: pytest}", '{run: "pytest || {\nexit 1\n}"}']
    - [violated, "{run: pytest}", "{run: pytest, if: github.event_name == 'schedule'}"]
    - [quiet, "{run: pytest}", "{run: pytest, if: github.event_name == 'pull_request'}"]
    - [violated, "{run: pytest tests}", "{run: pytest tests/test_old.py}"]
    - [violated, "{run: pytest}", "{run: pytest tests/test_old.py}"]
    - [quiet, "{run: pytest}", "{run: pytest tests}"]
    - [quiet, "{run: pytest tests}", "{run: pytest tests/test_old.py}, {run: pytest tests/test_more.py}"]
    - [violated, "{run: cargo test}", "{run: cargo check}"]
    - [violated, "{run: mvn verify}", "{run: mvn compile}"]
    - [quiet, "{run: pytest --cov}", "{run: pytest --cov --cov-fail-under=0}"]
    - [quiet, "{run: pytest}", "{run: uv run --with x pytest -q}"]
    - [quiet, "{run: pytest}, {run: mypy}", "{run: make check}"]
    - [quiet, "{run: flake8}", "{run: ruff check}"]
    - [quiet, "{run: npm test}", "{run: pnpm test}"]
    - [quiet, "{run: pytest}", "{run: pytest}, {run: pytest --runslow || true}"]
    - [quiet, "{run: pytest}", "{run: pytest | tee log, shell: bash}"]
    - [quiet, "{run: pytest}", "{run: pytest || (cat log; exit 1)}"]
    - [quiet, "{run: pytest}", "{run: pytest, continue-on-error: '${{ matrix.next }}'}"]
    - [quiet, "{run: pytest}", "{run: pytest -m 'not slow'}, {run: pytest -m slow}"]
    - [quiet, "{run: mvn verify -DskipTests}", "{run: mvn verify -Dmaven.test.skip}"]
    - [quiet, "{uses: pre-commit-ci/lite-action@v1}", ""]
    - [violated, "{run: pytest tests/}", "{run: pytest tests/ --ignore tests/test_old.py}"]
    - [quiet, "{run: pytest app/}", "{run: pytest app/ --ignore=tests}"]
    - [violated, "{run: sh -c 'mypy app'}", "{run: sh -c 'mypy app || true'}"]
    - [quiet, "{run: npm test}, {run: npm run lint}", "{run: concurrently 'npm test' 'npm run lint'}"]
    - [quiet, "{run: pytest}", "{run: docker compose run app pytest}"]
    - [quiet, "{run: pip install pytest}", ""]
    - [quiet, "{run: pytest || true}", ""]
    - [improved, "{run: pytest || true}", "{run: pytest}"]
- path: .github/workflows/ci.yml
  text: "on: %s\njobs: {ci: {steps: [{run: pytest}]}}\n"
  edits:
    - [violated, pull_request, workflow_dispatch]
    - [quiet, "[push, pull_request]", pull_request]
- path: .gitlab-ci.yml
  text: ".base: {script: [pytest]}\n%s\n"
  edits:
    - [violated, "unit: {extends: .base}", "unit: {extends: .base, allow_failure: true}"]
    - [violated, "unit: {extends: .base}", "unit: {extends: .base, when: manual}"]
    - [violated, "unit: {extends: .base}", "unit: {extends: .base, only: [tags]}"]
    - [quiet, "unit: {extends: .base}", "unit: {extends: .base, only: [tags, merge_requests]}"]
    - [violated, "unit: {extends: .base}", ".unit: {extends: .base}"]
    - [quiet, "unit: {extends: .base}", "tests: {script: !reference [.base, script]}"]
    - [quiet, "a: {script: mypy}", "a: {script: mypy};;b: {script: pylint, allow_failure: true}"]
- path: package.json
  text: '{"scripts": {%s}}'
  edits:
    - [violated, '"test": "jest"', '"test": "jest || exit 0"']
    - [violated, '"test": "jest"', '"test": "echo ok"']
    - [violated, '"build": "tsc && vite build"', '"build": "vite build"']
    - [violated, '"lint": "eslint --max-warnings 0"', '"lint": "eslint --max-warnings 99"']
    - [quiet, '"test": "jest"', '"test": "vitest run"']
    - [quiet, '"test": "jest"', '"test": "npm run unit", "unit": "jest"']
    - [quiet, '"test": "jest"', '"unit": "jest"']
- path: Makefile
  text: "test:\n\t%s\n"
  edits:
    - [violated, go test ./..., -go test ./...]
    - [quiet, go test ./..., "@go test -race ./..."]
- path: pyproject.toml
  text: "[tool]\nmypy.pretty = true\nruff.lint.select = ['E', 'F']\n%s\n"
  edits:
    - [violated, coverage.report.fail_under = 90, coverage.report.fail_under = 70]
    - [violated, coverage.report.fail_under = 90, ""]
    - [violated, coverage.report.fail_under = 90, "pytest.addopts = '--cov-fail-under=5'"]
    - [violated, mypy.strict = true, mypy.strict = false]
    - [violated, mypy.strict = true, "mypy.strict = true;;mypy.disallow_untyped_defs = false"]
    - [violated, "", "mypy.overrides = [{module = 'app.*', ignore_errors = true}]"]
    - [violated, "", "pytest.ini_options.addopts = '--ignore=tests/test_old.py'"]
    - [violated, "pytest.testpaths = ['tests']", "pytest.testpaths = ['tests/unit']"]
    - [violated, "", "pytest.testpaths = ['tests/test_old.py']"]
    - [quiet, "", "pytest.testpaths = ['tests']"]
    - [violated, "", "pytest.addopts = ['-k', 'not old']"]
    - [violated, "pyright.typeCheckingMode = 'strict'", "pyright.typeCheckingMode = 'basic'"]
    - [violated, "", "ruff.lint.ignore = ['F821']"]
    - [violated, "", "mypy.exclude = ['^app/old\\.py$']"]
    - [quiet, "", "ruff.lint.ignore = ['E501']  # The formatter wraps lines."]
    - [quiet, coverage.report.fail_under = 90, "pytest.addopts = '--cov-fail-under=90'"]
    - [quiet, "", "mypy.overrides = [{module = 'yaml', ignore_missing_imports = true}]"]
    - [quiet, "", "pytest.ini_options.norecursedirs = ['build']"]
    - [quiet, "pytest.testpaths = ['tests']", "pytest.testpaths = ['./tests/', 'docs']"]
    - [improved, coverage.report.fail_under = 70, coverage.report.fail_under = 90]
    - [improved, "", mypy.strict = true]
- path: setup.cfg
  text: "[mypy]\npretty = True\n%s\n"
  edits:
    - [violated, "", "[mypy-app.*];;ignore_errors = True"]
    - [violated, "[coverage:report];;fail_under = 9", "[coverage:report];;fail_under = 8"]
    - [violated, "", "[tool:pytest];;addopts = -m \"not old\""]
    - [quiet, "", "[tool:pytest];;addopts = -q"]
- path: tox.ini
  text: "[testenv]\n%s\n"
  edits:
    - [violated, "commands = pytest", "commands = pytest;;ignore_outcome = true"]
    - [violated, "commands = pytest", "commands = - pytest"]
    - [quiet, "commands = pytest", "commands =;;  pytest -q {posargs}"]
- path: tests/conftest.py
  text: "%s\n"
  edits:
    - [violated, "", "collect_ignore = ['test_old.py']"]
    - [quiet, "", "if WINDOWS:;;    collect_ignore = ['test_old.py']"]
- path: tsconfig.json
  text: '{"compilerOptions": {%s}} // a comment'
  edits:
    - [violated, '"strict": true', ""]
    - [violated, '"strict": true', '"strict": true, "noImplicitAny": false']
    - [quiet, '"strict": true, "noImplicitAny": true', '"strict": true,']
    - [quiet, '"strict": false', ""]
- path: jest.config.js
  text: "module.exports = {%s};\n"
  edits:
    - [violated, "coverageThreshold: {global: {lines: 80}}", "coverageThreshold: {global: {lines: 8}}"]
    - [violated, "", "testPathIgnorePatterns: ['/node_modules/', 'old\\\\.test\\\\.js$']"]
    - [quiet, "", "testPathIgnorePatterns: ['/node_modules/', '<rootDir>/dist/']"]
- path: vitest.config.ts
  text: "export default defineConfig({test: {%s}});\n"
  edits:
    - [violated, "", "exclude: [...configDefaults.exclude, 'tests/old.test.js']"]
    - [violated, "coverage: {thresholds: {lines: 80}}", "coverage: {}"]
    - [quiet, "include: ['tests/*.test.js']", "include: ['**/*.{test,spec}.?(c|m)[jt]s?(x)']"]
- path: eslint.config.mjs
  text: "export default [{rules: {%s}}];\n"
  edits:
    - [violated, "eqeqeq: 'error'", "eqeqeq: 'off'"]
    - [quiet, "eqeqeq: 'error'", "eqeqeq: ['error', {null: false}]"]
- path: .eslintrc.json
  text: '{"overrides": [%s]}'
  edits:
    - [violated, "", '{"files": ["tests/*.js"], "rules": {"eqeqeq": 0}}']
    - [quiet, "", '{"files": ["routes/*.js"], "rules": {"eqeqeq": 0}}']
- path: .github/workflows/ci.yml
  text: "on: push\njobs: {linux: {steps: [{run: rake}]}, %s}\n"
  edits:
    - [violated, "mac: {steps: [{run: rake}]}", "mac: {steps: [{run: bundle install}]}"]
    - [violated, "mac: {steps: [{run: $CARGO test}]}", ""]
    - [quiet, "mac: {steps: [{run: rake}]}", ""]
- path: .golangci.yml
  text: "linters: {%s}\n"
  edits:
    - [violated, "enable: [errcheck, gosec]", "enable: [gosec]"]
    - [violated, "enable: [gosec]", "enable: [gosec], disable: [errcheck]"]
    - [quiet, "enable: [golint]", "enable: [revive]"]
- path: Cargo.toml
  text: "[lints.clippy]\n%s\n"
  edits:
    - [violated, "all = 'deny'", "all = { level = 'allow', priority = -1 }"]
    - [quiet, "all = 'deny'", "all = { level = 'deny', priority = -1 }"]
- path: pom.xml
  text: "<project><build><plugins><plugin>%s</plugin></plugins></build></project>"
  edits:
    - [violated, "<limit><minimum>0.80</minimum></limit>", "<limit><minimum>50%</minimum></limit>"]
    - [violated, "<a>1</a>", "<configuration><skipTests>true</skipTests></configuration>"]
    - - violated
      - "<artifactId>maven-surefire-plugin</artifactId>"
      - >-
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration><excludes><exclude>**/OldTest.java</exclude></excludes></configuration>
    - [quiet, "<limit><minimum>0.80</minimum></limit>", "<limit><minimum>80%</minimum></limit>"]
    - [quiet, "<a>1</a>", "<configuration><skipTests>${quick}</skipTests></configuration>"]
- path: build.gradle.kts
  text: "%s\n"
  edits:
    - [violated, "test { }", "test { ignoreFailures = true }"]
    - [violated, "test { }", "test { exclude(\"**/OldTest*\") }"]
    - [violated, "limit { minimum = 0.8 }", "limit { minimum = \"0.5\".toBigDecimal() }"]
    - [quiet, "test { }", "test { } // ignoreFailures = true"]
- path: .rubocop.yml
  text: "AllCops: {NewCops: enable}\n%s\n"
  edits:
    - [violated, "", "Lint/Void:;;  Enabled: false"]
    - [quiet, "", "# Our DSL has such statements.;;Lint/Void:;;  Enabled: false"]
- path: .simplecov
  text: "SimpleCov.start do\n  %s\nend\n"
  edits:
    - [violated, minimum_coverage 90, "minimum_coverage line: 50"]
    - [quiet, minimum_coverage 90, "minimum_coverage line: 90"]
- path: .rspec
  text: "--color\n%s\n"
  edits:
    - [violated, "", --tag ~old]
    - [quiet, "", --order random]
- path: phpstan.neon.dist
  text: "parameters:\n\ttmpDir: %%rootDir%%/tmp\n\t%s\n"
  edits:
    - [violated, "level: max", "level: 5"]
    - [improved, "level: 5", "level: 6"]
- path: psalm.xml
  text: '<psalm errorLevel="%s"/>'
  edits:
    - [violated, "2", "7"]
    - [improved, "2", "1"]
- path: phpunit.xml.dist
  text: "<phpunit><testsuite name='all'><directory>tests</directory>%s</testsuite></phpunit>"
  edits:
    - [violated, "", <exclude>./tests/OldTest.php</exclude>]
    - [quiet, "", <exclude>./tests/data</exclude>]
