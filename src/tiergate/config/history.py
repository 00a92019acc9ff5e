"""The `history:` section of the config."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from tiergate.config.about import about


def _words(listed: str) -> tuple[str, ...]:
    return tuple(listed.split(", "))


_SPIRAL_PATTERNS = {
    "VOLUME_CONFIG": _words("volume, mount, path, permission, readonly, pvc, storage"),
    "SECRETS_AUTH": _words("secret, auth, authentication, oauth, token, credential, password, key"),
    "API_MISMATCH": _words("api, version, field, spec, schema, crd, resource"),
    "SSL_TLS": _words("ssl, tls, cert, certificate, fips, handshake, https"),
    "IMAGE_REGISTRY": _words("image, pull, registry, docker, tag"),
    "GITOPS_DRIFT": _words("drift, sync, argocd, reconcile, out of sync"),
}


class HistorySettings(NamedTuple):
    """The detectors' thresholds and word lists."""

    decision: Annotated[
        Literal["advice", "review", "reject"],
        about("What a finding about the change being judged does to its verdict."),
    ] = "advice"
    logging_only: Annotated[bool, about("Look for runs of commits that only add logging.")] = True
    instruction_drift: Annotated[bool, about("Look for work that strays from its scope.")] = True
    context_amnesia: Annotated[bool, about("Look for work that is undone or done again.")] = True
    tests_passing_lie: Annotated[
        bool, about("Look for claims of success that a fix disproves.")
    ] = True
    recent_commits: Annotated[int, about("How many commits the hooks look back.", minimum=1)] = 100
    session_gap_minutes: Annotated[
        int, about("A longer gap between an author's commits ends a session.", minimum=1)
    ] = 120
    bots: Annotated[
        tuple[str, ...],
        about(
            "Authors to leave out: regular expressions searched in `Name <email>`, in any case.",
            regex=True,
        ),
    ] = (
        r"\[bot\]",
        r"(^|[ <_-])bot([ @_-]|$)",
        r"^(dependabot|renovate|greenkeeper|github[ -]actions?|pre-commit-ci)\b",
    )

    logging_percent: Annotated[
        float,
        about("A commit is logging-only above this share of its added code lines.", minimum=0),
    ] = 80.0
    logging_commits: Annotated[
        int, about("Logging-only commits in a row that make a loop.", minimum=1)
    ] = 3
    logging_emergency_commits: Annotated[
        int, about("A loop this long is an emergency.", minimum=1)
    ] = 5
    logging_patterns: Annotated[
        tuple[str, ...],
        about(
            "More logging statements: regular expressions searched in a call's head.", regex=True
        ),
    ] = ()
    logging_words: Annotated[
        tuple[str, ...],
        about("Words of a subject that suggest logging, used only where there is no diff."),
    ] = _words("log, debug, print statement, trace, console, temp, wip, investigate, diagnose")

    drift_exempt: Annotated[
        tuple[str, ...], about("Globs of more files that never count as drift.")
    ] = ()
    working_set_commits: Annotated[
        int, about("A session's first commits, whose files are its working set.", minimum=1)
    ] = 3
    drift_files: Annotated[
        int, about("Tidying more files than this outside the working set is drift.", minimum=0)
    ] = 5
    explosion_files: Annotated[
        int, about("A scope explosion has more files than this.", minimum=0)
    ] = 10
    explosion_factor: Annotated[
        float,
        about("It also has more than this times the mean of the session's others.", minimum=0),
    ] = 3.0
    refactor_words: Annotated[
        tuple[str, ...], about("Words of a subject that declare a refactor.")
    ] = _words("refactor, clean up, reorganize, reorganise, restructure, simplify")
    improvement_words: Annotated[
        tuple[str, ...], about("Words of a subject that declare an improvement.")
    ] = _words("improve, enhance, optimize, optimise, better, upgrade, modernize, modernise")
    style_words: Annotated[
        tuple[str, ...], about("Words of a subject that declare a change of style.")
    ] = _words("format, reformat, lint, style, prettier, indent, whitespace, spacing")

    amnesia_minutes: Annotated[
        int, about("Work undone within this time is amnesia.", minimum=0)
    ] = 60
    revert_words: Annotated[
        tuple[str, ...], about("Words of a subject that announce a revert.")
    ] = _words("revert, undo, roll back, back out, restore previous")
    deleted_lines: Annotated[
        int, about("A deletion of more lines than this is watched for their return.", minimum=0)
    ] = 10
    restored_percent: Annotated[
        float, about("The share of a commit's lines that must be put back or undone.", minimum=1)
    ] = 50.0
    repeated_fixes: Annotated[int, about("Alike fixes that make a repeated fix.", minimum=2)] = 3
    fix_similarity: Annotated[
        float, about("Subjects are alike above this Jaccard index of their words.", minimum=0)
    ] = 0.7
    critical_incidents: Annotated[
        int, about("Amnesia incidents in one session that make health critical.", minimum=1)
    ] = 3
    emergency_findings: Annotated[
        int,
        about(
            "Claims, incidents and loops in one session that call for emergency steps.", minimum=1
        ),
    ] = 3

    claim_minutes: Annotated[int, about("A fix within this time disproves a claim.", minimum=0)] = (
        30
    )
    claim_phrases: Annotated[tuple[str, ...], about("More phrases that claim success.")] = ()
    tentative_words: Annotated[
        tuple[str, ...], about("Words that make a subject tentative, and so no claim.")
    ] = _words("try, attempt, maybe, wip, experiment, testing, debug, investigate")
    test_command: Annotated[str | None, about("Run by `history --verify` only, in a shell.")] = None
    test_timeout_seconds: Annotated[float, about("When the tests are given up.", minimum=0.1)] = (
        120.0
    )
    build_command: Annotated[
        str | None, about("Run by `history --verify` only, before the tests.")
    ] = None
    build_timeout_seconds: Annotated[float, about("When the build is given up.", minimum=0.1)] = (
        300.0
    )

    trust_minutes: Annotated[
        int, about("A fix sooner than this costs a commit's trust.", minimum=0)
    ] = 30
    spiral_fixes: Annotated[
        int, about("Fixes in a row of one component that are a spiral.", minimum=2)
    ] = 3
    stop_words: Annotated[tuple[str, ...], about("More words that do not name a component.")] = ()
    spiral_patterns: Annotated[
        Mapping[str, tuple[str, ...]],
        about("Names for spirals, each with its words. The first match wins."),
    ] = _SPIRAL_PATTERNS
