"""What each file is for: by the config first, then git attributes, then conventions."""

import re

from tiergate.config.attributes import LinguistAttributes
from tiergate.config.globs import matches
from tiergate.config.model import Config
from tiergate.languages import Language, is_unknown_code, language_of
from tiergate.languages.classifier import Classifier
from tiergate.languages.modules import Files
from tiergate.model import Role
from tiergate.text import decode

_HEADER_BYTES = 4096
_MINIFIED_LINE_BYTES = 1000
_MINIFIED_MEAN_LINE_BYTES = 110
_COMMENT_STARTS = (b"#", b"//", b"/*", b"*", b"<?", b"<!")
_BLOCK_COMMENTS = {b"/*": b"*/", b'"""': b'"""', b"'''": b"'''", b"=begin": b"=end"}
_GENERATED = rb"""(?imx)
    @generated\b | <auto-?generated | <!DOCTYPE\ TS>
  | \bgenerated\b [^\0]{0,200}? \b (do\ not|don't|never)\ (manually\ )?(edit|modify)
        (?!\ (it|them|those|the\ generated))
  | \b (do\ not|don't)\ (edit|modify) [^\0]{0,200}? generated\b
  | \b this\ (\w+\ )?(file|code|class|module)\ (is|was|has\ been)\ (an?\ )?
        (auto-?|automatically\ |machine[- ])?generated\b
  | ^\W* (auto-?|automatically\ |code\ )?generated\ (automatically\ )?by\s
        (?!(an?\ )?(ai|llm|claude|chatgpt|gpt|copilot|github\ copilot|cursor|gemini|codex)\b)
"""


class Roles:
    """Gives the role of any path on one side of a change, without reading the file."""

    def __init__(self, config: Config, files: Files) -> None:
        self._config = config
        self._files = files
        self._attributes = LinguistAttributes(files)
        self._classifiers: dict[tuple[Language | None, frozenset[Role]], Classifier] = {}

    def of(self, path: str) -> Role:
        if self._config.exclude and matches(path, self._config.exclude):
            return Role.OTHER
        language = language_of(path)
        role = self.configured(path) or self._detected(path, language)
        return Role.OTHER if language is None and role in (Role.SOURCE, Role.TEST) else role

    def language_of(self, path: str) -> Language | None:
        return language_of(path)

    def is_code(self, path: str) -> bool:
        return bool(language_of(path)) or is_unknown_code(path)

    def lacks_only_a_language(self, path: str) -> bool:
        """Say whether a file is code that would be source or a test, if the gate could read it."""
        if not is_unknown_code(path) or matches(path, self._config.exclude):
            return False
        return (self.configured(path) or self._detected(path, None)) in (Role.SOURCE, Role.TEST)

    def marked(self, path: str) -> Role | None:
        return next((role for role, is_set in self._attributes.of(path).items() if is_set), None)

    def configured(self, path: str) -> Role | None:
        # `source: [src/]` beside `test: ["*.check.ts"]` means the tests as an exception.
        roles = [role for role, globs in self._config.roles.items() if matches(path, globs)]
        return min(roles, key=lambda role: role is Role.SOURCE) if roles else None

    def _detected(self, path: str, language: Language | None) -> Role:
        marks = self._attributes.of(path)
        for role, is_set in marks.items():
            if is_set:
                return role
        key = (language, frozenset(marks))
        if key not in self._classifiers:
            self._classifiers[key] = Classifier(language, self._files, ignored=key[1])
        return self._classifiers[key].role_of(path)


def has_generated_header(raw: bytes) -> bool:
    """Say whether a tool wrote the file: its opening comments say so, or it is minified."""
    raw = decode(raw).encode()
    header = _opening_comments(raw[:_HEADER_BYTES])
    if (b"generated" in header.lower() or b"<!DOCTYPE" in header) and re.search(_GENERATED, header):
        return True
    return _is_minified(raw)


def _opening_comments(start: bytes) -> bytes:
    """Return what stands before the first code, so that a generator's own strings do not count."""
    comments = []
    closer = b""
    for line in start.splitlines():
        rest = line = line.strip()
        if not closer:
            opener = next((mark for mark in _BLOCK_COMMENTS if line.startswith(mark)), b"")
            if line and not opener and not line.startswith(_COMMENT_STARTS):
                break
            closer, rest = _BLOCK_COMMENTS.get(opener, b""), line[len(opener) :]
        if closer in rest:
            closer = b""
        comments.append(line)
    return b"\n".join(comments)


def _is_minified(raw: bytes) -> bool:
    """Look for long lines of packed code. One long string or table in a source file is not that."""
    if len(raw) < _MINIFIED_LINE_BYTES or len(raw) < _MINIFIED_MEAN_LINE_BYTES * raw.count(b"\n"):
        return False
    packed = b"".join(line for line in raw.split(b"\n") if len(line) >= _MINIFIED_LINE_BYTES)
    return (
        2 * len(packed) > len(raw)
        and 10 * packed.count(b" ") < len(packed)  # prose and tables have more spaces
        and 200 * packed.count(b"(") > len(packed)  # encoded data makes no calls
        and 1000 * packed.count(b"{") > len(packed)  # and opens no blocks
    )
