"""The calls of a function anywhere in the repository's source.

Git finds the files that hold the function's name, so the answer never depends on the cache. A call
counts only if it can be of that function: `cache.get(key)` is no call of a view's `get`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from tiergate.analysis.calls import Definition, definition, imported_from, local_definition
from tiergate.analysis.flow.steps import reaching
from tiergate.analysis.side import Side, SourceFile
from tiergate.analysis.test_files import is_test_code
from tiergate.analysis.words import COMMON_METHODS, COMMON_VERBS, words_of
from tiergate.limits import MAX_CALLER_FILES, MAX_CALLER_SEARCHES
from tiergate.syntax.tree import Kind, Node

_CONSTRUCTORS = ("__init__", "constructor", "initialize", "__construct")
_HOLDERS = (Kind.CALL, Kind.PAIR, Kind.LIST)


class Certainty(IntEnum):
    NOT_IT = 0
    POSSIBLE = 1
    CERTAIN = 2


class Mention(NamedTuple):
    """A call of a function, or a name that hands it on without calling it."""

    file: SourceFile
    node: Node
    is_certain: bool = True


class Callers(NamedTuple):
    calls: list[Mention]
    references: list[Mention]
    may_have_more: bool  # other files make calls of this name that may reach it in some other way
    is_complete: bool  # false if the budget ran out


class CallerSearch:
    """Searches one side of a change, within a budget of searches and of files read."""

    def __init__(self, side: Side) -> None:
        self._side = side
        self._searched: set[str] = set()
        self._read: set[SourceFile] = set()
        self._found: dict[Node, Callers] = {}

    def callers_of(self, called: Definition) -> Callers:
        if called.function not in self._found:
            self._found[called.function] = self._search(_Callee(*called))
        return self._found[called.function]

    def _search(self, callee: _Callee) -> Callers:
        word = callee.name.strip("#$?!")
        holding = self.files_holding(callee.file, word) if word and not callee.is_confined else []
        candidates = [file for file in holding or () if callee.may_be_used_in(file)]
        files = [file for file in candidates if self._may_read(file)]
        calls, references = [], []
        may_have_more = bool(holding) and callee.may_implement_an_interface
        for file in (callee.file, *(f for f in files if self._side.readable_file(f.path))):
            for node in callee.names_in(file):
                call = _call_of(node, callee)
                is_handed = not call and node.parent is not None and node.parent.kind in _HOLDERS
                if call and (certainty := callee.is_called_by(file, node)):
                    calls.append(Mention(file, call, certainty is Certainty.CERTAIN))
                elif is_handed and callee.is_named_by(file, node):
                    references.append(Mention(file, node))
                elif call and file is not callee.file and not callee.is_common:
                    may_have_more |= node.kind is Kind.MEMBER and not definition(file, node)
        is_complete = holding is not None and len(files) == len(candidates)
        return Callers(calls, references, may_have_more, is_complete)

    def files_holding(self, file: SourceFile, word: str) -> list[SourceFile] | None:
        """Return the other files that hold a word, or None if no search is left for it."""
        if word not in self._searched and len(self._searched) >= MAX_CALLER_SEARCHES:
            return None
        self._searched.add(word)
        return [f for f in self._side.source_with_word(word, file.blob.language) if f is not file]

    def _may_read(self, file: SourceFile) -> bool:
        if len(self._read) < MAX_CALLER_FILES:
            self._read.add(file)
        return file in self._read


def _call_of(name: Node, callee: _Callee) -> Node | None:
    """Return the call that a name makes. `Store.new(...)` calls the constructor of `Store`."""
    holder = name.parent
    if callee.is_constructor and holder and holder.kind is Kind.MEMBER and holder.text == "new":
        name = holder
    return name.parent if name.is_callee else None


class _Callee:
    """A function, and what tells its calls from those of others with the same name."""

    def __init__(self, file: SourceFile, function: Node) -> None:
        self.file, self.function = file, function
        around = (
            n for n in function.ancestors() if n.kind in (Kind.CLASS, Kind.FUNCTION, Kind.DICT)
        )
        holder = next(around, None)
        self.holder = holder if holder and holder.kind is not Kind.FUNCTION else None
        self.is_inner = holder is not None and holder.kind is Kind.FUNCTION
        self.owner = _name_of(self.holder) if self.holder else ""
        self.is_constructor = bool(self.owner) and function.text in (*_CONSTRUCTORS, self.owner)
        self.name = self.owner if self.is_constructor else function.text
        bases = self.holder.bases if self.holder else ()
        self.types = {name.rpartition(".")[2] for name in (self.owner, *bases) if name}
        self._module_names = set(re.split(r"[/.]", file.path)[-3:-1]) - {""}
        self.is_common = self.name.lower() in COMMON_VERBS or self.name in COMMON_METHODS

    @property
    def may_implement_an_interface(self) -> bool:
        """Say whether its class has a base of the repository's own, through which it is called."""
        names = (base.partition(".")[0] for base in (self.holder.bases if self.holder else ()))
        imported = {local for link in self.file.links for _, local in link.target.names}
        return any(name in imported or name not in self.file.aliases for name in names)

    @property
    def is_confined(self) -> bool:
        """Say whether only its own file can call it: it is inner, and is put in no object."""
        return self.is_inner and not self._is_stored

    @cached_property
    def _is_stored(self) -> bool:
        """Say whether its file puts it in an object under its own name: `{ wipe }`."""
        names = self.file.scopes.named(self.name, self.file.scopes.root)
        pairs = (name.parent for name in names if name.kind is Kind.NAME)
        return any(pair and pair.kind is Kind.PAIR and pair.text == self.name for pair in pairs)

    def may_be_used_in(self, file: SourceFile) -> bool:
        """Spare the parsing of the many files that hold a common name and nothing else of ours."""
        if not self.is_common:
            return True
        if self.holder:
            return any(map(file.holds, self.types))
        unit = self.file.resolver.unit_of(self.file.path)
        imported = (file.resolver.unit_of(link.target.module) for link in file.links)
        return unit == file.resolver.unit_of(file.path) or unit in imported

    def names_in(self, file: SourceFile) -> Iterator[Node]:
        renamed = (new for old in file.blob.imports for name, new in old.names if name == self.name)
        for name in dict.fromkeys((self.name, *renamed)):
            for node in file.scopes.named(name, file.scopes.root):
                if self.function not in node.ancestors() and not is_test_code(file, node):
                    yield node

    def is_called_by(self, file: SourceFile, callee: Node) -> Certainty:
        if self.is_named_by(file, callee):
            return Certainty.CERTAIN
        if self.is_constructor:
            return Certainty.NOT_IT
        if callee.kind is Kind.NAME:  # It may have been taken out of an object that is handed in.
            is_unpacked = any(binding.keys for binding in reaching(file, callee))
            is_possible = is_unpacked and (self.holder or self._is_stored) and not self.is_common
            return Certainty.POSSIBLE if is_possible else Certainty.NOT_IT
        if not (self.holder or self._is_stored) or file.scopes.is_self(callee.owner):
            return Certainty.NOT_IT
        return self._is_called_on(file, callee.owner)

    def is_named_by(self, file: SourceFile, node: Node) -> bool:
        """Say whether the language's own rules lead from a name to this function."""
        if self.is_constructor:
            return not self._is_third_party(file, node)
        is_bare = node.kind is Kind.NAME
        is_on_self = file.blob.syntax.implicit_self if is_bare else file.scopes.is_self(node.owner)
        if self.holder and is_on_self and self._is_related(node):
            return True
        if file is self.file and (found := local_definition(file, node)):
            return self._is_variant(Definition(file, found))
        if self.is_inner or (
            is_bare and node.text not in file.aliases and file.scopes.variable(node)
        ):
            return False
        if self.holder and not is_bare:
            return node.owner.text == self.owner
        if resolved := definition(file, node):
            return self._is_variant(resolved)
        if self.holder or imported_from(file, node)[0]:
            return not self.holder  # A module that lacks the function exports it for another.
        if is_bare:
            return not self._is_third_party(file, node)
        return node.owner.text in self._module_names

    def _is_variant(self, other: Definition) -> bool:
        """A function may be defined twice in one scope, as for two platforms."""
        unit_of = self.file.resolver.unit_of
        return unit_of(other.file.path) == unit_of(self.file.path) and all(
            other.function.enclosing(kind) is self.function.enclosing(kind)
            for kind in (Kind.CLASS, Kind.FUNCTION, Kind.DICT)
        )

    def _is_third_party(self, file: SourceFile, node: Node) -> bool:
        """An import that cannot be resolved is still ours if it names the function's module."""
        while node.kind is Kind.MEMBER:
            node = node.owner
        if node.text not in file.aliases or imported_from(file, node)[0]:
            return False
        return self._module_names.isdisjoint(re.split(r"[/.]", file.aliases[node.text]))

    def _is_related(self, node: Node) -> bool:
        """Say whether a node stands in the function's class, a base of it or a subclass."""
        holder = next(
            (n for n in node.ancestors() if n is self.holder or n.kind is Kind.CLASS), None
        )
        if holder is None or holder is self.holder:
            return holder is not None
        return holder.text in self.types or self.owner in holder.bases

    def _is_passed_over(self, file: SourceFile, receiver: Node) -> bool:
        """`super` leads up, so never here from the function's class, its base or its sibling."""
        holder = receiver.enclosing(Kind.CLASS)
        if holder is None or not re.fullmatch(r"super(\(.*\))?", file.text(receiver)):
            return False
        bases = {base.rpartition(".")[2] for base in holder.bases}
        is_a_relative = holder.text in self.types or bases <= self.types
        return holder is self.holder or (is_a_relative and bool(bases) and self.owner not in bases)

    def _is_called_on(self, file: SourceFile, receiver: Node) -> Certainty:
        """Go by the receiver's class if the code shows it, and else by the names."""
        if self._is_third_party(file, receiver) or self._is_passed_over(file, receiver):
            return Certainty.NOT_IT
        made, declared = _types_of(file, receiver)
        if self.types & (made | declared):
            return Certainty.CERTAIN
        if made:
            return Certainty.NOT_IT
        said = words_of(receiver.method if receiver.kind is Kind.CALL else receiver.text)[-1:]
        if len(words_of(self.name)) > 1 or any(set(said) & set(words_of(t)) for t in self.types):
            return Certainty.CERTAIN
        return Certainty.NOT_IT if self.is_common else Certainty.POSSIBLE


def _name_of(holder: Node) -> str:
    """Return a class's name, or that of the variable or the key that holds an object."""
    if holder.kind is Kind.CLASS or holder.parent is None:
        return holder.text.partition("<")[0]
    is_bound = holder.parent.kind in (Kind.DECLARE, Kind.ASSIGN, Kind.PAIR)
    return holder.parent.target.text if is_bound else ""


def _types_of(file: SourceFile, value: Node, steps_left: int = 2) -> tuple[set[str], set[str]]:
    """Return the classes that a value is constructed as, and those that its declaration names."""
    made: set[str] = set()
    declared: set[str] = set()
    if value.kind is Kind.CALL:
        maker = value.receiver.text if value.receiver and value.method == "new" else value.method
        is_a_class = maker[:1].isupper() and not file.blob.syntax.literals_construct
        if is_a_class or value.method == "new":
            made.add(maker)
        declared |= {maker.removeprefix("New"), value.receiver.text if value.receiver else ""}
    for at, given, _ in reaching(file, value) if steps_left else ():
        if at.kind is Kind.PARAMETER:
            declared.update(re.findall(r"\w+", at.text))
        elif given:
            more = _types_of(file, given, steps_left - 1)
            made, declared = made | more[0], declared | more[1]
    return made, declared
