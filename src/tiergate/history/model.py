"""What a look at history answers: findings, health and metrics."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from tiergate.authorship import NO_AGENT
from tiergate.history.subjects import Subject

Detector = Literal["logging_only", "instruction_drift", "context_amnesia", "tests_passing_lie"]
Health = Literal["healthy", "warning", "critical"]
Rating = Literal["elite", "high", "medium", "low"]

DETECTORS: Mapping[Detector, str] = {
    "logging_only": "Logging-only commits",
    "instruction_drift": "Instruction drift",
    "context_amnesia": "Context amnesia",
    "tests_passing_lie": "False success claims",
}


class Commit(NamedTuple):
    sha: str  # empty for a change that is not committed yet
    author: str
    email: str
    time: int  # the author date, in seconds
    date: str  # the same in ISO 8601, in the author's time zone
    subject: Subject
    parents: tuple[str, ...] = ()
    reverts: tuple[str, ...] = ()  # from git's "This reverts commit" lines
    agent: str = NO_AGENT

    @property
    def identity(self) -> str:
        return (self.email or self.author).casefold()

    @property
    def is_fix(self) -> bool:
        return self.subject.type == "fix"

    @property
    def label(self) -> str:
        return self.sha[:8] or "this change"

    def minutes_after(self, earlier: "Commit") -> int:
        return (self.time - earlier.time) // 60


Session = tuple[Commit, ...]  # one author's, oldest first


class Verification(NamedTuple):
    result: Literal["tests failed", "build failed", "unknown"]
    detail: str


class HistoryFinding(NamedTuple):
    detector: Detector
    kind: str
    commit: Commit
    message: str
    advice: str
    related: tuple[Commit, ...] = ()  # the commit undone, the fix that followed, the loop so far
    paths: tuple[str, ...] = ()
    minutes: int = 0  # time wasted, for amnesia
    inferred: bool = False  # from subjects alone
    emergency: bool = False
    verification: Verification | None = None

    @property
    def summary(self) -> str:
        """The message, with how far it can be trusted."""
        return f"{self.message} (inferred from subjects)" if self.inferred else self.message


class Metric(NamedTuple):
    value: float
    rating: Rating
    unit: str


class Spiral(NamedTuple):
    component: str
    commits: tuple[Commit, ...]
    pattern: str

    @property
    def minutes(self) -> int:
        return self.commits[-1].minutes_after(self.commits[0])


class Measures(NamedTuple):
    metrics: Mapping[str, Metric]  # velocity, rework, trust, spiral_duration, flow
    overall: str
    active_hours: float
    floor_applied: bool  # some active time is the minimum per commit, not time observed
    spirals: tuple[Spiral, ...]
    commits_by_pattern: Mapping[str, int]
    patterned_percent: int  # of the spirals' commits, those whose pattern is not OTHER
    commits_by_type: Mapping[str, int]


class HistoryReport(NamedTuple):
    label: str
    commits: tuple[Commit, ...]  # oldest first
    sessions: tuple[Session, ...]
    detectors: tuple[Detector, ...]  # those that ran
    findings: tuple[HistoryFinding, ...]  # the most pressing first
    health: Health
    emergency: bool
    advice: tuple[str, ...]
    measures: Measures
    notes: tuple[str, ...] = ()
    latest_sessions: tuple[Session, ...] = ()
    latest_health: Health = "healthy"  # of those sessions alone
    health_date: str = ""  # of the newest finding that makes `health` what it is

    @property
    def minutes_wasted(self) -> int:
        return sum(finding.minutes for finding in self.findings)

    def findings_of(self, detector: Detector) -> list[HistoryFinding]:
        return [finding for finding in self.findings if finding.detector == detector]
