"""A set of files, together with the tests that are named after them."""

import posixpath
import re
from collections.abc import Iterable

_TEST_AFFIX = r"^tests?_|^Test(?=[A-Z])|[_-](tests?|spec)$|(?<=[a-z0-9])(Tests?|Spec|IT)$"
_FOLDER_FILES = frozenset({"index", "__init__", "mod"})  # these go by their folder's name


class Area:
    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = frozenset(paths)
        self._names = {_name(path, _stem(path)) for path in self.paths}

    def is_tested_by(self, test: str) -> bool:
        """`test_token.py`, `token.spec.ts` and `TokenTest.java` all test a `token`."""
        return _name(test, re.sub(_TEST_AFFIX, "", _stem(test))) in self._names


def _stem(path: str) -> str:
    return posixpath.basename(path).partition(".")[0]


def _name(path: str, stem: str) -> str:
    name = posixpath.basename(posixpath.dirname(path)) if stem in _FOLDER_FILES else stem
    return name.lower().replace("_", "").replace("-", "")
