"""What a call that cannot be read is for, by the words of its name."""

from __future__ import annotations

from tiergate.analysis.calls import called
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import GUARDED, GUARDS, MATCHES, PROBES, says, words_of
from tiergate.syntax.tree import Node


def is_named_a_guard(name: str) -> bool:
    return says(name, GUARDS)


def checks_something_else(call: Node) -> bool:
    """`validate_colour(path)` says what it checks, and that is not what it is given."""
    verb, *rest = words_of(call.method) or ("",)
    if verb not in GUARDS or not rest or not (GUARDS | GUARDED).isdisjoint(rest):
        return False
    names = (node.text for part in call.children for node in part.own() if node is not call.callee)
    return not any(says(name, frozenset(rest)) for name in names)


def is_probe(file: SourceFile, call: Node) -> bool:
    """Say whether a call only asks if a value is there, or of what kind it is."""
    words = words_of(call.method)
    is_named_so = bool(words) and PROBES.issuperset(words)
    return is_named_so or called(file, call) in file.blob.vocabulary.probes


def is_match(file: SourceFile, call: Node) -> bool:
    is_listed = called(file, call) in file.blob.vocabulary.matching
    return is_listed or not MATCHES.isdisjoint(words_of(call.method))


def refuses_unaided(file: SourceFile, call: Node) -> bool:
    """`assert_inside(root, path)` or `path.relative_to(root)`, but not `ensure_dir(path)`."""
    verb, *rest = words_of(call.method) or ("",)
    if (verb, *rest) in (("relative", "to"), ("strip", "prefix")):
        return True
    only_probes = is_probe(file, call) or (bool(rest) and PROBES.issuperset(rest))
    return is_named_a_guard(call.method) and verb != "is" and not only_probes
