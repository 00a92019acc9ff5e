"""What a file's own text says of who wrote it."""

import re

_HEADER_BYTES = 4096
_MINIFIED_LINE_BYTES = 1000
_SHARE_OF_A_BUNDLE = 5  # A minifier keeps long strings as they are, so code may be a fifth.
# Comments, and the directives that must come before them.
_HEADER_LINE_STARTS = ("#", "//", "/*", "*", "<?", "<!", "declare(", '"use ', "'use ")
_BLOCK_COMMENTS = {
    "/*": "*/",
    "<!--": "-->",
    "<?php /*": "*/",
    "=begin": "=end",
    **{prefix + quotes: quotes for prefix in ("", "r") for quotes in ('"""', "'''")},
}
_COMMENT_MARKS = r"""(?m)^(?:<\?php|r(?=["']{3})|[^\w@`\n])+"""

_AUTO = r"(?: auto[- ]? | automatically\  | machine[- ] | code[- ] )"
_THING = r"(?: file | code | class | module | source | client | types | bindings | stubs? )"
_STATEMENT = rf"""(?ix)
    (?: (?: note | notice | warning | attention | important | caution ) \W+ )?
    (?: @generated\b
      | (?: this | (?: the\ )? \w+\ (?: in | of )\ this ) \ (?: \w+\ )? {_THING}
            \ (?: is | was | are | were | has\ been ) \ (?: an?\ )? {_AUTO}? @?generated\b
      | this\ is\ (?: an?\ )? {_AUTO}? generated\ (?: \w+\ )? {_THING}
            (?: \W*$ | \ ?[^\w\ '] | \ by\b | \ from\b )
      | generated\ (?: automatically\ )?
            (?: by\b | (?: from | with | using )\ \S+\.\w | on\ \S*\d.*\ by\b )
      | (?: {_AUTO} | {_THING}\ {_AUTO}? ) generated\ (?: automatically\ )?
            (?: by | from | with | using | via )\b
      | {_AUTO} generated (?: \W*$ | \ [-\u2013\u2014(] | [:,>] )
      | {_AUTO}? generated\ {_THING} (?: \W*$ | \ ?[^\w\ '`] | \ (?: by | from )\b )
    )
"""
_WARNING = rf"""(?ix)
    \b (?: do\ not | don't | never ) \ (?: manually\ )? (?: edit | modify | make\ direct\ changes )
    (?: \ (?: to\ )? (?: this | the ) (?: \ {_THING} )? )?
    (?: \ (?: manually | directly | by\ hand ) )?
    (?: \W*$ | \ ?[^\w\ `'"] )
"""
# A coding assistant or a project template leaves code that people go on to maintain.
_CREDIT = r"""(?ix)
    \b (?: ai | llm ) [- ] generated
  | generated .*? \b (?: by | with | using | via | of | from ) \W+ (?: [\w']+\W+ ){0,2}?
    (?: (?: claude | chatgpt | gpt | gemini | copilot | codex ) (?! [\w/]*[/_] )
      | (?: ai | llm | cursor | aider | devin | windsurf | cline | lovable | django-admin )
        (?! [\w/-] ) )
"""


def is_generated(source: bytes) -> bool:
    """Say whether a tool wrote the file: its opening comments say so of it, or it is minified."""
    return has_generator_header(source) or _is_minified(source)


def has_generator_header(source: bytes) -> bool:
    start = source[:_HEADER_BYTES]
    if b"<!DOCTYPE TS>" in start and start.startswith((b"<?xml", b"<!")):  # Qt's translations
        return True
    header = _opening_comments(start) if b"generated" in start.lower() else ""
    if "generated" not in header.lower():
        return False
    sentences = [each for each in _sentences(header) if not re.search(_CREDIT, each)]
    about_generating = [each for each in sentences if "generated" in each.lower()]
    return any(re.match(_STATEMENT, each) for each in about_generating) or (
        bool(about_generating) and any(re.search(_WARNING, each) for each in sentences)
    )


def has_copyright_notice(source: bytes) -> bool:
    header = _opening_comments(source[:_HEADER_BYTES]).lower()
    return any(word in header for word in ("copyright", "license", "licence", "(c)", "/*!"))


def _sentences(header: str) -> list[str]:
    sentences: list[str] = []
    above = ""
    for line in re.sub(_COMMENT_MARKS, "", header).split("\n"):
        # Prose wraps after a word, and goes on in lower case.
        if re.search(r" [a-z]+,?$", above) and (line[:1].islower() or line[:1] in ("@", "`")):
            sentences[-1] += f" {line}"
        else:
            sentences.append(line)
        above = line
    return [part for each in sentences for part in re.split(r"(?<=[.!?]) +", each)]


def _opening_comments(start: bytes) -> str:
    """Return what stands before the first code, so that a generator's own strings do not count."""
    comments = []
    closer = ""
    for line in start.decode("utf-8-sig", "replace").split("\n"):
        rest = line = line.strip()
        if not closer:
            opener = next((mark for mark in _BLOCK_COMMENTS if line.startswith(mark)), "")
            if line and not opener and not line.startswith(_HEADER_LINE_STARTS):
                break
            closer, rest = _BLOCK_COMMENTS.get(opener, ""), line[len(opener) :]
        if closer in rest:
            closer = ""
        comments.append(line)
    return "\n".join(comments)


def _is_minified(source: bytes) -> bool:
    """Look for long lines of packed code. One long string or table in a source file is not that."""
    half = _MINIFIED_LINE_BYTES // 2  # A long line fills one of these stretches.
    if all(b"\n" in source[end - half : end] for end in range(half, len(source) + 1, half)):
        return False
    lines = [line for line in source.split(b"\n") if len(line) >= _MINIFIED_LINE_BYTES]
    packed = b"".join(lines)
    return (
        (_SHARE_OF_A_BUNDLE if len(lines) > 2 else 2) * len(packed) > len(source)
        and 10 * packed.count(b" ") < len(packed)  # prose and tables have more spaces
        and 200 * packed.count(b"(") > len(packed)  # encoded data makes no calls
        and 1000 * packed.count(b"{") > len(packed)  # and opens no blocks
    )
