"""The role that a language's conventions give to a path."""

import re
from functools import cache
from typing import NamedTuple

from tiergate.languages import LANGUAGES, Language
from tiergate.languages.conventions import (
    LIBRARY_FOLDERS,
    MIGRATION_FOLDERS,
    SHARED,
    TEST_DATA_FOLDERS,
    Conventions,
    Globs,
    RolesByName,
)
from tiergate.languages.modules import Files
from tiergate.model import Role

_NOT_OUR_CODE = (Role.VENDORED, Role.GENERATED, Role.OTHER)


class _Folder(NamedTuple):
    role: Role = Role.SOURCE
    fixed: bool = False  # by the build tool, so names below it mean nothing
    has_migrations: bool = False
    origin: str = ""  # the folder whose name gave the role


class Guess(NamedTuple):
    """A role that rests on a name alone."""

    role: Role
    folder: str  # the one that has the name, or "" if the file has it
    is_loaded: bool  # the language or a framework loads such a file with no import


class Classifier:
    """Applies one language's conventions, or only the shared ones, to one side of a change.

    A role in `ignored` is never given. Folders are listed only where a name is ambiguous.
    """

    def __init__(
        self, language: Language | None, files: Files, ignored: frozenset[Role] = frozenset()
    ) -> None:
        self._own = language.description.conventions() if language else Conventions()
        self._manifests = self._own.manifests if language else _all_manifests()
        self._files = files
        self._ignored = ignored
        self._folders = {"": _Folder()}

    def role_of(self, path: str) -> Role:
        role = self._named_role(path)
        return Role.SOURCE if role is not Role.SOURCE and self._is_served(path) else role

    def guess(self, path: str) -> Guess | None:
        """Return None for source, and for a role that would hold even if source imported it."""
        role = self.role_of(path)
        parent, _, name = path.rpartition("/")
        folder = self._folders[parent]
        if role in (Role.SOURCE, Role.MANIFEST) or folder.fixed or name in self._own.reserved:
            return None
        if role is Role.MIGRATION and re.search(r"\d", name):  # A runner imports each in turn.
            return None
        if folder.role in (Role.VENDORED, Role.GENERATED) and not self._may_be_ours(folder):
            return None
        pattern = "" if folder.origin else self._own.loaded
        return Guess(role, folder.origin, bool(pattern and re.search(pattern, f"/{path}")))

    def _may_be_ours(self, folder: _Folder) -> bool:
        """Build output and installed packages never are. A shop's `vendor` feature is."""
        parent, _, name = folder.origin.rpartition("/")
        if folder.role is Role.GENERATED:
            return "generated" in name.lower()
        is_library = parent.rpartition("/")[2] in LIBRARY_FOLDERS
        return name.lower() == "vendor" and not is_library and self._is_in_source_tree(parent)

    def _is_served(self, path: str) -> bool:
        """The pattern's first folder must be in the source, and not a package of that name."""
        found = self._own.served and re.search(self._own.served, f"/{path}")
        if not found or "/node_modules/" in path:
            return False
        root = path[: path.index("/", found.start())]
        return self._folders[root].role is Role.SOURCE and not self._is_project_root(root)

    def _named_role(self, path: str) -> Role:
        parent, _, name = path.rpartition("/")
        folder = self._folders.get(parent) or self._descend(parent)
        if folder.role in _NOT_OUR_CODE or folder.role is Role.EXAMPLE:
            return folder.role
        if name in self._manifests:
            return Role.OTHER if folder.role is Role.TEST else Role.MANIFEST
        if folder.role is Role.SOURCE and folder.has_migrations and _is_numbered(name):
            return Role.MIGRATION
        if name in self._own.settings and self._is_project_root(parent):
            return Role.OTHER
        named = None if folder.fixed else self._match(name, self._own.files)
        return named or folder.role

    def _descend(self, path: str) -> _Folder:
        parent = ""
        for name in path.split("/"):
            child = f"{parent}/{name}" if parent else name
            if child not in self._folders:
                self._folders[child] = self._classify(child, parent, name.lower())
            parent = child
        return self._folders[path]

    def _classify(self, path: str, parent: str, name: str) -> _Folder:
        above = self._folders[parent]
        if above.role in _NOT_OUR_CODE:
            return above
        has_migrations = name in MIGRATION_FOLDERS
        if above.fixed:
            return above._replace(has_migrations=has_migrations)
        fixed = self._own.fixed_role(path)
        if fixed and fixed not in self._ignored:
            return _Folder(above.role if fixed is Role.SOURCE else fixed, fixed=True)
        if above.role is Role.TEST and name in TEST_DATA_FOLDERS:
            return _Folder(Role.OTHER, origin=above.origin)
        role = self._claimed_role(path, parent, name)
        if role is None or (above.role is not Role.SOURCE and role not in _NOT_OUR_CODE):
            return above._replace(has_migrations=has_migrations)
        return _Folder(role, has_migrations=has_migrations, origin=path)

    def _claimed_role(self, path: str, parent: str, name: str) -> Role | None:
        if role := self._match(name, self._own.folders, SHARED.folders):
            return role
        if role := self._match(name, self._own.outer_folders, SHARED.outer_folders):
            # A framework's test/ package is its product. One that holds tests is not.
            is_suite = is_named_like_a_suite(name) and self._holds_tests(path)
            return role if is_suite or not self._is_in_source_tree(parent) else None
        if role := self._match(name, self._own.top_folders, SHARED.top_folders):
            return role if self._is_project_root(parent) else None
        return None

    def _match(self, name: str, *tables: RolesByName) -> Role | None:
        for table in tables:
            for role, names in table.items():
                if name in names and role not in self._ignored:
                    return role
        return None

    def _holds_tests(self, folder: str) -> bool:
        names = self._files.entries(folder)
        return any(self._match(name, self._own.files) is Role.TEST for name in names)

    def _is_project_root(self, folder: str) -> bool:
        return not folder or any(name in self._manifests for name in self._files.entries(folder))

    def _is_in_source_tree(self, folder: str) -> bool:
        while not self._is_project_root(folder):
            parent, _, name = folder.rpartition("/")
            if name in SHARED.source_folders or name in self._own.source_folders:
                return True
            if self._own.package_marker in self._files.entries(folder):
                return True
            folder = parent
        return False


def sways_neighbours(name: str) -> bool:
    """Say whether a file of this name can change the roles in its folder, by coming or going."""
    return name in _all_manifests() or any(name == each.package_marker for each in _conventions())


def is_named_like_a_suite(folder: str) -> bool:
    """The role of such a folder may depend on whether it holds files named like tests."""
    return folder.lower().endswith(("test", "tests"))


def _conventions() -> list[Conventions]:
    return [language.description.conventions() for language in LANGUAGES]


@cache
def _all_manifests() -> Globs:
    return Globs(" ".join({each.manifests.patterns for each in _conventions()}))


def _is_numbered(name: str) -> bool:
    """Recognise 0001_initial.py, V2__add_index.java, Version2024.php and m2024_init.rs."""
    return name.removeprefix("Version").lstrip("VvMm_")[:1].isdigit()
