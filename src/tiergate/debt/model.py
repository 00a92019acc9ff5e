"""What an audit answers."""

from collections.abc import Mapping
from typing import NamedTuple

from tiergate.model import Finding, Skipped


class Debt(NamedTuple):
    """A finding that stands, and what decides its rank."""

    finding: Finding
    points: int  # how bad it is
    commits: int  # the recent commits to the busiest of its files
    score: int  # the points, weighted by the commits; half for a rule's further ones in a file


class FileDebt(NamedTuple):
    """A source file, or a test file that holds debt."""

    path: str
    lines: int  # of code; 0 for tests
    commits: int
    score: int
    totals: Mapping[str, int]


class FolderDebt(NamedTuple):
    """The files directly in a folder. The root is "."."""

    path: str
    lines: int
    score: int
    totals: Mapping[str, int]


class StandingWaiver(NamedTuple):
    """A valid waiver in a comment."""

    path: str
    line: int
    codes: tuple[str, ...]
    reason: str
    since: str  # when its line was last written, in ISO 8601
    age_days: int
    sets_aside: int  # findings that would otherwise be debt


class TrendPoint(NamedTuple):
    sha: str
    date: str  # ISO 8601
    totals: Mapping[str, int]
    points: int
    lines: int
    skipped: int  # files on which the rules could not finish


class Audit(NamedTuple):
    """The debt at one commit. `totals` counts the violations of each rule."""

    ref: str
    sha: str
    profile: str
    debts: tuple[Debt, ...]  # worst first
    totals: Mapping[str, int]
    titles: Mapping[str, str]  # of the rules that ran, by code
    files: tuple[FileDebt, ...]  # worst first
    folders: tuple[FolderDebt, ...]  # those with debt, worst first
    large_files: tuple[FileDebt, ...]  # largest first
    waivers: tuple[StandingWaiver, ...]  # oldest first
    judged_files: int
    skipped: tuple[Skipped, ...]  # source and tests that were not judged in full
    not_judged: tuple[Skipped, ...]  # code that the built-in rules do not read
    trend: tuple[TrendPoint, ...]  # oldest first
    notes: tuple[str, ...]

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(debt.finding for debt in self.debts)
