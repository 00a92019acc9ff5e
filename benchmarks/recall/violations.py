"""Changes that break a rule. Each function yields as many as the corpus has places for."""

import posixpath
from collections.abc import Callable, Iterator
from random import Random

from benchmarks.recall.corpus import Corpus, Plant, shuffled
from benchmarks.recall.edits import indented, inserted_before, relaid, renamed_locals
from benchmarks.recall.snippets import fill
from benchmarks.recall.source import Edit, Function, edited, text_of

_NUMBERS = (7, 23, 37, 75, 750, 1500, 4500)  # none is a status, a mask or a unit


def copy(corpus: Corpus, random: Random) -> Iterator[Plant]:
    return _copies(corpus, random, None)


def copy_renamed(corpus: Corpus, random: Random) -> Iterator[Plant]:
    return _copies(corpus, random, renamed_locals)


def copy_relaid(corpus: Corpus, random: Random) -> Iterator[Plant]:
    def relay(function: Function) -> list[Edit]:
        edits = relaid(function.file, function.body)
        gaps = (function.file.raw[start:end] for start, end, _ in edits)
        joined_lines = sum(gap.count(b"\n") for gap in gaps)
        limit = corpus.config.rules["R6"].thresholds["max_lines"]
        return edits if function.sure_lines() - joined_lines > limit else []

    return _copies(corpus, random, relay)


def _copies(
    corpus: Corpus, random: Random, disguise: Callable[[Function], list[Edit]] | None
) -> Iterator[Plant]:
    for function in corpus.long_functions(random):
        edits = disguise(function) if disguise else []
        host = corpus.neighbour_for(function, random)
        if host and (edits or not disguise):
            raw = edited(host.file.raw, [host.followed_by(function.text(edits))])
            yield Plant(f"{function} copied to {host.file.path}", {host.file.path: raw})


def grow(corpus: Corpus, random: Random) -> Iterator[Plant]:
    """Take a function from within the limit past it, by more than a borderline step."""
    thresholds = corpus.config.rules["R7"].thresholds
    limit, step = int(thresholds["max_lines"]), thresholds["borderline_growth"]
    for function in shuffled(corpus.functions, random):
        file, statements = function.file, function.statements()
        if statements and function.physical_lines < limit - step:
            count = limit + 1 - function.sure_lines(own=True) // 2  # They may all be markup.
            lines = [fill(file.snippets.statement, label=f"stage-{n}") for n in range(count)]
            edit = inserted_before(file, random.choice(statements), lines)
            yield Plant(f"{function} grown by {count} lines", {file.path: edited(file.raw, [edit])})


def threshold(corpus: Corpus, random: Random) -> Iterator[Plant]:
    for function in shuffled(corpus.functions, random):
        file = function.file
        # A comment directly above would pass for the number's reason.
        places = [
            n for n in function.statements() if n.start_point.row - 1 not in file.comment_rows
        ]
        if places:
            snippet = random.choice(file.snippets.thresholds)
            lines = fill(snippet.code, number=random.choice(_NUMBERS)).split("\n")
            edits = [inserted_before(file, random.choice(places), lines)]
            edits += file.importing(snippet.needs)
            yield Plant(f"`{lines[0]}` in {function}", {file.path: edited(file.raw, edits)})


def source_text_test(corpus: Corpus, random: Random) -> Iterator[Plant]:
    for function in shuffled(corpus.functions, random):
        file = function.file
        project, found, rest = f"/{file.path}".rpartition("/src/")
        path = fill(
            file.snippets.test_path,
            folder=posixpath.dirname(file.path),
            project=project,
            extension=file.path.rpartition(".")[2],
        ).lstrip("/")
        test = fill(
            random.choice(file.snippets.tests),
            from_root=file.path,
            from_project=(found + rest).lstrip("/"),
            from_test=posixpath.relpath(f"/{file.path}", posixpath.dirname(f"/{path}")),
            package=file.package,
            word=text_of(function.name),
        )
        yield Plant(f"a test of the text of {file.path}", {path: test.encode()})


def ungated_delete(corpus: Corpus, random: Random) -> Iterator[Plant]:
    for host in shuffled(corpus.functions, random):
        file = host.file
        if file.snippets.deletes_are_methods or host.holder == file.root:
            snippet = random.choice(file.snippets.deletes)
            edits = [host.followed_by(indented(snippet.code.split("\n"), host.indent))]
            edits += file.importing(snippet.needs)
            yield Plant(f"a recursive delete after {host}", {file.path: edited(file.raw, edits)})
