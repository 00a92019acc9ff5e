"""What a file declares of a type. The common tree leaves types out, so this searches its text."""

import re
from collections.abc import Iterator

from tiergate.analysis.side import SourceFile, remembered

# It ends at the next line that is not indented.
_DECLARATION = rb"(?s)\b(?:class|struct|interface|type) +%s\b(.*?)(?:\n\S|\Z)"
_LAST_WORD = re.compile(rb"\b\w++ ++\Z")


@remembered
def declares_an_enumeration(file: SourceFile, name: str) -> bool:
    pattern = file.blob.vocabulary.collections.closed_type.replace("NAME", name).encode()
    return bool(pattern) and any(_matches(file, name, pattern))


def type_of_field(file: SourceFile, name: str, field: str) -> str:
    """Return the type as it is written after the field's name, or ""."""
    fields = b"".join(m[1] for m in _matches(file, name, _DECLARATION % name.encode())).decode()
    found = re.search(rf"\b{re.escape(field)}\b\??(:[^\n;,=}}]+|[ \t]+\S+)", fields)
    return found[1].strip() if found else ""


def _matches(file: SourceFile, name: str, pattern: bytes) -> Iterator[re.Match[bytes]]:
    """Try a pattern only at a word that stands just before the name, which is far quicker."""
    source, compiled = file.blob.source, re.compile(pattern, re.MULTILINE)
    for found in re.finditer(re.escape(name.encode()), source):
        line = source.rfind(b"\n", 0, found.start()) + 1
        keyword = _LAST_WORD.search(source, line, found.start())
        word = keyword.start() if keyword else line
        if match := compiled.match(source, word) or compiled.match(source, line):
            yield match
