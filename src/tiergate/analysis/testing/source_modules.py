"""Which source file a value in a test comes from."""

from __future__ import annotations

from tiergate.analysis.calls import imported_from
from tiergate.analysis.flow.steps import reaching
from tiergate.analysis.side import SourceFile
from tiergate.languages.modules import Target
from tiergate.model import Role
from tiergate.syntax.tree import Kind, Node

_MAX_STEPS = 8


def source_module_of(file: SourceFile, node: Node) -> str:
    """Follow a chain of fields, calls and locals to the source file that it is imported from."""
    for _ in range(_MAX_STEPS):
        if target := imported_from(file, node)[0] or _dotted_module(file, node):
            paths = file.resolver.files_of(target.module)
            return next((path for path in paths if file.side.roles.of(path) is Role.SOURCE), "")
        if node.kind in (Kind.MEMBER, Kind.CALL) and not file.scopes.variable(node):
            node = node.owner if node.kind is Kind.MEMBER else node.callee
        elif values := [b.value for b in reaching(file, node) if b.value]:
            node = values[-1]
        else:
            break
    return ""


def _dotted_module(file: SourceFile, node: Node) -> Target | None:
    """What `a.b` stands for after Python's `import a.b`."""
    written = file.text(node) if node.kind is Kind.MEMBER else ""
    links = file.links if written in file.aliases else ()
    return next((link.target for link in links if ("", written) in link.target.names), None)


def is_own_function(file: SourceFile, node: Node) -> bool:
    """Say whether the module that it comes from, or one that this re-exports, defines it."""
    path = source_module_of(file, node) if node.kind in (Kind.NAME, Kind.MEMBER) else ""
    module_file = file.side.file(path) if path else None
    if module_file is None:
        return False
    name = imported_from(file, node)[1] or node.text
    behind = (file.side.file(link.target.module) for link in module_file.links)
    return any(
        _defines(module, node.text if name == "default" else name)
        for module in (module_file, *filter(None, behind))
    )


def _defines(module: SourceFile, name: str) -> bool:
    if not (module.holds(name) and module.side.readable_file(module.path)):
        return False
    return any(
        node.kind in (Kind.FUNCTION, Kind.CLASS)
        and node.text == name
        and not module.text(node).startswith("get ")
        for node in module.scopes.root.own()
    )
