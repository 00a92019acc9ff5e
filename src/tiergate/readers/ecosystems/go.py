"""go.mod and go.sum."""

import re
from collections.abc import Iterator, Set

from tiergate.errors import UnreadableError
from tiergate.languages.manifests import read_text
from tiergate.readers.packages import Lock, Manifest, PackageFile, folders_above

_IMPORT_PATH = rb'"(\w[\w.~/-]{0,300})"'
_LISTS_EVERY_MODULE_SINCE = (1, 17)


def read_manifest(source: PackageFile) -> Manifest:
    directives = list(_directives(source.text))
    local = {
        words[0]
        for verb, words, _ in directives
        if verb == "replace" and words[-1].startswith((".", "/"))
    }
    direct = [
        words[0]
        for verb, words, comment in directives
        if verb == "require" and not re.match(r"\s*indirect\b", comment)
    ]
    not_run_time = local | _imported_only_by_tests(source, set(direct))
    own_name = next((words[0] for verb, words, _ in directives if verb == "module"), "")
    manifest = Manifest(_name_of(own_name))
    for module in direct:
        manifest.declare(_name_of(module), run_time=module not in not_run_time, written=module)
    return manifest


def read_lock(source: PackageFile) -> Lock:
    """go.sum also holds what only the tests of dependencies need, so go.mod is asked first."""
    module_file = read_text(source.files, source.path.removesuffix("sum") + "mod")
    directives = list(_directives(module_file))
    version = next((words[0] for verb, words, _ in directives if verb == "go"), "")
    lock = Lock(has_graph=False)
    if tuple(map(int, re.findall(r"\d{1,9}", version))) >= _LISTS_EVERY_MODULE_SINCE:
        for verb, words, _ in directives:
            if verb == "require":
                lock.add(_name_of(words[0]))
        return lock
    for number, line in enumerate(source.text.split("\n"), 1):
        words = line.split()
        if words and len(words) != 3:
            raise UnreadableError(f"line {number} is not a module, a version and a hash")
        # A module with only its go.mod summed took part in choosing versions, and is not built.
        if words and not words[1].endswith("/go.mod"):
            lock.add(_name_of(words[0]))
    return lock


def _imported_only_by_tests(source: PackageFile, modules: Set[str]) -> set[str]:
    """go.mod has no section for tests, so look at which of the changed files import a module."""
    by_tests: set[str] = set()
    by_source: set[str] = set()
    for path in source.changed:
        if path.endswith(".go"):
            imported = by_tests if path.endswith("_test.go") else by_source
            for package in _quoted_paths(source, path):
                imported.update(modules & {package, *folders_above(package)})
    return by_tests - by_source


def _quoted_paths(source: PackageFile, path: str) -> set[str]:
    """Go is always in UTF-8, so its bytes can be searched as they are."""
    try:
        heading = (source.files.read(path) or b"").partition(b"\nfunc ")[0]
        return set(map(bytes.decode, re.findall(_IMPORT_PATH, heading)))
    except UnreadableError:
        return set()


def _directives(text: str) -> Iterator[tuple[str, list[str], str]]:
    """Yield the verb, the arguments and the comment of each line, inside a block or not."""
    block = ""
    for line in text.split("\n"):
        code, _, comment = line.partition("//")
        words = re.findall(r'[()]|[^\s()"`]+', code)
        if words[1:] == ["("]:
            block = words[0]
        elif words == [")"]:
            block = ""
        elif block and words:
            yield block, words, comment
        elif len(words) > 1 and words[1] != "(":
            yield words[0], words[1:], comment
    if block:
        raise UnreadableError(f"the `{block}` block is never closed")


def _name_of(module: str) -> str:
    """Drop the major version, so that an upgrade to `/v2` is not a new dependency."""
    return re.sub(r"[/.]v\d+$", "", module)
