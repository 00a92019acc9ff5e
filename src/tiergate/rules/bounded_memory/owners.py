"""Whether the object that holds a collection lives for one job, or as long as the program."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tiergate.analysis.calls import definition
from tiergate.analysis.lifetimes import is_shared, outlives
from tiergate.analysis.scopes import Variable
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.test_files import is_test_code
from tiergate.analysis.uses import use_at, verb_of
from tiergate.languages.idioms import Verb
from tiergate.syntax.tree import Kind, Node

_OWN_CLASS = ("cls", "Self", "self", "static")
_STORING = (Verb.APPEND, Verb.PUT, Verb.COMPUTE)
_ENDS_OF_AN_EXPRESSION = (Kind.BLOCK, Kind.CLASS, Kind.LOOP, Kind.THROW)
_EXITS = (Kind.RETURN, Kind.JUMP)
_MAX_MAKERS = 24  # Each costs a search of the repository.


def lives_for_one_job(file: SourceFile, variable: Variable, function: Node) -> bool:
    """Say whether the program makes the variable's owner, and only ever keeps it for a call.

    An owner that the repository never makes belongs to a framework or to a library's users, so it
    may live for ever.
    """
    if is_shared(file, variable):
        return False
    is_closure = variable.scope.kind is Kind.FUNCTION
    owner = variable.scope if is_closure else function.enclosing(Kind.CLASS)
    return owner is not None and not _is_kept(file, owner)


@remembered
def _is_kept(file: SourceFile, owner: Node) -> bool:
    return _Escape(owner).keeps_what_comes_from(file, owner)


class _Escape:
    """Follows objects forwards, from where they are made to a place that outlives a call."""

    def __init__(self, owner: Node) -> None:
        self._owner = owner
        self._makers: set[Node] = set()
        self._followed: set[Node | Variable] = set()

    def keeps_what_comes_from(self, file: SourceFile, maker: Node) -> bool:
        """Ask about the objects of a class, or about the results of a function."""
        if maker in self._makers or len(self._makers) >= _MAX_MAKERS:
            return False
        self._makers.add(maker)
        places = list(_mentions_of(file, maker))
        if not places:  # A framework calls it, and may do so for each request.
            return maker is self._owner or not file.blob.vocabulary.collections.objects_per_request
        return any(self._keeps(where, made) for where, made in places)

    def _keeps(self, file: SourceFile, value: Node) -> bool:
        holder = value.parent
        if value in self._followed or holder is None:
            return False
        self._followed.add(value)
        function = value.enclosing(Kind.FUNCTION)
        if holder.kind in (Kind.DECLARE, Kind.ASSIGN):
            return holder.initial is value and self._lasts(file, holder.target)
        if holder.kind is Kind.PARAMETER or (function is None and holder.kind is Kind.BLOCK):
            return function is None
        if function and _is_returned(file, value, function):
            return self._keeps_result(file, function)
        if holder.kind is Kind.MEMBER:  # Only a method such as `unwrap` gives the object back.
            call = holder.parent if holder.is_callee else None
            return bool(call and verb_of(file, call) is Verb.VIEW and self._keeps(file, call))
        if holder.kind is Kind.CALL:
            return self._keeps_argument(file, holder)
        return holder.kind not in _ENDS_OF_AN_EXPRESSION and self._keeps(file, holder)

    def _keeps_argument(self, file: SourceFile, call: Node) -> bool:
        """It is put in a collection, or becomes part of another object. Other calls only use it."""
        if call.receiver and use_at(file, call.receiver).verb in _STORING:
            return self._lasts(file, call.receiver)
        if call.enclosing(Kind.FUNCTION) is None:
            return True
        is_wrapped = call.method[:1].isupper() or call.method in ("new", "useRef", "useState")
        return is_wrapped and self._keeps(file, call)

    def _keeps_result(self, file: SourceFile, function: Node) -> bool:
        if not function.text:  # a callback that makes a value for its caller
            return self._keeps(file, function)
        marks = {part.text for decorator in function.decorators for part in decorator.own()}
        names = file.blob.vocabulary.collections
        memoisers = {name.rpartition(".")[2] for name in names.endless_memoisers}
        memoisers |= {name.rpartition(".")[2] for name in names.sized_memoisers}
        if not marks.isdisjoint(memoisers):
            return True
        holder = function.enclosing(Kind.CLASS)
        if holder and (function.text == "new" or any(mark.endswith("property") for mark in marks)):
            return self.keeps_what_comes_from(file, holder)
        return self.keeps_what_comes_from(file, function)

    def _lasts(self, file: SourceFile, target: Node) -> bool:
        """Say whether a variable or a field, or the one that it is part of, outlives a call."""
        while target.kind in (Kind.INDEX, Kind.MEMBER) and not file.scopes.variable(target):
            target = target.owner
        variable, function = file.scopes.variable(target), target.enclosing(Kind.FUNCTION)
        if variable is None or variable in self._followed:
            return function is None and variable is None
        self._followed.add(variable)
        if is_shared(file, variable):
            return True
        if variable.scope.kind is not Kind.FUNCTION:
            holder = target.enclosing(Kind.CLASS)
            return not holder or self.keeps_what_comes_from(file, holder)
        return self._local_lasts(file, variable)

    def _local_lasts(self, file: SourceFile, variable: Variable) -> bool:
        scope, mentions = variable.scope, file.scopes.mentions(variable)
        if scope.text == "main" or any(_serves_for_ever(node, mentions) for node in scope.own()):
            return True
        users = {node.enclosing(Kind.FUNCTION) for node in mentions} - {scope}
        if any(user and (_is_a_handler(user) or outlives(file, variable, user)) for user in users):
            return True
        return any(self._keeps(file, mention) for mention in mentions)


def _is_returned(file: SourceFile, value: Node, function: Node) -> bool:
    holder = value.parent
    if holder is function or (holder and holder.kind is Kind.RETURN):
        return True
    is_last = holder is function.body and function.body.last is value
    return is_last and file.blob.syntax.last_value_returns


def _serves_for_ever(loop: Node, mentions: list[Node]) -> bool:
    """A loop with no condition and no way out uses an object that was made before it."""
    if loop.kind is not Kind.LOOP or any(part.text != "true" for part in loop.header):
        return False
    if loop.body.kind is not Kind.BLOCK or any(n.kind in _EXITS for n in loop.body.own()):
        return False
    inside = [loop in mention.ancestors() for mention in mentions]
    return any(inside) and not all(inside)


def _is_a_handler(function: Node) -> bool:
    """It is registered under a route or an event, as in `app.get("/", ...)`."""
    call = function.parent
    if call is None or call.kind is not Kind.CALL:
        return any(given.kind is Kind.TEXT for d in function.decorators for given in d.children)
    return any(given.kind is Kind.TEXT for given in call.arguments[:1])


def _mentions_of(file: SourceFile, maker: Node) -> Iterator[tuple[SourceFile, Node]]:
    """Yield the calls that make an object of a class, or that call a function."""
    is_class = maker.kind is Kind.CLASS
    name = _name_of(maker)
    for other in file.side.source_with_word(name, file.blob.language) if name else ():
        if other.side.readable_file(other.path):
            for node in other.scopes.near(name, other.scopes.root):
                if _is_a_literal_of(other, node, name):
                    made: Node | None = node
                else:
                    is_it = node.text == name and _may_name(other, node, maker)
                    made = _made_by(node, is_class=is_class) if is_it else None
                if made and not is_test_code(other, made):
                    yield other, made
    for call in maker.walk() if is_class else ():
        is_own = call.kind is Kind.CALL and call.callee.kind is Kind.NAME
        if is_own and call.callee.text in _OWN_CLASS and not _is_only_returned(file, call):
            yield file, call


def _may_name(file: SourceFile, node: Node, maker: Node) -> bool:
    """Rule out another function of the same name, as in a file that never names the class."""
    if node.kind not in (Kind.NAME, Kind.MEMBER):
        return False
    if maker.kind is not Kind.FUNCTION:
        return True
    if found := definition(file, node):
        return found.function is maker
    holder = maker.enclosing(Kind.CLASS)
    return holder is None or file.holds(_name_of(holder))


def _is_a_literal_of(file: SourceFile, node: Node, name: str) -> bool:
    """As in `Walker{depth: 1}`, whose type the tree does not keep."""
    if not (file.blob.syntax.literals_construct and node.kind in (Kind.DICT, Kind.LIST)):
        return False
    return re.match(rf"(?:\w+(?:\.|::))*{re.escape(name)}\b", file.text(node)) is not None


def _name_of(maker: Node) -> str:
    """Without the namespace, pointer or type arguments that it may be written with."""
    return maker.text.lstrip("*&").partition("<")[0].partition("[")[0].rpartition("::")[2]


def _made_by(name: Node, *, is_class: bool) -> Node | None:
    """The call in `Name(...)`, `Name.create(...)` or, inside a function, `run(Name)`."""
    holder = name.parent
    # A call whose result is dropped only registers it, for someone else to make and keep.
    is_used = holder and holder.parent and holder.parent.kind is not Kind.BLOCK
    is_handed_over = name.kind is Kind.NAME and holder and holder.kind is Kind.CALL and is_used
    if name.is_callee or (is_handed_over and name.enclosing(Kind.FUNCTION)):
        return holder
    is_factory = is_class and holder and holder.kind is Kind.MEMBER and holder.is_callee
    return holder.parent if holder and is_factory else None


def _is_only_returned(file: SourceFile, call: Node) -> bool:
    """Then the calls of the factory that returns it are what counts."""
    function = call.enclosing(Kind.FUNCTION)
    return function is not None and _is_returned(file, call, function)
