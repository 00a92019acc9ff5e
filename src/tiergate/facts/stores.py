"""Collections that outlive calls: is one a cache or a history, and does anything bound it?"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tiergate.facts.calls import called, callers, results
from tiergate.facts.origins import feeding, origins, outside
from tiergate.facts.scopes import Variable
from tiergate.facts.side import SourceFile
from tiergate.facts.words import hinted_in, hints, stems, word_set, words_of
from tiergate.languages.code import Kind, Node

_APPENDS = word_set(
    "append appendleft push push_back push_front unshift add addLast offer extend array_push"
)
_PUTS = word_set(
    "set put setdefault insert putIfAbsent computeIfAbsent Store LoadOrStore store entry"
)
_EVICTS = word_set(
    "delete Delete pop popitem popleft pop_front shift splice remove removeIf removeFirst poll "
    "pollFirst discard retain truncate drain evict delete_if reject! select! keep_if slice! "
    "array_shift array_pop array_splice invalidate"
)
_CLEARS = word_set("clear Clear")
MUTATIONS = _APPENDS | _PUTS | _EVICTS | _CLEARS | word_set("update merge! assign putAll addAll")
UNWRAPPING = word_set(
    "lock unwrap expect write read borrow borrow_mut get_mut get_or_init as_ref as_mut clone"
)
_COLLECTIONS = word_set(
    "map set dict list array deque hash vec defaultdict make queue create counter"
)
_BOUNDED = stems("weak lru ttl maxlen maxsize max eldest expir")
_CLOCKS = word_set("now time monotonic millis nano utcnow microtime perf")
_CACHING = stems("cache memo histor")
_REGISTERING = stems("regist listen handler callback hook plugin subscri observ middleware route")
_CALLABLE_TYPES = (
    "=>",
    "Callable",
    "Function",
    "func",
    "Fn",
    "callable",
    "Closure",
    "Proc",
    "Runnable",
    "Consumer",
)
_CONSTRUCTORS = word_set("__init__ __post_init__ constructor initialize __construct new")


class Store(NamedTuple):
    name: str
    what: str  # "cache" or "history"
    at: Node
    is_bounded: bool


class _Use(NamedTuple):
    """A mention of the collection, and the operation around it."""

    mention: Node
    operation: Node
    verb: str  # a method, or "[]=", "del", "="


def operation_on(file: SourceFile, mention: Node) -> _Use:
    """Climb from a variable, through locks and indexes, to what is done with it."""
    node = mention
    while holder := node.parent:
        is_first = holder.children[0] is node
        if holder.kind is Kind.DELETE:
            return _Use(mention, holder, "delete")
        if holder.kind is Kind.ASSIGN and is_first:
            return _Use(mention, holder, _assigning_verb(holder, mention))
        if holder.kind is Kind.CALL and not is_first:
            is_subject = (
                holder.receiver is None
                and holder.arguments[0] is node
                and holder.method != "append"
            )
            return _Use(mention, holder, holder.method if is_subject else "")
        if holder.kind is Kind.CALL and holder.method not in UNWRAPPING:
            return _Use(mention, holder, holder.method)
        if not (is_first and holder.kind in (Kind.MEMBER, Kind.INDEX, Kind.CALL)):
            break
        node = holder
    return _Use(mention, node, "")


def _assigning_verb(assignment: Node, mention: Node) -> str:
    target, value = assignment.children
    if target.kind is Kind.INDEX:
        index = target.children[1]
        if index.text == "..":
            return "truncate"
        return "append" if index.kind is Kind.OTHER and not index.children else "set"
    if target is not mention:
        return "truncate" if target.text == "length" else "update"
    if value.kind is Kind.CALL and value.method == "append":
        return "truncate" if value.arguments[0].kind is Kind.INDEX else "append"
    return "append" if assignment.text == "+=" and value.kind is Kind.LIST else "="


def is_collection_use(file: SourceFile, node: Node) -> bool:
    use = operation_on(file, node)
    if use.verb == "=" or (node.parent and node.parent.kind is Kind.DECLARE):
        given = use.operation.children[-1] if use.verb else node.parent and node.parent.children[-1]
        return given is not None and given.kind in (Kind.LIST, Kind.DICT, Kind.CALL, Kind.INDEX)
    return use.verb in MUTATIONS or (node.parent is not None and node.parent.kind is Kind.BINARY)


def store_of(file: SourceFile, variable: Variable) -> Store | None:
    uses = list(_uses(file, variable))
    fills = [use for use in uses if use.verb in _APPENDS | _PUTS and _outlives(file, variable, use)]
    if not fills:
        return None
    bindings = file.scopes.bindings(variable)
    filling = {fill.operation for fill in fills}
    values = [
        binding.value
        for binding in bindings
        if binding.value and binding.at.kind is not Kind.PARAMETER and binding.at not in filling
    ]
    is_capped = any(hinted_in(value, _BOUNDED) for value in values[:1] if value.kind is Kind.CALL)
    if values and not is_capped and not any(map(_is_collection, values)):
        return None
    for fill in fills:
        if what := _purpose(file, variable, fill, uses):
            at = bindings[0].at if bindings else fill.operation
            return Store(
                variable.name, what, at, is_capped or any(_bounds(file, use) for use in uses)
            )
    return None


def memoised(file: SourceFile, decorated: Node) -> Store | None:
    """A function whose results a decorator keeps, by arguments."""
    *decorators, function = decorated.children
    for decorator in decorators:
        name = (
            called(file, decorator)
            if decorator.kind is Kind.CALL
            else file.aliases.get(decorator.text, file.text(decorator))
        )
        if name in ("functools.cache", "functools.lru_cache") and function.children[:-1]:
            is_endless = name == "functools.cache" or any(n.text == "null" for n in decorator.own())
            return Store(function.text, "cache", decorator, not is_endless)
    return None


def _uses(file: SourceFile, variable: Variable) -> Iterator[_Use]:
    for mention in file.scopes.mentions(variable):
        use = operation_on(file, mention)
        yield use
        holder = use.operation.parent
        is_aliased = holder and holder.kind in (Kind.DECLARE, Kind.ASSIGN) and not use.verb
        if (
            holder
            and is_aliased
            and use.operation.kind is not Kind.INDEX
            and holder.children[-1] is use.operation
        ):
            alias = file.scopes.variable(holder.children[0])
            if alias and alias != variable and alias.scope.kind is Kind.FUNCTION:
                yield from (operation_on(file, name) for name in file.scopes.mentions(alias)[1:])


def _is_collection(value: Node) -> bool:
    return any(
        node.kind in (Kind.LIST, Kind.DICT) or not _COLLECTIONS.isdisjoint(words_of(node.text))
        for node in value.walk()
    )


def _outlives(file: SourceFile, variable: Variable, fill: _Use) -> bool:
    function = fill.mention.enclosing(Kind.FUNCTION)
    if function is None or function.text in _CONSTRUCTORS:
        return False
    scope = variable.scope
    if scope.kind is not Kind.FUNCTION or _is_static(file, variable):
        return True
    # A closure's variable lives as long as the inner function that is handed out.
    handed_out = (node for value in results(file, scope) for node in feeding(file, value))
    return function is not scope and any(
        node is function and node.parent is not None and node.parent.kind is not Kind.CALL
        for node in handed_out
    )


def _is_static(file: SourceFile, variable: Variable) -> bool:
    bindings = file.scopes.declared(variable.scope).get(variable.name, ())
    return any(binding.at.text == "static" for binding in bindings)


def is_shared(file: SourceFile, variable: Variable) -> bool:
    """Say whether there is one for the whole program, and not one for each object or call."""
    declared = file.scopes.declared(variable.scope).get(variable.name)
    if variable.scope.kind is Kind.CLASS and file.blob.syntax.assignment_declares:
        return any(b.at.kind is Kind.ASSIGN or b.at.text == "static" for b in declared or ())
    is_global = variable.scope.parent is None and (bool(declared) or variable.name[0] in "$@")
    return is_global or _is_static(file, variable)


def _purpose(file: SourceFile, variable: Variable, fill: _Use, uses: list[_Use]) -> str:
    operation, function = fill.operation, fill.mention.enclosing(Kind.FUNCTION)
    is_keyed = fill.verb in _PUTS
    given = operation.arguments if operation.kind is Kind.CALL else operation.children
    keys = given[:1] if operation.kind is Kind.CALL else operation.children[0].children[1:]
    if not given or function is None or not outside(origins(file, *(keys if is_keyed else given))):
        return ""
    what = "cache" if is_keyed else "history"
    if hints(variable.name, _CACHING):
        return what
    if _is_registration(file, variable, function, given[-1], uses):
        return ""
    made_of = list(feeding(file, given[-1]))
    if any(n.kind is Kind.CALL and not _CLOCKS.isdisjoint(words_of(n.method)) for n in made_of):
        return what
    if not is_keyed:
        return what if is_shared(file, variable) or _has_shared_instance(file, variable) else ""
    is_computed = fill.verb == "computeIfAbsent" or (
        given[-1].kind is not Kind.BINARY
        and any(
            n.kind is Kind.CALL and fill.mention.text not in (p.text for p in n.own())
            for n in made_of
        )
    )
    is_looked_up = (
        operation.text in ("||=", "??=")
        or fill.verb in ("computeIfAbsent", "entry")
        or any(
            use.verb not in MUTATIONS and use.mention.enclosing(Kind.FUNCTION) is function
            for use in uses
        )
    )
    return what if is_computed and is_looked_up and any(results(file, function)) else ""


def _has_shared_instance(file: SourceFile, variable: Variable) -> bool:
    return variable.scope.kind is Kind.CLASS and any(
        node.kind is Kind.CALL and node.method == variable.scope.text
        for node in file.scopes.root.own()
    )


def _is_registration(
    file: SourceFile, variable: Variable, function: Node, value: Node, uses: list[_Use]
) -> bool:
    if hints(variable.name, _REGISTERING) or hints(function.text, _REGISTERING):
        return True
    parameters = [origin.parameter for origin in origins(file, value) if origin.parameter]
    if any(mark in parameter.text for parameter in parameters for mark in _CALLABLE_TYPES):
        return True
    is_given = (
        value.kind is Kind.NAME
        and len(origins(file, value)) == 1
        and origins(file, value)[0].path == (value.text,)
        and not origins(file, value)[0].passed
    )
    if is_given and any(result.text == value.text for result in results(file, function)):
        return True  # a decorator
    users = {use.mention.enclosing(Kind.FUNCTION) for use in uses} - {function, None}
    mentions = {use.mention for use in uses}
    return any(
        node.kind is Kind.CALL
        and (node.children[0].kind is not Kind.MEMBER or node.method == "call")
        and not mentions.isdisjoint(
            feeding(file, node.children[0], lambda call: call.receiver is not None)
        )
        and node.method not in ("len", "list")
        for user in users
        for node in (user.walk() if user else ())
    )


def _bounds(file: SourceFile, use: _Use) -> bool:
    function = use.mention.enclosing(Kind.FUNCTION)
    if function is None:
        return False
    if use.verb in _EVICTS:
        return True
    if use.verb in _CLEARS or (use.verb == "=" and use.operation.text == "="):
        return _resets_in_use(file, use, function)
    is_size = use.verb in ("len", "size", "count", "length") or use.operation.text in (
        "size",
        "length",
    )
    test = use.operation.parent
    return (
        is_size
        and test is not None
        and test.text in ("<", "<=", ">", ">=")
        and any(side is not use.operation and side.text not in ("0", "1") for side in test.children)
        and test.enclosing(Kind.LOOP) is not test.parent
    )


def _resets_in_use(file: SourceFile, use: _Use, function: Node) -> bool:
    """A `reset()` that nothing here calls is there for tests, and bounds nothing."""
    holder = function.enclosing(Kind.CLASS)
    if function.text in _CONSTRUCTORS or (holder and holder.text == function.text):
        return False
    branch = use.operation.enclosing(Kind.IF)
    if branch and any(
        node.text == "null" or node.kind is Kind.NOT for node in branch.children[0].own()
    ):
        return use.verb != "="  # It is only made on first use.
    statements = function.children[-1].children
    is_trimmed = use.verb == "=" and any(
        n.text == use.mention.text for n in use.operation.children[1].own()
    )
    return bool(
        branch or is_trimmed or not function.text or len(statements) > 3 or callers(file, function)
    )
