"""Changes that look like violations to a careless gate, and are none."""

import posixpath
from collections.abc import Iterator
from random import Random

from benchmarks.recall.corpus import Corpus, Plant
from benchmarks.recall.edits import inserted_before, relaid, renamed_function, renamed_locals
from benchmarks.recall.snippets import fill
from benchmarks.recall.source import Edit, edited, text_of


def move(corpus: Corpus, random: Random) -> Iterator[Plant]:
    for function in corpus.long_functions(random):
        if host := corpus.neighbour_for(function, random):
            old, new = function.file, host.file
            files = {
                old.path: edited(old.raw, [Edit(*function.span, b"")]),
                new.path: edited(new.raw, [host.followed_by(function.text())]),
            }
            yield Plant(f"{function} moved to {new.path}", files)


def rename(corpus: Corpus, random: Random) -> Iterator[Plant]:
    """Rename a function and its locals, and every other time its file."""
    for number, function in enumerate(corpus.long_functions(random)):
        file = function.file
        if not text_of(function.name).isidentifier():
            continue
        edits = {edit.end: edit for edit in renamed_function(function) + renamed_locals(function)}
        stem, extension = posixpath.splitext(file.path)
        path = f"{stem}_anew{extension}" if number % 2 else file.path
        files: dict[str, bytes | None] = {file.path: None, path: edited(file.raw, edits.values())}
        yield Plant(f"{function} renamed, in {path}", files)


def reformat(corpus: Corpus, random: Random) -> Iterator[Plant]:
    for file in dict.fromkeys(function.file for function in corpus.long_functions(random)):
        if edits := relaid(file, file.root):
            yield Plant(f"{file.path} laid out anew", {file.path: edited(file.raw, edits)})


def edit_both_copies(corpus: Corpus, random: Random) -> Iterator[Plant]:
    """Commit a copy first. Then add a statement to both and rename the locals of both."""
    for function in corpus.long_functions(random):
        host, statements = corpus.neighbour_for(function, random), function.statements()
        if host is None or not statements:
            continue
        first, second = function.file, host.file
        line = fill(first.snippets.statement, label="in-step")
        edits = [inserted_before(first, random.choice(statements), [line])]
        edits += renamed_locals(function)
        yield Plant(
            f"{function} and its old copy in {second.path} edited in step",
            {
                first.path: edited(first.raw, edits),
                second.path: edited(second.raw, [host.followed_by(function.text(edits))]),
            },
            setup={second.path: edited(second.raw, [host.followed_by(function.text())])},
        )
