"""Whether a change is mostly logging: a cheap test on its text first, then its syntax."""

from collections.abc import Callable, Iterable, Sequence

from tiergate.config.history import HistorySettings
from tiergate.errors import UnreadableError
from tiergate.git.file_diffs import FileDiff, read_source
from tiergate.git.repository import Repository
from tiergate.languages import Language, is_unknown_code, language_of
from tiergate.languages.headers import is_generated
from tiergate.languages.screening import source_of
from tiergate.model import Role

_COMMENT_MARKS = (b"#", b"//", b"/*", b"*")
_LONGEST_STATEMENT_LINES = 50
_CodePatch = tuple[FileDiff, Language]


class LogLines:
    def __init__(
        self, repository: Repository, role_of: Callable[[str], Role], settings: HistorySettings
    ) -> None:
        self._repository = repository
        self._role_of = role_of
        self._settings = settings

    def may_dominate(self, patches: Sequence[FileDiff]) -> bool:
        """Rule out, without parsing, the changes that plainly are not logging-only."""
        if self._settings.logging_patterns:  # the hints know nothing of the user's own calls
            return bool(self._code(patches))
        if not any(_has_hint(patch.text, language) for patch, language in _readable(patches)):
            return False
        possible = other = 0
        for patch, language in self._code(patches):
            for _, lines in patch.additions():
                counts = _estimate(lines, language)
                possible, other = possible + counts[0], other + counts[1]
        return self._is_above_threshold(possible, possible + other)

    def dominate(self, patches: Sequence[FileDiff]) -> bool:
        """Say whether logging statements fill more than the configured share of added code."""
        logging = 0
        code = sum(_plain_code(patch) for patch in patches if is_unknown_code(patch.file.path))
        for patch, language in self._code(patches):
            counts = self._count(patch, language)
            logging, code = logging + counts[0], code + counts[1]
        return self._is_above_threshold(logging, code)

    def growth(self, patches: Sequence[FileDiff]) -> int:
        """Estimate, by their text, how many more lines of logging there are than before."""
        growth = 0
        for patch in patches:
            if language := language_of(patch.file.path):
                for sign, step in ((b"+", 1), (b"-", -1)):
                    growth += step * sum(
                        self._may_log(line, language) for line in patch.lines(sign)
                    )
        return growth

    def _may_log(self, line: bytes, language: Language) -> bool:
        return bool(self._settings.logging_patterns) or _has_hint(line, language)

    def _is_above_threshold(self, logging: int, code: int) -> bool:
        return 100 * logging > self._settings.logging_percent * code

    def _code(self, patches: Sequence[FileDiff]) -> list[_CodePatch]:
        return [
            (patch, language)
            for patch, language in _readable(patches)
            if self._role_of(patch.file.path) in (Role.SOURCE, Role.TEST)
        ]

    def _count(self, patch: FileDiff, language: Language) -> tuple[int, int]:
        """Return how many added lines are logging, and how many are code of any kind."""
        from tiergate.languages.log_statements import count_lines
        from tiergate.languages.parsing import parse_source

        try:
            raw = read_source(self._repository, patch.file.new_blob)
            if is_generated(source := source_of(raw)):
                return 0, 0
            parsed = parse_source(source, language)
        except UnreadableError:
            return 0, _plain_code(patch)
        rows = [start - 1 + at for start, lines in patch.additions() for at in range(len(lines))]
        return count_lines(parsed, rows, self._settings.logging_patterns)


def _readable(patches: Iterable[FileDiff]) -> Iterable[_CodePatch]:
    for patch in patches:
        language = language_of(patch.file.path)
        if language and b"\n+" in patch.text:
            yield patch, language


def _has_hint(text: bytes, language: Language) -> bool:
    return any(map(text.lower().__contains__, language.description.log_calls().hints))


def _estimate(lines: list[bytes], language: Language) -> tuple[int, int]:
    """Count the lines that could be logging, and those that surely are other code."""
    hints = language.description.log_calls().hints
    possible = other = reach = 0
    for line in map(bytes.strip, lines):
        if not line or line.startswith(_COMMENT_MARKS):
            continue
        if any(map(line.lower().__contains__, hints)):
            is_whole = line.endswith((b")", b";")) and line.count(b"(") == line.count(b")")
            reach = max(reach, 1 if is_whole else _LONGEST_STATEMENT_LINES)
        if reach:
            possible, reach = possible + 1, reach - 1
        elif b"=" in line or line.endswith((b")", b";", b"{", b"}")):  # unlike a comment's prose
            other += 1
    return possible, other


def _plain_code(patch: FileDiff) -> int:
    """Count the added lines of a file whose syntax cannot be read."""
    lines = map(bytes.strip, patch.lines(b"+"))
    return sum(1 for line in lines if line and not line.startswith(_COMMENT_MARKS))
