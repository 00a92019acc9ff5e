"""How long a variable lives, and which code runs only while things are set up."""

from __future__ import annotations

from tiergate.analysis.calls import callers, results
from tiergate.analysis.flow.parts import parts_of
from tiergate.analysis.scopes import Variable
from tiergate.analysis.side import SourceFile
from tiergate.syntax.tree import Kind, Node, Trait


def is_shared(file: SourceFile, variable: Variable) -> bool:
    """Say whether there is one for the whole program, and not one for each object or call."""
    scope = variable.scope
    declared = file.scopes.declared(scope).get(variable.name, ())
    if any(binding.at.text == "static" for binding in declared):
        return True
    if scope.kind is Kind.CLASS:
        return _belongs_to_the_class(file, variable)
    return scope.parent is None and (bool(declared) or variable.name.startswith(("$", "@")))


def _belongs_to_the_class(file: SourceFile, field: Variable) -> bool:
    """Say whether the field is assigned in the class's body, or in a method of the class itself."""
    bindings = (b for b in file.scopes.bindings(field) if b.at.kind is Kind.ASSIGN)
    assignments = (b.at for b in bindings if not (b.value and _is_made_for_each_object(b.value)))
    functions = (assignment.enclosing(Kind.FUNCTION) for assignment in assignments)
    return any(found is None or found.trait is Trait.STATIC for found in functions)


def _is_made_for_each_object(default: Node) -> bool:
    """As in a data class's `field(default_factory=list)`."""
    given = default.arguments if default.kind is Kind.CALL else ()
    return any(option.kind is Kind.PAIR and option.text.endswith("factory") for option in given)


def has_one_owner(file: SourceFile, variable: Variable) -> bool:
    """Say whether the module itself makes an object of the class or closure that holds it."""
    maker = variable.scope.text
    return bool(maker) and any(
        node.kind is Kind.CALL and maker in (node.method, node.receiver and node.receiver.text)
        for node in file.scopes.root.own()
    )


def outlives(file: SourceFile, variable: Variable, function: Node) -> bool:
    """Say whether the variable is still there when the function is called again."""
    scope = variable.scope
    if scope.kind is not Kind.FUNCTION or is_shared(file, variable):
        return True
    if function is scope:
        return False
    # A closure's variable lives as long as the inner function that is handed out.
    around = {function, *function.ancestors()} - {scope, *scope.ancestors()}
    handed_out = (
        node for value in results(file, scope) for node in parts_of(file, value, _only_wraps)
    )
    return any(node in around and node.kind in (Kind.FUNCTION, Kind.CLASS) for node in handed_out)


def _only_wraps(call: Node) -> bool:
    """Like `wraps(f)(inner)` or Go's `http.HandlerFunc(inner)`, which do not run `inner`."""
    return call.callee.kind is Kind.CALL or call.method.endswith(("Func", "wrapper"))


def is_constructor(file: SourceFile, function: Node) -> bool:
    holder = function.enclosing(Kind.CLASS)
    is_named_after_class = holder is not None and holder.text == function.text != ""
    return is_named_after_class or function.text in file.blob.vocabulary.collections.constructors


def only_sets_up(file: SourceFile, function: Node) -> bool:
    """A constructor, a callback that runs at load, or a helper that only such code calls."""
    if not function.text:
        outer = function.enclosing(Kind.FUNCTION)
        return _iterates(function) and (outer is None or only_sets_up(file, outer))
    if is_constructor(file, function):
        return True
    calling = [call.enclosing(Kind.FUNCTION) for call in callers(file, function)]
    return bool(calling) and all(found is None or is_constructor(file, found) for found in calling)


def _iterates(callback: Node) -> bool:
    call = callback.parent
    if call is None or call.kind is not Kind.CALL:
        return callback.trait is Trait.STATIC
    return callback.is_callee or call.method.lower().startswith(("each", "foreach", "map"))
