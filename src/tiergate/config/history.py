"""The `history:` section of the config."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar

_T = TypeVar("_T")

_SPIRAL_PATTERNS = {
    "VOLUME_CONFIG": "volume, mount, path, permission, readonly, pvc, storage",
    "SECRETS_AUTH": "secret, auth, authentication, oauth, token, credential, password, key",
    "API_MISMATCH": "api, version, field, spec, schema, crd, resource",
    "SSL_TLS": "ssl, tls, cert, certificate, fips, handshake, https",
    "IMAGE_REGISTRY": "image, pull, registry, docker, tag",
    "GITOPS_DRIFT": "drift, sync, argocd, reconcile, out of sync",
}


def _setting(default: _T, text: str, **checks: object) -> _T:
    return field(default=default, metadata={"help": text, **checks})


def _words(listed: str) -> tuple[str, ...]:
    return tuple(listed.split(", "))


@dataclass(frozen=True)
class HistorySettings:
    """The detectors' thresholds and word lists."""

    decision: Literal["advice", "review", "reject"] = _setting(
        "advice", "What a finding about the change being judged does to its verdict."
    )
    logging_only: bool = _setting(True, "Look for runs of commits that only add logging.")
    instruction_drift: bool = _setting(True, "Look for work that strays from its scope.")
    context_amnesia: bool = _setting(True, "Look for work that is undone or done again.")
    tests_passing_lie: bool = _setting(True, "Look for claims of success that a fix disproves.")
    recent_commits: int = _setting(100, "How many commits the hooks look back.", minimum=1)
    session_gap_minutes: int = _setting(
        120, "A longer gap between an author's commits ends a session.", minimum=1
    )
    bots: tuple[str, ...] = _setting(
        (
            r"\[bot\]",
            r"(^|[ <_-])bot([ @_-]|$)",
            r"^(dependabot|renovate|greenkeeper|github[ -]actions?|pre-commit-ci)\b",
        ),
        "Authors to leave out: regular expressions searched in `Name <email>`, in any case.",
        regex=True,
    )

    logging_percent: float = _setting(
        80.0, "A commit is logging-only above this share of its added code lines.", minimum=0
    )
    logging_commits: int = _setting(3, "Logging-only commits in a row that make a loop.", minimum=1)
    logging_emergency_commits: int = _setting(5, "A loop this long is an emergency.", minimum=1)
    logging_patterns: tuple[str, ...] = _setting(
        (), "More logging statements: regular expressions searched in a call's head.", regex=True
    )
    logging_words: tuple[str, ...] = _setting(
        _words("log, debug, print statement, trace, console, temp, wip, investigate, diagnose"),
        "Words of a subject that suggest logging, used only where there is no diff.",
    )

    drift_exempt: tuple[str, ...] = _setting((), "Globs of more files that never count as drift.")
    working_set_commits: int = _setting(
        3, "A session's first commits, whose files are its working set.", minimum=1
    )
    drift_files: int = _setting(
        5, "Tidying more files than this outside the working set is drift.", minimum=0
    )
    explosion_files: int = _setting(10, "A scope explosion has more files than this.", minimum=0)
    explosion_factor: float = _setting(
        3.0, "It also has more than this times the mean of the session's others.", minimum=0
    )
    refactor_words: tuple[str, ...] = _setting(
        _words("refactor, clean up, reorganize, reorganise, restructure, simplify"),
        "Words of a subject that declare a refactor.",
    )
    improvement_words: tuple[str, ...] = _setting(
        _words("improve, enhance, optimize, optimise, better, upgrade, modernize, modernise"),
        "Words of a subject that declare an improvement.",
    )
    style_words: tuple[str, ...] = _setting(
        _words("format, reformat, lint, style, prettier, indent, whitespace, spacing"),
        "Words of a subject that declare a change of style.",
    )

    amnesia_minutes: int = _setting(60, "Work undone within this time is amnesia.", minimum=0)
    revert_words: tuple[str, ...] = _setting(
        _words("revert, undo, roll back, back out, restore previous"),
        "Words of a subject that announce a revert.",
    )
    deleted_lines: int = _setting(
        10, "A deletion of more lines than this is watched for their return.", minimum=0
    )
    restored_percent: float = _setting(
        50.0, "The share of a commit's lines that must be put back or undone.", minimum=1
    )
    repeated_fixes: int = _setting(3, "Alike fixes that make a repeated fix.", minimum=2)
    fix_similarity: float = _setting(
        0.7, "Subjects are alike above this Jaccard index of their words.", minimum=0
    )
    critical_incidents: int = _setting(
        3, "Amnesia incidents in one session that make health critical.", minimum=1
    )
    emergency_findings: int = _setting(
        3, "Claims, incidents and loops in one session that call for emergency steps.", minimum=1
    )

    claim_minutes: int = _setting(30, "A fix within this time disproves a claim.", minimum=0)
    claim_phrases: tuple[str, ...] = _setting((), "More phrases that claim success.")
    tentative_words: tuple[str, ...] = _setting(
        _words("try, attempt, maybe, wip, experiment, testing, debug, investigate"),
        "Words that make a subject tentative, and so no claim.",
    )
    test_command: str | None = _setting(None, "Run by `history --verify` only, in a shell.")
    test_timeout_seconds: float = _setting(120.0, "When the tests are given up.", minimum=0.1)
    build_command: str | None = _setting(None, "Run by `history --verify` only, before the tests.")
    build_timeout_seconds: float = _setting(300.0, "When the build is given up.", minimum=0.1)

    trust_minutes: int = _setting(30, "A fix sooner than this costs a commit's trust.", minimum=0)
    spiral_fixes: int = _setting(3, "Fixes in a row of one component that are a spiral.", minimum=2)
    stop_words: tuple[str, ...] = _setting((), "More words that do not name a component.")
    spiral_patterns: Mapping[str, tuple[str, ...]] = field(
        default_factory=lambda: {name: _words(words) for name, words in _SPIRAL_PATTERNS.items()},
        metadata={"help": "Names for spirals, each with its words. The first match wins."},
    )
