"""The languages that the gate reads. Adding one takes a folder here and a line in LANGUAGES."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import tree_sitter

    from tiergate.languages.conventions import Conventions
    from tiergate.languages.log_calls import LogCalls
    from tiergate.languages.modules import Import, Resolver
    from tiergate.languages.rewrites import Rewrite
    from tiergate.languages.tables import Syntax, Vocabulary


class Embedded(NamedTuple):
    """The source code inside a file of another format, such as the scripts of a web page."""

    language: "Language"  # one of the same family, since the file may say which dialect it holds
    spans: Sequence[tuple[int, int]]  # the start and end byte of each piece, in order


class Description(NamedTuple):
    """What the gate knows about a family of languages. Each part is imported when it is called."""

    conventions: Callable[[], "Conventions"]
    syntax: Callable[[], "Syntax"]
    vocabulary: Callable[[], "Vocabulary"]
    import_finder: Callable[[], Callable[["tree_sitter.Node", bytes], list["Import"]]]
    resolver: Callable[[], type["Resolver"]]
    log_calls: Callable[[], "LogCalls"]
    rewrites: Callable[[], Sequence["Rewrite"]]
    # For each `Language.container`, the function that finds the source code in such a file.
    containers: Mapping[str, Callable[[bytes], Embedded]] = {}


class LazyModule:
    """Stands for a module, and imports it when one of its names is first read."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> object:
        return getattr(import_module(self._name), attribute)


def lazy_modules(package: str) -> list[LazyModule]:
    """The modules that every language's folder holds, in alphabetical order."""
    names = ("files", "imports", "logs", "repairs", "resolve", "syntax", "vocabulary")
    return [LazyModule(f"{package}.{name}") for name in names]


class Language(NamedTuple):
    name: str
    grammar: str
    family: str  # the folder that holds its description
    extensions: str  # separated by spaces
    loader: str  # "module:function" of the grammar's wheel
    container: str = ""  # the format of these files, if the source code is only embedded in them
    file_names: str = ""  # of files that have no extension, separated by spaces
    interpreters: str = ""  # as a `#!` line names them, less any version

    @property
    def description(self) -> Description:
        return _load_description(self.family)

    def tree_sitter(self) -> "tree_sitter.Language":
        return _load_grammar(self.loader)


_TYPESCRIPT = "tree_sitter_typescript:language_typescript"
_TSX = "tree_sitter_typescript:language_tsx"

LANGUAGES = (
    Language(
        "python",
        "python",
        "python",
        "py pyw wsgi",
        "tree_sitter_python:language",
        file_names="SConstruct SConscript",
        interpreters="python pypy uv",
    ),
    # A .js file may hold JSX and Flow's types, and only the TSX grammar reads both.
    Language(
        "javascript",
        "tsx",
        "javascript",
        "js jsx mjs cjs",
        _TSX,
        file_names="Jakefile",
        interpreters="node nodejs zx",
    ),
    Language(
        "typescript",
        "typescript",
        "javascript",
        "ts mts cts",
        _TYPESCRIPT,
        interpreters="deno bun tsx ts-node",
    ),
    Language("typescript", "tsx", "javascript", "tsx", _TSX),
    Language("typescript", "typescript", "javascript", "vue svelte", _TYPESCRIPT, "component"),
    Language("typescript", "typescript", "javascript", "astro", _TYPESCRIPT, "astro"),
    Language("go", "go", "go", "go", "tree_sitter_go:language"),
    Language("rust", "rust", "rust", "rs", "tree_sitter_rust:language", interpreters="rust-script"),
    Language("java", "java", "java", "java", "tree_sitter_java:language"),
    Language(
        "ruby",
        "ruby",
        "ruby",
        "rb rake ru thor",
        "tree_sitter_ruby:language",
        file_names="Rakefile rakefile Capfile Dangerfile Fastfile Guardfile Thorfile Vagrantfile",
        interpreters="ruby jruby",
    ),
    Language("php", "php", "php", "php", "tree_sitter_php:language_php", interpreters="php"),
)

_BY_FILE_NAME = {name: each for each in LANGUAGES for name in each.file_names.split()}
_BY_INTERPRETER = {name: each for each in LANGUAGES for name in each.interpreters.split()}
_LAUNCHERS = ("env", "npx", "bunx", "bundle", "exec")
_BY_EXTENSION = {
    extension: language for language in LANGUAGES for extension in language.extensions.split()
}
_UNKNOWN_CODE = """
    asm bash bat c cc cjsx clj cljc cljs cmd coffee cpp cr cs cu cxx dart el elm erl ex exs
    f90 fish fs fsx gd gleam groovy h hh hpp hrl hs hxx ipynb jl kt kts lisp lua m ml mli mm nim
    pas pl pm ps1 psm1 pyx r rkt scala scm sh sol sql swift tcl vb zig zsh
"""
_UNKNOWN_EXTENSIONS = frozenset(_UNKNOWN_CODE.split())
_PAGES = ("html", "htm", "ejs", "erb", "hbs", "j2", "jinja", "jsp", "njk", "tmpl", "twig")


def language_of(path: str) -> Language | None:
    """Tell a file's language by its name. For scripts too, ask `Roles.language_of`."""
    return _BY_EXTENSION.get(_extension(path)) or _BY_FILE_NAME.get(path.rpartition("/")[2])


def may_be_script(path: str) -> bool:
    """Say whether a file's name leaves its language to a `#!` line."""
    return _extension(path) in ("", "cgi", "fcgi")


def interpreter_of(raw: bytes) -> str:
    """Name the program in a `#!` line, less its version, or return "" if there is no such line."""
    if not raw.startswith(b"#!"):
        return ""
    words = raw[2:].partition(b"\n")[0].decode(errors="replace").split()
    programs = (word.rpartition("/")[2] for word in words if word[0] != "-" and "=" not in word)
    return next((name.rstrip("0123456789.") for name in programs if name not in _LAUNCHERS), "")


def language_run_by(interpreter: str) -> Language | None:
    return _BY_INTERPRETER.get(interpreter)


def is_unknown_code(path: str) -> bool:
    """Say whether a file is code in a language that the gate does not read."""
    return _extension(path) in _UNKNOWN_EXTENSIONS


def is_page(path: str) -> bool:
    """Say whether a file is HTML or a template for it, and so may hold scripts."""
    return _extension(path) in _PAGES


def _extension(path: str) -> str:
    _, dot, extension = path.rpartition("/")[2].rpartition(".")
    return extension.lower() if dot else ""


@lru_cache(len(LANGUAGES))
def _load_description(family: str) -> Description:
    description: Description = import_module(f"{__name__}.{family}").DESCRIPTION
    return description


@lru_cache(len(LANGUAGES))
def _load_grammar(loader: str) -> "tree_sitter.Language":
    import tree_sitter

    package, _, function = loader.partition(":")
    return tree_sitter.Language(getattr(_binding(package), function)())


def _binding(package: str) -> ModuleType:
    """Load a wheel's C extension alone: its `__init__` costs a slow import of no use here."""
    wheel = find_spec(package)
    folders = wheel.submodule_search_locations if wheel else None
    spec = PathFinder.find_spec(f"{package}._binding", folders) if folders else None
    if spec is None or spec.loader is None:
        return import_module(package)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
