"""The tables in which a language says how its code keeps collections, handles numbers and tests."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple, Self

from tiergate.syntax.tree import quick_members


class Words(frozenset[str]):
    """Names as they are written, spelled as one string."""

    def __new__(cls, names: str = "") -> Self:
        return super().__new__(cls, names.split())


@quick_members
class Verb(Enum):
    """What is done with a collection, or with a part of one."""

    READ = auto()
    MEASURE = auto()
    INVOKE = auto()
    LOOK_UP = auto()  # gives an item
    VIEW = auto()  # gives the same object: a lock, a reference
    COPY = auto()  # gives the same items in another holder
    APPEND = auto()
    PUT = auto()
    COMPUTE = auto()  # gives an item, and puts it there if it is missing
    EVICT = auto()
    REPLACE = auto()  # clears it, or assigns another
    UPDATE = auto()  # any other change


def verbs(**names_by_verb: str) -> dict[str, Verb]:
    """Spell a table of ".member" names, and of functions that take the collection first."""
    return {
        name: getattr(Verb, verb.upper())
        for verb, names in names_by_verb.items()
        for name in names.split()
    }


class Collections(NamedTuple):
    """For R3, and for the state of R8."""

    verbs: Mapping[str, Verb]
    makers: Words  # of those that grow without limit
    limits: Words = Words()  # types, options and methods by which one lets go of entries
    callable_types: Words = Words()  # found anywhere in a parameter's type
    clocks: Words = Words()
    constructors: Words = Words()  # besides a function named after its class
    endless_memoisers: Words = Words()  # decorators
    sized_memoisers: Words = Words()  # endless only if given a null
    whole_exports: Words = Words()  # the names under which a module exports one value as itself
    closed_type: str = ""  # a pattern for the declaration of NAME as a type with a few values
    assignment_copies: bool = False  # a collection is a value, not an object
    objects_per_request: bool = False  # frameworks make a new controller or job for each
    getters: tuple[str, ...] = ()  # prefixes of methods that stand for fields


class Numbers(NamedTuple):
    """For R9."""

    character_codes: Words  # calls that give one
    character_types: Words = Words()
    argument_lists: Words = Words()  # to count one is to check how the code was called
    versions: Words = Words()  # objects whose fields are parts of one
    time_units: Words = Words()  # an argument before one of these is a time
    ranges: Words = Words()  # calls that count up to a number
    seconds_per_tick: float = 1  # the unit of a delay that names none
    screen: Words = Words()  # members that measure, move or restyle what is on the screen


class Frameworks(NamedTuple):
    """What a language's test frameworks call skipping, focusing and expecting an error."""

    # Annotations, calls and options. A mark that expects the test to fail is a skip too.
    skips: Words = Words()
    skips_if: Words = Words()  # skip if their first argument holds, or if they are given none
    runs_if: Words = Words()  # skip unless it holds
    mark_variables: Words = Words()  # set in a module or class, they mark all its tests
    runners: Words = Words()  # the objects and modules whose methods skip the running test
    set_ups: Words = Words()  # functions and blocks that run before each test of their group
    focuses: Words = Words()  # switch all other tests off
    finds_files_by_name: bool = False  # in a folder of tests too
    class_prefix: str = ""  # of a class of tests that extends no other
    broad_errors: Words = Words()  # types that nearly every error has
    assertion_errors: Words = Words()  # types that a failed assertion has
    suppressors: Words = Words()  # run a block and drop its error
    unwraps: Words = Words()  # are named like assertions, but only take a value out of a result
    matcher_takers: Words = Words()  # are given a matcher as their last argument
    helper_packages: Words = Words()  # whose assertions take the running test first
    # The assertions that allow a difference, each with its default tolerance.
    tolerances: Mapping[str, float] = {}
    counts_digits: Words = Words()  # those of them that are given decimal places


class Failures(NamedTuple):
    """For R13: the ways to meet an error, and to leave a function unfinished."""

    keywords: Words = Words()  # start a handler; none where errors are values
    callbacks: Words = Words()  # methods that take a function for any error
    suppressors: Words = Words()  # context managers that swallow the errors that they are given
    root_errors: Words = Words()
    recoveries: Words = Words()  # calls that stop a panic and return it
    discards: Words = Words()  # methods that drop the error of a result
    blank_discards: bool = False  # assigning a result to `_` drops its error
    placeholders: Words = Words()  # calls that only wrap a constant, or say that code is missing
    destructors: Words = Words()  # run when an object's life ends, and must not throw
    refusable: Words = Words()  # methods and objects that a browser or a desktop is free to refuse


class Extent(Enum):
    """How much code a suppression covers."""

    PLACE = auto()  # a line, a statement or a definition
    FILE = auto()
    HEADER = auto()  # above all code, the file; elsewhere, one place
    ONWARDS = auto()  # at the margin, the rest of the file, unless another directive ends it


class Directive(NamedTuple):
    """One way to switch a linter, a type checker or a coverage tool off."""

    tool: str
    pattern: str  # Its group `rules` holds the rules that it names.
    extent: Extent = Extent.PLACE
    until: str = ""  # the pattern that ends it
    annotation: str = ""  # the grammar's node types that hold it, if it is no comment
    is_assertion: bool = False  # In a test, it marks code that is wrong on purpose.


class Suppressions(NamedTuple):
    """For R12."""

    marks: Words = Words()  # Each directive holds one, so that most edits need no closer look.
    directives: tuple[Directive, ...] = ()
    everything: Words = Words()  # stand for all rules
