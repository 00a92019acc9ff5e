"""What a language must say about the paths of its projects, and what all languages share."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tiergate.model import Role


class Globs:
    """File or folder names, separated by spaces. Each may hold one `*`."""

    def __init__(self, patterns: str = "") -> None:
        self.patterns = patterns
        parts = [pattern.partition("*") for pattern in patterns.split()]
        self._exact = frozenset(start for start, star, _ in parts if not star)
        self._endings = tuple(end for start, star, end in parts if star and not start)
        self._around = tuple((start, end) for start, star, end in parts if star and start)
        self._starts = tuple(start for start, _ in self._around)

    def __contains__(self, name: str) -> bool:
        if name in self._exact or name.endswith(self._endings):
            return True
        return name.startswith(self._starts) and any(
            name.startswith(start) and name.endswith(end) for start, end in self._around
        )


RolesByName = Mapping[Role, Globs]
_NONE: RolesByName = {}


class Conventions(NamedTuple):
    """A language's `files.CONVENTIONS`. Folder names are compared in lower case."""

    manifests: Globs = Globs()
    files: RolesByName = _NONE
    # Code that only sets up a tool, if it stands at the root or beside a manifest.
    settings: Globs = Globs()
    # Folders that give their role wherever they stand.
    folders: RolesByName = _NONE
    # Folders that give it only outside the source tree. Inside, such a name is just a module's.
    outer_folders: RolesByName = _NONE
    # Folders that give it only at the root or beside a manifest.
    top_folders: RolesByName = _NONE
    # A source tree starts at a folder of such a name, or at one that holds such a file.
    source_folders: Globs = Globs()
    package_marker: str = ""
    # For a build tool that fixes the layout: a folder's role, which no name below it can change.
    fixed_role: Callable[[str], Role | None] = lambda folder: None
    # Files that a compiler or a tool knows by name, so that no import can make them source.
    reserved: Globs = Globs()
    # A pattern for the ends of paths that a framework serves, whatever their folders are called.
    served: str = ""
    # One for files that are loaded with no import. They are source unless they hold tests.
    loaded: str = ""


SHARED = Conventions(
    folders={
        Role.VENDORED: Globs(
            "node_modules bower_components site-packages .venv .yarn _vendor _vendored vendored "
            "third_party third-party thirdparty 3rdparty"
        ),
        Role.GENERATED: Globs("generated __generated__ _generated generated-sources"),
        Role.OTHER: Globs("testdata __fixtures__ __snapshots__ __testfixtures__"),
        Role.TEST: Globs("tests __tests__ __test__ __mocks__"),
        Role.EXAMPLE: Globs("examples _examples benchmarks"),
    },
    outer_folders={
        Role.VENDORED: Globs("vendor"),
        Role.OTHER: Globs("fixtures test_data test-data test_fixtures test-fixtures"),
        Role.TEST: Globs("test e2e *-tests *_tests *-test *_test test-* test_* tests-* tests_*"),
        Role.EXAMPLE: Globs(
            "docs docs_src documentation example *-examples *_examples samples demo demos "
            "benchmark bench benches"
        ),
        Role.MIGRATION: Globs("migrations seeds seeders"),
    },
    top_folders={Role.TEST: Globs("testing"), Role.EXAMPLE: Globs("perf perf-*")},
    source_folders=Globs("src lib app"),
)

# Inside the source tree, a `vendor` folder in one of these holds other people's code.
LIBRARY_FOLDERS = Globs("src lib libs assets static public js javascript javascripts scripts utils")
# Inside a test folder, these hold what the tests read.
TEST_DATA_FOLDERS = Globs("fixtures fixture snapshots test_data test-data")
# Inside the source tree, these hold migrations only in files that are numbered.
MIGRATION_FOLDERS = Globs("migrations migration migrate *_migrations post_migrate")
# At the root or beside a manifest, these hold the scripts that build and maintain a project.
SCRIPT_FOLDERS = Globs("scripts script tools tooling devtools dev-tools hack ci xtask .*")
