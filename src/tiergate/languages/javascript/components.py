"""Finds the scripts of Vue, Svelte and Astro components."""

import re
from collections.abc import Iterator

from tiergate.errors import UnreadableError
from tiergate.languages import Embedded, language_of

# A quoted value may hold `>`, as in Vue's generic="T extends Map<K, V>".
_ATTRIBUTES = rb"""(?:[^>"'{]|"[^"]*+"|'[^']*+'|\{[^}]*+\})*+"""
_TAG = rb"<!--|<(script|style|svelte:head)(?=[\s>/])(" + _ATTRIBUTES + rb")>"
_FRONT_MATTER = rb"(?ms)\A\s*---(.*?)^[ \t]*---"
_TYPES_OF_CODE = (b"", b"module", b"text/javascript", b"text/typescript", b"ts")
_DIALECTS = {b"": "js", b"javascript": "js", b"typescript": "ts"}


def find_scripts(source: bytes) -> Embedded:
    """Read a Vue or Svelte component, whose scripts say in `lang` whether they are TypeScript."""
    scripts = list(_scripts(source, 0))
    dialects = {dialect for dialect, _ in scripts}
    if unknown := dialects - {"js", "jsx", "ts", "tsx"}:
        raise UnreadableError(f"its script is in {min(unknown)}, a language that is not read")
    dialect = next((each for each in ("tsx", "ts") if each in dialects), "js")
    return _embedded(dialect, [span for _, span in scripts])


def find_astro_scripts(source: bytes) -> Embedded:
    """Read the front matter and the page's scripts, which are always TypeScript."""
    front = re.match(_FRONT_MATTER, source)
    spans = [span for _, span in _scripts(source, front.end() if front else 0)]
    return _embedded("ts", [front.span(1), *spans] if front else spans)


def holds_a_script(page: bytes) -> bool:
    """A script that the page only links to, or a block of data, does not count."""
    return any(page[start:end].strip() for _, (start, end) in _scripts(page, 0))


def _embedded(extension: str, spans: list[tuple[int, int]]) -> Embedded:
    language = language_of(f"script.{extension}")
    assert language is not None
    return Embedded(language, spans)


def _scripts(source: bytes, position: int) -> Iterator[tuple[str, tuple[int, int]]]:
    """Yield each script's dialect and bytes. Those in comments and in a page's head are not it."""
    tags = re.compile(_TAG)
    while tag := tags.search(source, position):
        name, attributes, position = tag[1], tag[2] or b"", tag.end()
        opens_a_line = not source[source.rfind(b"\n", 0, tag.start()) + 1 : tag.start()].strip()
        follows_a_tag = source.endswith((b">", b"> "), 0, tag.start())
        if attributes.endswith(b"/") or not (opens_a_line or follows_a_tag):
            continue
        end = source.find(b"</" + name if name else b"-->", position)
        end = len(source) if end < 0 else end
        if name == b"script" and _value(attributes, b"type") in _TYPES_OF_CODE:
            written = _value(attributes, b"lang")
            yield _DIALECTS.get(written) or written.decode(errors="replace"), (position, end)
        position = end


def _value(attributes: bytes, name: bytes) -> bytes:
    found = re.search(rb"""\s%s\s*=\s*["']?([^\s"']*)""" % name, attributes)
    return found[1].lower() if found else b""
