"""Reads the dependencies in setup.py without running it."""

import ast
import warnings
from collections.abc import Iterator, Mapping

from tiergate.errors import UnreadableError
from tiergate.readers.ecosystems import pip
from tiergate.readers.packages import Manifest

_RUN_TIME = "install_requires"
_LISTS = (_RUN_TIME, "extras_require", "tests_require", "setup_requires")


def read_manifest(text: str) -> Manifest:
    nodes = list(ast.walk(_parse(text)))
    variables = {
        target.id: node.value
        for node in nodes
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
        if isinstance(target, ast.Name)
    }
    manifest = Manifest()
    for node in nodes:
        for key, value in _settings(node):
            if key in _LISTS:
                found = list(_strings(value, variables))
                pip.declare(manifest, filter(None, found), run_time=key == _RUN_TIME)
                manifest.is_computed |= key == _RUN_TIME and None in found
    return manifest


def _parse(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):  # such as for an unknown escape
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise UnreadableError(f"not valid Python ({error})") from error


def _settings(node: ast.AST) -> Iterator[tuple[object, ast.expr]]:
    """Yield what may be arguments of `setup`: keywords, and entries of a dict."""
    if isinstance(node, ast.keyword):
        yield node.arg, node.value
    elif isinstance(node, ast.Dict):
        for key, value in zip(node.keys, node.values, strict=True):
            if isinstance(key, ast.Constant):
                yield key.value, value


def _strings(root: ast.expr, variables: Mapping[str, ast.expr]) -> Iterator[str | None]:
    """Yield the lines of text in a literal, and None for each part that is computed."""
    pending, followed = [root], set()
    while pending:
        match pending.pop():
            case ast.Constant(value=str(text)):
                yield from text.splitlines()
            case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.Dict(values=parts):
                pending += reversed(parts)
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                pending += [right, left]
            case ast.Starred(value=inner):
                pending.append(inner)
            case ast.Name(id=name) if name in variables and name not in followed:
                followed.add(name)
                pending.append(variables[name])
            case _:
                yield None
