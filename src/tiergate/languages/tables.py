"""The two tables that describe a language to the rules: its syntax and its libraries' names."""

from collections.abc import Callable, Mapping
from enum import IntEnum, auto
from typing import NamedTuple

from tree_sitter import Node as SyntaxNode

from tiergate.languages.idioms import (
    Collections,
    Failures,
    Frameworks,
    Numbers,
    Suppressions,
    Words,
)
from tiergate.syntax.lowering import DecoratorRule, Rule, function_name
from tiergate.syntax.tree import quick_members


@quick_members
class Part(IntEnum):
    """What a node means to the outline of a file."""

    # The walk compares these by order. First come the tokens.
    PLAIN = 0
    NAME = auto()  # may be a local, so a copy may rename it
    SYMBOL = auto()  # a keyword or an operator
    ATOM = auto()  # one token, whatever it holds
    SHORTHAND = auto()  # a key that stands for a name too
    PUNCTUATION = auto()  # formatters add and drop it, so it counts as code but not as a token
    LOGIC = auto()  # && and ||
    # Then what is not code.
    COMMENT = auto()
    COMMENTS = auto()  # brackets that only hold comments, as markup needs
    BLANK = auto()
    # Then what holds other nodes.
    ARGUMENTS = auto()  # one token, in place of the brackets that make a call
    KEYWORD_ARGUMENT = auto()  # its first name is not a local
    ARM = auto()  # a branch that nests no deeper: elif, case
    # Last, those whose end matters too.
    FUNCTION = auto()
    CONTAINER = auto()  # a class, or whatever else holds methods
    BRANCH = auto()
    IF = auto()  # a branch that nests no deeper when it follows `else`
    COLLECTION = auto()
    SIGNATURE = auto()
    ANNOTATION = auto()
    DECLARATION = auto()  # imports and types, which are never copies
    TEST = auto()  # test code in a source file


def method_part(method: SyntaxNode) -> Part:
    """A method with no body, as in an interface, only declares."""
    return Part.FUNCTION if method.child_by_field_name("body") else Part.DECLARATION


def parts(**types_by_part: str) -> dict[str, Part]:
    """Spell a table of node types; a quoted one, like "'&&'", is a token with no name."""
    return {
        node_type: getattr(Part, part.rstrip("_").upper())
        for part, types in types_by_part.items()
        for node_type in types.split()
    }


class Syntax(NamedTuple):
    """How to read a grammar's nodes, and the properties of the language that analyses ask about."""

    parts: Mapping[str, Part]
    lowering: Mapping[str, Rule]
    is_private: Callable[[SyntaxNode, str], bool]  # of a function and its name
    decorators: DecoratorRule = lambda lowerer, syntax: []  # of a definition or a parameter
    decorator_types: tuple[str, ...] = ()
    statement_lists: tuple[str, ...] = ()  # the node types whose children are statements
    refine: Mapping[str, Callable[[SyntaxNode], Part]] = {}  # where the type alone does not tell
    outline_name: Callable[[SyntaxNode, bytes], str] = function_name
    member_operators: tuple[bytes, ...] = (b".", b"::", b"&.")  # a name after one is not a local
    # Raises UnreadableError for source that would crash or stall the grammar's parser.
    check_source: Callable[[bytes], None] = lambda source: None
    # An expression whose text has no match of this declares nothing, and holds no function.
    declares_inside: bytes = b""
    assignment_declares: bool = False  # assigning to a name in a function makes it local
    closures_assign_outer: bool = False  # unless the enclosing function has a local of that name
    is_shared_name: Callable[[str], bool] = lambda name: False  # its spelling makes it non-local
    blocks_return_from_method: bool = False  # `return` in a block leaves the method around it
    implicit_self: bool = False  # a bare name can be a field
    calls_without_brackets: bool = False  # `name` may be a call, and `a.name` always is one
    literals_construct: bool = False  # objects are made by literals, not by constructors
    errors_are_values: bool = False  # a function returns its error beside its result
    last_value_returns: bool = False


class Names:
    """Qualified names: "a.b" (with any prefix), "b" (alone), ".b" (any method), "a.*"."""

    def __init__(self, patterns: str = "") -> None:
        self._patterns = frozenset(patterns.split())
        self._prefixes = tuple(name[:-1] for name in self._patterns if name.endswith(".*"))

    def __contains__(self, name: str) -> bool:
        patterns = self._patterns
        if name in patterns:
            return True
        steps = name.split(".")
        if len(steps) == 1:
            return False
        return (
            f".{steps[-1]}" in patterns
            or f"{steps[-2]}.{steps[-1]}" in patterns
            or name.startswith(self._prefixes)
        )

    def spellings(self) -> list[list[str]]:
        """For each name, the words that a file must hold to use it."""
        steps = (name.replace("/", ".").replace("-", ".").split(".") for name in self._patterns)
        return [[word for word in words if word.strip("*")] for words in steps]

    def last_words(self) -> set[str]:
        """Words of which a file must hold one to use any of these names."""
        return {name.removesuffix(".*").rpartition(".")[2] for name in self._patterns}


class Vocabulary(NamedTuple):
    """The calls and values of a language's libraries that the rules care about."""

    # Kinds of effect, for R7.
    network: Names
    files: Names
    database: Names
    interaction: Names
    serialisation: Names
    # Running things, for R1, R2 and R4.
    shells: Names  # run their command through a shell
    processes: Names  # use a shell only if an option asks for one
    recursive_deletes: Names
    deletes_if_recursive: Names  # only with an option that says so, or inside a walk of a tree
    tree_walks: Names
    quoting: Names
    outside: Names  # request data, arguments and the environment
    temporary: Names
    prompts: Names
    exits: Names
    carrying: Names  # return the text or path that they are given, in another form
    formatting: Names  # fill the placeholders of a template
    matching: Names  # compare a value with others, though their names do not say so
    positions: Names  # give 0 for a match at the start
    probes: Names  # only ask whether a value is there, or of what kind
    preconditions: Names  # refuse unless their first argument holds
    # For R9: where the first number among the arguments is a time or a count of tries.
    delays: Names
    numbers: Numbers
    collections: Collections
    # For R10.
    file_reads: Names
    assertions: Names
    source_reads: Names = Names()  # give the text of a definition
    source_locations: Names = Names()  # give its file
    functions_have_text: bool = False  # turning one into a string gives its source
    shells_for_text: Names = Names()  # use a shell for a string, and none for a list
    one_string_means_shell: bool = False  # to one of `processes`
    evaluations: Words = Words()  # run or parse the source that they are given
    # Where a package has many files: a pattern whose groups hold the names that one declares.
    declarations: bytes = b""
    patterns: Names = Names()  # take a regular expression as their first argument
    test_blocks: Words = Words()  # take a test's body as a function
    subtest_blocks: Words = Words()  # do so inside another test
    test_support: tuple[str, ...] = ()  # files that the runner loads for the tests below them
    test_siblings: tuple[str, ...] = ()  # endings of the files in its folder that a test sees
    injects_fixtures: bool = False  # a test's parameter is given the function of that name
    test_prefixes: tuple[str, ...] = ()  # of a test function's name
    test_marks: tuple[str, ...] = ()  # endings of the name of a test function's annotation
    failure_marks: tuple[str, ...] = ()  # annotations, or their options, that expect an error
    frameworks: Frameworks = Frameworks()
    suppressions: Suppressions = Suppressions()
    # Whether a test, by its path, sees a source file with no import.
    shares_a_package: Callable[[str, str], bool] = lambda test, source: False
    failures: Failures = Failures()
    module_aliases: Mapping[str, str] = {}
