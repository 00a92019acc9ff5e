"""What each file is for: by the config first, then git attributes, then conventions."""

from tiergate.config.globs import matches
from tiergate.config.model import Config
from tiergate.errors import UnreadableError
from tiergate.git.snapshot import Snapshot
from tiergate.languages import (
    Language,
    interpreter_of,
    is_page,
    is_unknown_code,
    language_of,
    language_run_by,
    may_be_script,
)
from tiergate.languages.classifier import Classifier, Guess
from tiergate.languages.javascript import components
from tiergate.limits import MAX_SOURCE_BYTES
from tiergate.model import Role

_ATTRIBUTES = {
    "linguist-vendored": Role.VENDORED,
    "linguist-generated": Role.GENERATED,
    "linguist-documentation": Role.EXAMPLE,
}
_READ = (Role.SOURCE, Role.TEST)


class Roles:
    """Gives the role of any path on one side of a change. It reads only scripts and pages."""

    def __init__(self, config: Config, files: Snapshot) -> None:
        self._config = config
        self._files = files
        self._classifiers: dict[tuple[Language | None, frozenset[Role]], Classifier] = {}
        self._attribute_files: dict[str, bytes] = {}
        self._could_be_marked: dict[str, bool] = {}
        self._marks: dict[str, dict[Role, bool]] = {}
        self._interpreters: dict[str, str] = {}
        self._has_a_script: dict[str, bool] = {}
        self.known: dict[str, Role] = {}  # what `of` has found, which holds in other processes too
        # Files that a convention gave another role, and that source turned out to import.
        self.adopted: set[str] = set()

    def of(self, path: str) -> Role:
        if path in self.adopted:
            return Role.SOURCE
        if path not in self.known:
            language = self.language_of(path)
            role = self._placed(path, language)
            self.known[path] = Role.OTHER if language is None and role in _READ else role
        return self.known[path]

    def language_of(self, path: str) -> Language | None:
        return language_of(path) or language_run_by(self._interpreter(path))

    def is_code(self, path: str) -> bool:
        if is_page(path):
            if path not in self._has_a_script:
                self._has_a_script[path] = components.holds_a_script(self._content(path))
            return self._has_a_script[path]
        return bool(language_of(path) or is_unknown_code(path) or self._interpreter(path))

    def lacks_only_a_language(self, path: str) -> bool:
        """Say whether a file is code that would be source or a test, if the gate could read it."""
        is_unknown = self.is_code(path) and not self.language_of(path)
        return is_unknown and self._placed(path, None) in _READ

    def configured(self, path: str) -> Role | None:
        if self._config.exclude and matches(path, self._config.exclude):
            return Role.OTHER
        # `source: [src/]` beside `test: ["*.check.ts"]` means the tests as an exception.
        roles = [role for role, globs in self._config.roles.items() if matches(path, globs)]
        return min(roles, key=lambda role: role is Role.SOURCE) if roles else None

    def marked(self, path: str) -> Role | None:
        return next((role for role, is_set in self._marks_of(path).items() if is_set), None)

    def guess(self, path: str) -> Guess | None:
        """Return the convention that keeps code from being source, if its use could refute that."""
        language = self.language_of(path)
        if language is None or self.configured(path) or self.marked(path):
            return None
        return self._classifier(path, language).guess(path)

    def _placed(self, path: str, language: Language | None) -> Role:
        stated = self.configured(path) or self.marked(path)
        return stated or self._classifier(path, language).role_of(path)

    def _classifier(self, path: str, language: Language | None) -> Classifier:
        key = (language, frozenset(self._marks_of(path)))
        if key not in self._classifiers:
            self._classifiers[key] = Classifier(language, self._files, ignored=key[1])
        return self._classifiers[key]

    def _interpreter(self, path: str) -> str:
        if not may_be_script(path):
            return ""
        if path not in self._interpreters:
            self._interpreters[path] = interpreter_of(self._content(path))
        return self._interpreters[path]

    def _content(self, path: str) -> bytes:
        blob = self._files.blob_id(path)
        try:
            return self._files.repository.read_blob(blob, limit=MAX_SOURCE_BYTES) if blob else b""
        except UnreadableError:  # So large a file is a compiled program, data or a report.
            return b""

    def _marks_of(self, path: str) -> dict[Role, bool]:
        """Return the roles that attributes give to a path (True) or deny it (False)."""
        folder = path[: path.rfind("/") + 1]
        if folder not in self._could_be_marked:
            files = self._attributes_above(folder).values()
            self._could_be_marked[folder] = any(
                name.encode() in text for text in files for name in _ATTRIBUTES
            )
        if not self._could_be_marked[folder]:
            return {}
        if path not in self._marks:
            reader = self._files.repository.attribute_reader
            self._marks[path] = {
                _ATTRIBUTES[name]: value not in ("unset", "false")
                for name, value in reader.of(path, self._attributes_above(folder)).items()
                if value != "unspecified"
            }
        return self._marks[path]

    def _attributes_above(self, folder: str) -> dict[str, bytes]:
        folders = ["", *(folder[: at + 1] for at, char in enumerate(folder) if char == "/")]
        for each in folders:
            if each not in self._attribute_files:
                self._attribute_files[each] = self._files.read(f"{each}.gitattributes") or b""
        return {each: self._attribute_files[each] for each in folders}
