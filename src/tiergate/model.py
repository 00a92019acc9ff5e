"""What the gate answers: a verdict and its parts.

They are named tuples, since dataclasses would add a seventh to the time of a hook.
"""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Literal, NamedTuple

Progress = Callable[[int, int], None]  # told how many steps are done, and how many there are
Severity = Literal["", "note", "review", "reject"]  # mildest first; empty where the tiers decide


class Decision(StrEnum):
    PASS = "PASS"
    REVIEW = "REVIEW"
    REJECT = "REJECT"


class Effect(StrEnum):
    VIOLATED = "violated"
    IMPROVED = "improved"
    WAIVED = "waived"
    NOTE = "note"


class Role(StrEnum):
    SOURCE = "source"
    TEST = "test"
    EXAMPLE = "example"
    MIGRATION = "migration"
    GENERATED = "generated"
    VENDORED = "vendored"
    MANIFEST = "manifest"
    OTHER = "other"


class Place(NamedTuple):
    """Lines of a file, counted from 1, both ends included."""

    path: str
    line: int
    end_line: int
    excerpt: str = ""
    is_before: bool = False  # the lines are those of the file before the change


class Difference(NamedTuple):
    """Where a copy departs from its original. A side that has nothing there has "" and line 0."""

    text: str
    original_text: str
    line: int
    end_line: int
    original_line: int
    original_end_line: int


class Finding(NamedTuple):
    """One thing that the change did to one rule. A hard stop has no place: path "", line 0."""

    code: str
    effect: Effect
    path: str
    line: int
    message: str
    end_line: int = 0
    title: str = ""
    why: str = ""
    fix: str = ""
    symbol: str = ""  # the function that holds the place
    excerpt: str = ""  # the code at the place, or its first lines
    related: tuple[Place, ...] = ()  # the other copy, the rest of a cycle
    amount: int = 0  # what was measured, where the rule counts lines or assertions
    critical: bool = False
    borderline: bool = False
    justified_by: tuple[str, ...] = ()
    waiver: str = ""  # the reason given
    fingerprint: str = ""  # unique in a verdict, and the same after lines shift
    severity: Severity = ""  # what the config sets for this violation's rule and path
    blocking: bool = False  # the change would be rejected for this even without the other rules
    differences: tuple[Difference, ...] = ()  # between a copy and its original
    from_request: bool = False  # the value of its action was traced to a request


class Evidence(NamedTuple):
    """One of E1-E6. `value` is after less before, and None when nothing was measured."""

    code: str
    name: str
    source: Literal["computed", "supplied", "not measured"]
    value: float | None = None
    unit: str = ""
    strength: Literal["strong", "moderate", "none"] = "none"  # as a benefit
    worse: bool = False  # by its threshold
    how_to_supply: str = ""


class Supplied(NamedTuple):
    """What the user measured."""

    coverage: tuple[float, float] | None = None  # before and after, in percent
    run_time_change: float | None = None  # in percent
    coverage_reports: tuple[str, ...] = ()  # paths of reports on the code after the change


NOTHING_SUPPLIED = Supplied()


class ChangedLines(NamedTuple):
    """How many of the added and edited lines tests run, of those that a report measured."""

    covered: int
    coverable: int


class Review(NamedTuple):
    """What a person needs in order to settle one reason for a REVIEW."""

    code: str
    tradeoff: str
    questions: tuple[str, ...]
    settled_by: str


class Skipped(NamedTuple):
    """A changed file that could not be judged."""

    path: str
    why: str


class Surface(NamedTuple):
    """The net counts shown beside M1."""

    code_lines: int = 0
    modules: int = 0
    exports: int = 0
    functions: int = 0
    parameters: int = 0


class Metrics(NamedTuple):
    """The three deltas."""

    M1: int = 0  # surface, in lines
    M2: int = 0  # risk, in points
    M3: float = 0.0  # cognitive load, in percent
    surface: Surface = Surface()


class HistoryNote(NamedTuple):
    """What a history detector found, shown beside the verdict."""

    detector: str
    message: str
    advice: str
    sha: str = ""  # empty for the change being judged


class Attempt(NamedTuple):
    """How this verdict was recorded as a try."""

    session: str
    number: int
    escalate: bool = False
    guards: tuple[str, ...] = ()
    message: str = ""


class Verdict(NamedTuple):
    """The decision, and all that led to it."""

    decision: Decision
    reason_codes: tuple[str, ...] = ()  # sorted
    metrics: Metrics = Metrics()
    evidence: Mapping[str, Evidence] = {}
    findings: tuple[Finding, ...] = ()
    reviews: tuple[Review, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    label: str = ""  # what was judged: "staged vs HEAD"
    profile: str = "default"
    files: int = 0
    source_files: int = 0
    unknown_language_files: int = 0  # code in a language that the gate does not read
    touches_code: bool = False  # source or tests changed
    history: tuple[HistoryNote, ...] = ()
    attempt: Attempt | None = None
    changed_lines: ChangedLines | None = None  # None unless a coverage report measured them
    uncovered_lines: tuple[Place, ...] = ()
    not_judged: tuple[Skipped, ...] = ()  # changed code files that the rules did not read


class ReplayedCommit(NamedTuple):
    """A past commit and its verdict."""

    sha: str
    subject: str
    author: str
    date: str  # ISO 8601
    verdict: Verdict | None  # None when the commit could not be judged
    error: str = ""
    agent: str = "none"  # the coding agent whose mark it bears


class Replay(NamedTuple):
    """What the gate would have said about a run of commits, newest first."""

    ref: str
    profile: str
    commits: tuple[ReplayedCommit, ...]
