"""One side of a change as code: its files, their roles and what they import."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator
from functools import cached_property, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from tiergate.analysis.blobs import Blob, BlobCache
from tiergate.analysis.outline import Outline
from tiergate.analysis.scopes import Scopes
from tiergate.config.model import Config
from tiergate.config.roles import Roles
from tiergate.errors import UnreadableError
from tiergate.git.snapshot import Snapshot
from tiergate.languages import LANGUAGES, Language
from tiergate.languages.modules import Import, Resolver, Target
from tiergate.model import Role
from tiergate.syntax.tree import Node

_Asked = ParamSpec("_Asked")
_Answer = TypeVar("_Answer")
_UNASKED = object()


class Link(NamedTuple):
    """An import, and a module of the repository that it leads to."""

    statement: Import
    target: Target


class Comment(NamedTuple):
    line: int
    end_line: int
    text: str


class SourceFile:
    def __init__(self, side: Side, path: str, blob: Blob) -> None:
        self.side = side
        self.path = path
        self.blob = blob
        self._holds: dict[str, bool] = {}
        self.answers: dict[Hashable, Any] = {}  # of the functions marked `remembered`

    def forget_trees(self) -> None:
        self.blob.forget_trees()
        self.answers.clear()
        vars(self).pop("scopes", None)

    @cached_property
    def outline(self) -> Outline:
        return self.blob.outline

    @property
    def resolver(self) -> Resolver:
        return self.side.resolver(self.blob.language)

    @cached_property
    def scopes(self) -> Scopes:
        return Scopes(self.blob.code, self.blob.parsed.source, self.blob.syntax)

    @cached_property
    def links(self) -> list[Link]:
        """The run-time imports of the repository's other modules."""
        return [
            Link(statement, target)
            for statement in self.blob.imports
            if not statement.type_only
            for target in self.resolver.resolve(self.path, statement)
            if target.module != self.path
        ]

    @property
    def load_time_links(self) -> list[Link]:
        return [link for link in self.links if not link.statement.deferred]

    @cached_property
    def aliases(self) -> dict[str, str]:
        """What each imported name stands for, as a dotted name."""
        renamed = self.blob.vocabulary.module_aliases
        aliases = {}
        for statement in self.blob.imports:
            module = statement.specifier.removeprefix("node:")
            module = renamed.get(module, module).replace("::", ".").replace("\\", ".")
            for name, local in statement.names:
                dotted = module if name in ("", "default") else f"{module}.{name}".lstrip(".")
                aliases[local] = dotted
        return aliases

    @cached_property
    def comments(self) -> list[Comment]:
        source, edges = self.blob.text, self.outline.comments
        comments = []
        line, counted_to = 1, 0
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            line, counted_to = line + source.count(b"\n", counted_to, start), start
            text = source[start:end].decode(errors="replace").rstrip()
            comments.append(Comment(line, line + text.count("\n"), text))
        return comments

    def holds(self, word: str) -> bool:
        """A quick test of whether parsing the file could be worth it."""
        if word not in self._holds:
            try:
                self._holds[word] = word.encode() in self.blob.source
            except UnreadableError:
                return False
        return self._holds[word]

    def may_declare(self, name: str) -> bool:
        """Like `holds`, but it spares parsing the files of a package that only use the name."""
        if not (self.blob.vocabulary.declarations and name.isascii()):
            return self.holds(name)
        return name in self.blob.declared_names

    def text(self, node: Node) -> str:
        start, end = node.span
        return self.blob.parsed.source[start:end].decode(errors="replace")

    def nodes_on(self, first: int, last: int) -> Iterator[Node]:
        """Walk the statements and functions that reach into these lines."""
        starts = self.blob.line_starts
        return self.blob.code.around(range(starts[first - 1], starts[last]))

    def excerpt(self, first: int, last: int) -> str:
        return b"\n".join(self.blob.lines[first - 1 : last]).decode(errors="replace")


def remembered(
    question: Callable[Concatenate[SourceFile, _Asked], _Answer],
) -> Callable[Concatenate[SourceFile, _Asked], _Answer]:
    """Answer a question about a file once, and keep the answer only as long as the file."""

    @wraps(question)
    def ask(file: SourceFile, /, *args: _Asked.args, **kwargs: _Asked.kwargs) -> _Answer:
        key = (question, args, *kwargs.items()) if kwargs else (question, args)
        answer: _Answer = file.answers.get(key, _UNASKED)
        if answer is _UNASKED:
            answer = file.answers[key] = question(file, *args, **kwargs)
        return answer

    return ask


class Side:
    def __init__(self, snapshot: Snapshot, config: Config, blobs: BlobCache) -> None:
        self.snapshot = snapshot
        self.config = config
        self.blobs = blobs
        self.roles = Roles(config, snapshot)
        self._files: dict[str, SourceFile | None] = {}
        self._resolvers: dict[str, Resolver] = {}
        self._searches: dict[tuple[str, str], list[SourceFile]] = {}

    def file(self, path: str) -> SourceFile | None:
        """Return the file at a path, if there is one in a language that the gate reads."""
        if path not in self._files:
            language = self.roles.language_of(path)
            blob = language and self.snapshot.blob_id(path)
            self._files[path] = found = (
                SourceFile(self, path, self.blobs.blob(blob, language))
                if blob and language
                else None
            )
            if found and self.snapshot.searched and path in self.snapshot.searched:
                found.blob.hold(self.snapshot.searched[path])  # Git need not be asked again.
        return self._files[path]

    def forget_trees(self) -> None:
        """No node of any of its files may be used afterwards."""
        for file in filter(None, self._files.values()):
            file.blob.dismantle_trees()
            file.forget_trees()

    def source_with_word(self, word: str, language: Language) -> list[SourceFile]:
        """Search the whole side for the source files, of a language's family, that hold a word."""
        if (word, language.family) not in self._searches:
            paths = self.paths_with_words([word], [language.family])
            files = (self.file(path) for path in paths if self.roles.of(path) is Role.SOURCE)
            self._searches[word, language.family] = [f for f in files if f and f.holds(word)]
        return self._searches[word, language.family]

    def paths_with_words(self, words: Collection[str], families: Collection[str]) -> list[str]:
        """List the files of these families, in any role, that may hold one of the words."""
        languages = [one for one in LANGUAGES if one.family in families]
        endings = [f".{end}" for one in languages for end in one.extensions.split()]
        return self.snapshot.paths_with_words(words, endings)

    def readable_file(self, path: str) -> SourceFile | None:
        file = self.file(path)
        try:
            _ = file and file.blob.syntax_errors
        except UnreadableError:
            return None
        return file

    def resolver(self, language: Language) -> Resolver:
        if language.family not in self._resolvers:
            self._resolvers[language.family] = language.description.resolver()(self.snapshot)
        return self._resolvers[language.family]
