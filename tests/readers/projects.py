"""One small project in every ecosystem and lock format.

Before, it depends on `base`. After, it has gained `web`, which needs `base` and `http`, which needs
`mime`; and for development `lint`, which needs `rules`. So `web` brings three packages.
"""

import json

BEFORE = {"base": []}
AFTER = {**BEFORE, "web": ["base", "http"], "http": ["mime"], "mime": []}
AFTER |= {"lint": ["rules"], "rules": []}
FOR_DEVELOPMENT = ("lint", "rules")


def each(template, names, separator=""):
    return separator.join(template.replace("NAME", name) for name in names)


def entries(graph, template, need="", heading=""):
    """Fill a template for each package, with its needs in the place of NEEDS."""
    return "".join(
        each(template, [name]).replace("NEEDS", heading * bool(needs) + each(need, needs))
        for name, needs in graph.items()
    )


def as_json(value):
    return json.dumps(value, indent=2)


def versions(names, prefix=""):
    return {prefix + name: "1.0.0" for name in names}


def npm_lock(graph, version=3):
    key, prefix, needs_key = {
        1: ("dependencies", "", "requires"),
        3: ("packages", "node_modules/", "dependencies"),
    }[version]
    packages = {
        prefix + name: {needs_key: versions(needs), "dev": name in FOR_DEVELOPMENT}
        for name, needs in graph.items()
    }
    return as_json({"lockfileVersion": version, key: packages})


def pnpm_lock(graph, section, key):
    listed = entries(graph, f"  {key}:\nNEEDS", "      NAME: 1.0.0\n", "    dependencies:\n")
    return f"lockfileVersion: '9.0'\nimporters:\n  .: {{}}\n{section}:\n{listed}"


def bun_lock(graph):
    template = '    "NAME": ["NAME@1.0.0", "", { "dependencies": { NEEDS} }, "sum"],\n'
    return '{\n  "packages": {\n' + entries(graph, template, '"NAME": "1", ') + "  },\n}\n"


def toml_lock(graph, needs, need):
    return entries(graph, f'[[package]]\nname = "NAME"\nversion = "1.0.0"\n{needs}\n', need)


def compiled_requirements(graph):
    shipped = {name: needs for name, needs in graph.items() if name not in FOR_DEVELOPMENT}
    return "".join(
        f"{name}==1.0 \\\n    --hash=sha256:00\n    # via\n"
        + each("    #   NAME\n", [p for p in shipped if name in shipped[p]] or ["-r base.in"])
        for name in shipped
    )


def sections(graph):
    shipped = [name for name in graph if name not in FOR_DEVELOPMENT]
    return shipped, [name for name in graph if name in FOR_DEVELOPMENT]


def composer_lock(graph):
    shipped, development = (
        [{"name": f"org/{name}", "require": versions(graph[name], "org/")} for name in names]
        for names in sections(graph)
    )
    return as_json({"packages": shipped, "packages-dev": development})


def gradle_lock(graph):
    shipped, development = sections(graph)
    return (
        each("org:NAME:1.0=compileClasspath,runtimeClasspath\n", shipped)
        + each("org:NAME:1.0=testRuntimeClasspath\n", development)
        + "empty=annotationProcessor\n"
    )


def pipfile_lock(graph):
    shipped, development = map(versions, sections(graph))
    return as_json({"_meta": {"hash": {}}, "default": shipped, "develop": development})


def listing(template, run_line, development_line=None):
    """Make a manifest's writer. The lines for each dependency go in place of RUN and DEV."""

    def write(run_time, development):
        text = template.replace("RUN", each(run_line, run_time))
        return text.replace("DEV", each(development_line or run_line, development))

    return write


def package_json(run_time, development=()):
    return as_json({"dependencies": versions(run_time), "devDependencies": versions(development)})


def composer_json(run_time, development):
    required = {"php": "^8", **versions(run_time, "org/")}
    return as_json({"require": required, "require-dev": versions(development, "org/")})


TOML_LINE = 'NAME = "1"\n'
MAVEN = "<dependency><groupId>org</groupId><artifactId>NAME</artifactId>{}</dependency>\n"
MANIFESTS = {
    "package.json": package_json,
    "composer.json": composer_json,
    "pyproject.toml": listing(
        "[project]\ndependencies = [\nRUN]\n[dependency-groups]\ndev = [\nDEV]\n", '"NAME>=1",\n'
    ),
    "poetry/pyproject.toml": listing(
        '[tool.poetry.dependencies]\npython = "3"\nRUN[tool.poetry.group.a.dependencies]\nDEV',
        TOML_LINE,
    ),
    "Pipfile": listing("[packages]\nRUN[dev-packages]\nDEV", TOML_LINE),
    "setup.cfg": listing(
        "[options]\ninstall_requires =\nRUN[options.extras_require]\ndev =\nDEV", "  NAME>=1\n"
    ),
    "setup.py": listing(
        'NEEDED = [\nRUN]\nsetup(install_requires=NEEDED + [], extras_require={"a": [DEV]})\n',
        '"NAME[extra]",\n',
    ),
    "requirements.in": listing("# pins\n-r other.in\nRUN", "NAME >= 1  # why\n"),
    "go.mod": listing(
        "module m\nrequire (\nRUNDEV)\n", "\torg/NAME v1.0.0\n", "\torg/NAME v1.0.0 // indirect\n"
    ),
    "Cargo.toml": listing("[dependencies]\nRUN[dev-dependencies]\nDEV", TOML_LINE),
    "pom.xml": listing(
        '<project xmlns="urn:pom"><dependencies>\nRUNDEV</dependencies></project>',
        MAVEN.format(""),
        MAVEN.format("<scope>test</scope>"),
    ),
    "build.gradle": listing(
        "dependencies {\nRUNDEV  // api 'org:old:1'\n}\n",
        "  api group: 'org', name: 'NAME', version: '1'\n",
        "  testImplementation 'org:NAME:1'\n",
    ),
    "build.gradle.kts": listing(
        'dependencies {\nRUNDEV  implementation(project(":a:b"))\n}\n',
        '  implementation("org:NAME:$version")\n',
        '  compileOnly("org:NAME:1")\n',
    ),
    "Gemfile": listing("RUNgroup :development, :test do\nDEVend\n", 'gem "NAME", "~> 1"\n'),
    "app.gemspec": listing(
        "Gem::Specification.new do |s|\nRUNDEVend\n",
        "  s.add_runtime_dependency(%q<NAME>.freeze)\n",
        "  s.add_development_dependency 'NAME'\n",
    ),
}


def gemfile_lock(graph):
    return "GEM\n  specs:\n" + entries(graph, "    NAME (1.0)\nNEEDS", "      NAME (>= 1)\n")


def cargo_lock(graph):
    return toml_lock(graph, "dependencies = [NEEDS]", '"NAME 1.0.0", ')


def go_sum(graph):
    shipped, _ = sections(graph)
    return each("org/NAME v1.0.0 h1:a\n", shipped) + each("org/NAME v1.0.0/go.mod h1:a\n", graph)


def yarn_classic(graph):
    template = '"NAME@^1", NAME@~1:\n  version "1.0.0"\nNEEDS\n'
    return "# yarn lockfile v1\n" + entries(graph, template, '    NAME "^1"\n', "  dependencies:\n")


def yarn_berry(graph):
    template = '"NAME@npm:^1, NAME@npm:~1":\n  version: 1.0.0\nNEEDS\n'
    listed = entries(graph, template, '    NAME: "npm:^1"\n', "  dependencies:\n")
    return f"__metadata:\n  version: 8\n\n{listed}"


def uv_lock(graph):
    needs = 'dependencies = [NEEDS]\nwheels = [\n    { url = "https://registry.example/a" },\n]'
    return toml_lock(graph, needs, '{ name = "NAME" }, ')


# The manifest, the lock file and its writer.
LOCKS = {
    "npm 1": ("package.json", "npm-shrinkwrap.json", lambda graph: npm_lock(graph, 1)),
    "npm 3": ("package.json", "package-lock.json", npm_lock),
    "yarn classic": ("package.json", "yarn.lock", yarn_classic),
    "yarn berry": ("package.json", "yarn.lock", yarn_berry),
    "pnpm 5": ("package.json", "pnpm-lock.yaml", lambda g: pnpm_lock(g, "packages", "/NAME/1_a@2")),
    "pnpm 9": ("package.json", "pnpm-lock.yaml", lambda g: pnpm_lock(g, "snapshots", "NAME@1(a)")),
    "bun": ("package.json", "bun.lock", bun_lock),
    "uv": ("pyproject.toml", "uv.lock", uv_lock),
    "pdm": ("setup.py", "pdm.lock", lambda g: toml_lock(g, "dependencies = [NEEDS]", '"NAME>1", ')),
    "poetry": (
        "poetry/pyproject.toml",
        "poetry/poetry.lock",
        lambda graph: toml_lock(graph, "[package.dependencies]\nNEEDS", TOML_LINE),
    ),
    "pipenv": ("Pipfile", "Pipfile.lock", pipfile_lock),
    "pip-compile": ("requirements.in", "requirements.txt", compiled_requirements),
    "pip-compile of setup.cfg": ("setup.cfg", "requirements.txt", compiled_requirements),
    "go": ("go.mod", "go.sum", go_sum),
    "cargo": ("Cargo.toml", "Cargo.lock", cargo_lock),
    "gradle": ("build.gradle", "gradle.lockfile", gradle_lock),
    "gradle kotlin": ("build.gradle.kts", "gradle.lockfile", gradle_lock),
    "bundler": ("Gemfile", "Gemfile.lock", gemfile_lock),
    "gemspec": ("app.gemspec", "Gemfile.lock", gemfile_lock),
    "composer": ("composer.json", "composer.lock", composer_lock),
}


def project(kind):
    """Return the files before and after."""
    manifest, lock, write_lock = LOCKS[kind]
    write = MANIFESTS[manifest]
    return (
        {manifest: write(["base"], []), lock: write_lock(BEFORE)},
        {manifest: write(["base", "web"], ["lint"]), lock: write_lock(AFTER)},
    )
