"""Gemfile and gemspec, read as syntax and never run, and Gemfile.lock."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from tiergate.errors import UnreadableError
from tiergate.languages import LANGUAGES
from tiergate.languages.parsing import parse
from tiergate.readers.packages import Lock, Manifest, PackageFile

_RUBY = next(language for language in LANGUAGES if language.name == "ruby")
_RUN_TIME_GROUPS = {"default", "production"}
_DECLARATIONS = ("gem", "add_dependency", "add_runtime_dependency", "add_development_dependency")


def read_manifest(source: PackageFile) -> Manifest:
    parsed = parse(source.text.encode(), _RUBY)
    if parsed.errors:
        raise UnreadableError(f"not valid Ruby (line {parsed.errors[0][0]})")

    # Beside `gemspec`, a Gemfile adds only what the gem's developers need.
    is_gem = not source.path.endswith(".gemspec") and re.search(r"(?m)^gemspec\b", source.text)
    manifest = Manifest()
    for method, call, in_run_time_group in _calls(parsed.tree.root_node):
        if method not in _DECLARATIONS:
            continue
        run_time = in_run_time_group and not is_gem and method != "add_development_dependency"
        name = next(iter(_words(next(iter(_arguments(call)), None))), "")
        manifest.is_computed |= run_time and not name
        manifest.declare(name, run_time=run_time and _is_needed(call))
    return manifest


def read_lock(source: PackageFile) -> Lock:
    lock = Lock()
    section = name = ""
    spec_indent = None
    for line in filter(str.strip, source.text.split("\n")):
        word = line.split()[0]
        indent = len(line) - len(line.lstrip())
        if indent == 0:
            section, spec_indent = word, None
        elif section not in ("GEM", "GIT", "PATH") or word.endswith(":"):
            continue
        elif spec_indent is None or indent <= spec_indent:
            name, spec_indent = word, indent
            lock.add(name, shipped=section != "PATH")
        else:
            lock.add(name, [word], shipped=False)
    if not lock.needs and "DEPENDENCIES" not in source.text:
        raise UnreadableError("not a Bundler lock file")
    return lock


def _calls(root: Node) -> Iterator[tuple[str, Node, bool]]:
    """Yield each call's method, and whether the blocks around it leave it for run time."""
    pending = [(root, True)]
    while pending:
        node, run_time = pending.pop()
        if node.type == "call":
            method = _text(node.child_by_field_name("method"))
            yield method, node, run_time
            if method == "group":
                groups = {word for each in _arguments(node) for word in _words(each)}
                run_time = run_time and bool(groups & _RUN_TIME_GROUPS)
            run_time = run_time and method != "path"
        pending += [(child, run_time) for child in reversed(node.named_children)]


def _is_needed(call: Node) -> bool:
    options = {
        _text(pair.child_by_field_name("key")).strip(":'\""): pair.child_by_field_name("value")
        for pair in _arguments(call)
        if pair.type == "pair"
    }
    groups = {*_words(options.get("group")), *_words(options.get("groups"))}
    return "path" not in options and (not groups or bool(groups & _RUN_TIME_GROUPS))


def _arguments(call: Node) -> list[Node]:
    arguments = call.child_by_field_name("arguments")
    return (
        [each for each in arguments.named_children if each.type != "comment"] if arguments else []
    )


def _words(node: Node | None) -> list[str]:
    """Return the names in a literal string or symbol, or in an array of them."""
    if node and node.type == "call" and _text(node.child_by_field_name("method")) == "freeze":
        node = node.child_by_field_name("receiver")
    literals = ("string", "simple_symbol", "array", "string_array", "symbol_array")
    if node is None or node.type not in literals or "#{" in _text(node):
        return []
    return re.findall(r"[\w.-]+", re.sub(r"^%\w?", "", _text(node)))


def _text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""
