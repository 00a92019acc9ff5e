"""Whether a test runs the program, or only looks at what it defines."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from tiergate.analysis.flow.steps import function_called_by_test
from tiergate.analysis.side import SourceFile
from tiergate.analysis.testing.assertions import is_assertion, links_of
from tiergate.analysis.testing.source_modules import source_module_of
from tiergate.analysis.words import EXPECTS_A_FAILURE, REFLECTS, REQUESTS, hints, words_of
from tiergate.languages.modules import Resolver
from tiergate.syntax.tree import Kind, Node, Trait

_ADDRESSES = ("/", "http://", "https://")


def runs_code(file: SourceFile, test: Node, defined: Collection[str]) -> bool:
    """Say whether it calls something, or reads what its set-up made.

    `defined` holds the names that the changed source defines. `assert callable(f)` only mentions
    one, and `assert len([1]) == 1` needs none.
    """
    assertions = [node for node in test.walk() if is_assertion(file, node)]
    links = {link for assertion in assertions for link in links_of(assertion)}
    if any(hints(link.text, EXPECTS_A_FAILURE) for link in links):
        return True  # It is given a function to call.
    for node in (test.body if test.kind is Kind.FUNCTION else test).walk():
        if node.trait is Trait.MARKUP:
            return True
        if node.kind is Kind.CALL and _does_work(file, node, defined):
            return True
        if node not in links and _is_prepared(file, test, node, defined):
            return True
    return False


def sends_a_request(file: SourceFile, test: Node) -> bool:
    """A client reaches the program by an address, which no import shows."""
    calls = (node for node in test.walk() if node.kind is Kind.CALL)
    return any(
        not REQUESTS.isdisjoint(words_of(call.method)) and _has_an_address(call.arguments)
        for call in calls
    )


def needs_imports(file: SourceFile) -> bool:
    """False for a language in which code can name another file's classes with no import."""
    return type(file.resolver).implicit is Resolver.implicit


def _has_an_address(arguments: Iterable[Node]) -> bool:
    for part in (part for argument in arguments for part in argument.own()):
        if part.kind is Kind.TEXT and part.text.startswith(_ADDRESSES):
            return True
        name = part.method if part.kind is Kind.CALL else part.text * (part.kind is Kind.NAME)
        if words_of(name)[-1:] in (("url",), ("route",), ("reverse",)) or name.endswith("_path"):
            return True
    return False


def _does_work(file: SourceFile, call: Node, defined: Collection[str]) -> bool:
    if call.method.replace("_", "").rstrip("?").lower() in REFLECTS:
        return False
    if is_assertion(file, call):  # It may be a helper, or the program's own `verify_token`.
        is_known = call.method in defined or function_called_by_test(file, call)
        return bool(is_known or source_module_of(file, call))
    names = (node for node in call.own() if node.kind is Kind.NAME)
    return not all(_is_built_in(file, name) for name in names) or sends_a_request(file, call)


def _is_built_in(file: SourceFile, name: Node) -> bool:
    sees_its_package = file.blob.vocabulary.shares_a_package(file.path, file.path)
    if sees_its_package or not needs_imports(file) or "*" in file.aliases:
        return False
    return not (_is_imported(file, name) or file.scopes.variable(name) or file.scopes.is_self(name))


def _is_imported(file: SourceFile, name: Node) -> bool:
    return any(local.partition(".")[0] == name.text for local in file.aliases)


def _is_prepared(file: SourceFile, test: Node, node: Node, defined: Collection[str]) -> bool:
    """A fixture, a field or an outer variable may hold a result that the set-up got."""
    if node.kind is Kind.MEMBER:
        return file.scopes.is_self(node.owner) and not node.is_callee
    if node.kind is not Kind.NAME or node.is_callee or file.scopes.is_self(node):
        return False
    variable = file.scopes.variable(node)
    if variable is None:  # RSpec's `subject` and `let` are methods that the runner defines.
        is_a_method = file.blob.syntax.calls_without_brackets and node.text[:1].islower()
        return is_a_method and node.text not in defined and not node.text.startswith("be_")
    bindings = file.scopes.bindings(variable)
    if variable.scope is test:
        is_given = any(binding.at.kind is Kind.PARAMETER for binding in bindings)
        return is_given and file.blob.vocabulary.injects_fixtures
    made = (binding.value for binding in bindings if binding.value)
    return not _is_imported(file, node) and any(
        part.kind is Kind.CALL for value in made for part in value.own()
    )
