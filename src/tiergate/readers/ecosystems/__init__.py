"""The package ecosystems. Each is a module here with `read_manifest` and `read_lock`."""

from fnmatch import fnmatchcase
from importlib import import_module
from typing import NamedTuple, cast

from tiergate.readers.packages import Reader


class Ecosystem(NamedTuple):
    module: str
    manifests: tuple[str, ...]  # file names, which may hold * and one folder
    locks: tuple[str, ...]

    def reader(self) -> Reader:
        return cast(Reader, import_module(f"{__name__}.{self.module}"))

    def locks_for(self, manifest: str) -> tuple[str, ...]:
        name = manifest.rpartition("/")[2]
        # pip-compile writes the lock for `x.in` to `x.txt`.
        return (name.removesuffix(".in") + ".txt",) if name.endswith(".in") else self.locks


_REQUIREMENTS = (
    "*requirements*.txt",
    "*requirements*.in",
    "requirements/*.txt",
    "requirements/*.in",
)

ECOSYSTEMS = (
    Ecosystem(
        "npm",
        ("package.json",),
        ("npm-shrinkwrap.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"),
    ),
    Ecosystem(
        "python",
        ("pyproject.toml", "setup.cfg", "setup.py", "Pipfile", *_REQUIREMENTS),
        ("uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock", "requirements.txt"),
    ),
    Ecosystem("go", ("go.mod",), ("go.sum",)),
    Ecosystem("cargo", ("Cargo.toml",), ("Cargo.lock",)),
    Ecosystem("java", ("pom.xml", "build.gradle", "build.gradle.kts"), ("gradle.lockfile",)),
    Ecosystem("bundler", ("Gemfile", "gems.rb", "*.gemspec"), ("Gemfile.lock", "gems.locked")),
    Ecosystem("composer", ("composer.json",), ("composer.lock",)),
)

_BY_NAME = {name: each for each in ECOSYSTEMS for name in each.manifests if "*" not in name}
_BY_PATTERN = {name: each for each in ECOSYSTEMS for name in each.manifests if "*" in name}
_PATTERN_ENDINGS = tuple(pattern.rpartition("*")[2] for pattern in _BY_PATTERN)
_LOCKS = frozenset(name for each in ECOSYSTEMS for name in each.locks)


def ecosystem_of_manifest(path: str) -> Ecosystem | None:
    name = path.rpartition("/")[2]
    if not name.endswith(_PATTERN_ENDINGS):
        return _BY_NAME.get(name)
    with_folder = "/".join(path.split("/")[-2:])
    for pattern, ecosystem in _BY_PATTERN.items():
        if fnmatchcase(with_folder if "/" in pattern else name, pattern):
            return ecosystem
    return None


def is_lock_file(path: str) -> bool:
    return path.rpartition("/")[2] in _LOCKS
