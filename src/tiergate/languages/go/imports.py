"""The imports of a Go file."""

from tree_sitter import Node

from tiergate.languages.modules import Import
from tiergate.languages.scanning import field_text, import_at, parts_of, text

_NEVER_BUILT = (["//go:build", "ignore"], ["//", "+build", "ignore"])


def find_imports(root: Node, source: bytes) -> list[Import]:
    found = []
    is_script = False  # run by hand with `go run`, and no part of its folder's package
    for statement in root.named_children:
        if statement.type == "comment":
            is_script |= text(statement).split() in _NEVER_BUILT
        elif statement.type == "import_declaration":
            for part in parts_of(statement):
                for spec in parts_of(part) if part.type == "import_spec_list" else [part]:
                    if path := field_text(spec, "path")[1:-1]:
                        names = _names(path, field_text(spec, "name"))
                        found.append(import_at(spec, path, names, deferred=is_script))
        elif statement.type.endswith("_declaration"):
            break
    return found


def _names(path: str, alias: str) -> tuple[tuple[str, str], ...]:
    if alias == "_":
        return ()
    if alias == ".":
        return (("*", "*"),)
    return (("", alias or _usual_name(path)),)


def _usual_name(path: str) -> str:
    """Guess a package's name: `a/yaml.v3`, `a/yaml/v3` and `a/go-yaml` all give `yaml`."""
    *above, name = path.split("/")
    if above and name.startswith("v") and name[1:].isdigit() and name not in ("v0", "v1"):
        name = above[-1]
    return name.removeprefix("go-").partition(".")[0].partition("-")[0]
