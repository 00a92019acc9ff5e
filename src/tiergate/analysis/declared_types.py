"""What a file declares of a type. The common tree leaves types out, so this searches its text."""

import re

from tiergate.analysis.side import SourceFile

# It ends at the next line that is not indented.
_DECLARATION = rb"(?s)\b(?:class|struct|interface|type) +%s\b(.*?)(?:\n\S|\Z)"


def declares_an_enumeration(file: SourceFile, name: str) -> bool:
    pattern = file.blob.vocabulary.collections.closed_type.replace("NAME", name).encode()
    return bool(pattern and re.search(pattern, file.blob.source, re.MULTILINE))


def type_of_field(file: SourceFile, name: str, field: str) -> str:
    """Return the type as it is written after the field's name, or ""."""
    fields = b"".join(re.findall(_DECLARATION % name.encode(), file.blob.source)).decode()
    found = re.search(rf"\b{re.escape(field)}\b\??(:[^\n;,=}}]+|[ \t]+\S+)", fields)
    return found[1].strip() if found else ""
