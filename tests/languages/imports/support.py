"""Reading imports from text, and resolving them in a real repository."""

from contextlib import contextmanager

from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.languages import language_of
from tiergate.languages.parsing import parse


def imports_of(path, code):
    language = language_of(path)
    parsed = parse(code.encode(), language)
    return language.description.import_finder()(parsed.tree.root_node, parsed.source)


def names_of(path, code):
    return [(found.specifier, *found.names) for found in imports_of(path, code)]


def timing_of(path, code):
    """Say when the only import of some code runs."""
    (found,) = imports_of(path, code)
    return "never" if found.type_only else "later" if found.deferred else "load"


class Project:
    def __init__(self, files):
        self.files = files

    def resolver(self, path):
        return language_of(path).description.resolver()(self.files)

    def targets(self, path, code):
        resolver = self.resolver(path)
        imports = imports_of(path, code)
        assert imports, "a case that holds no import would prove nothing"
        return [target for found in imports for target in resolver.resolve(path, found)]

    def modules(self, path, code):
        return " ".join(target.module or "." for target in self.targets(path, code))

    def private(self, path, code):
        (target,) = self.targets(path, code)
        return target.private


@contextmanager
def committed(scratch, empty, written):
    """Commit empty files, named in one string, and files with content."""
    scratch.commit(dict.fromkeys(empty.split(), "") | written)
    with Repository.discover(str(scratch.path)) as repository:
        yield Project(Snapshot(repository, scratch.git("rev-parse", "HEAD^{tree}")))
