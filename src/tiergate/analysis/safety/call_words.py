"""What a call that cannot be read is for, by the words of its name."""

from __future__ import annotations

from tiergate.analysis.calls import called
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import stems, word_set, words_of
from tiergate.syntax.tree import Node

_GUARDING = stems(
    "check valid assert ensure verif requir guard safe secure sanit allow permit authori within "
    "inside confine restrict enforce"
)
_NO_GUARDS = word_set("checkout checkpoint checksum")
_MATCHING = word_set(
    "has includes include contains member in test match matches search starts start ends end "
    "prefix suffix equals equal eq index key cover"
)
_PROBING = word_set(
    "is not to or sync exists exist dir directory file path symlink symbolic link regular stat "
    "len length size count empty blank nil null none present string str array access readable "
    "writable absolute abs a err error ok some"
)


def is_named_a_guard(name: str) -> bool:
    return any(word.startswith(_GUARDING) and word not in _NO_GUARDS for word in words_of(name))


def is_probe(file: SourceFile, call: Node) -> bool:
    """Say whether a call only asks if a value is there, or of what kind it is."""
    words = words_of(call.method)
    is_named_so = bool(words) and _PROBING.issuperset(words)
    return is_named_so or called(file, call) in file.blob.vocabulary.probes


def is_match(file: SourceFile, call: Node) -> bool:
    is_listed = called(file, call) in file.blob.vocabulary.matching
    return is_listed or not _MATCHING.isdisjoint(words_of(call.method))


def refuses_unaided(file: SourceFile, call: Node) -> bool:
    """`assert_inside(root, path)` or `path.relative_to(root)`, but not `ensure_dir(path)`."""
    verb, *rest = words_of(call.method) or ("",)
    if (verb, *rest) in (("relative", "to"), ("strip", "prefix")):
        return True
    only_probes = is_probe(file, call) or (bool(rest) and _PROBING.issuperset(rest))
    return is_named_a_guard(call.method) and verb != "is" and not only_probes
