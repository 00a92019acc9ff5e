"""False success claims: a subject says that it works, and a fix says otherwise."""

import re
from collections.abc import Iterator, Sequence

from tiergate.config.history import HistorySettings
from tiergate.history.context import Context
from tiergate.history.model import Commit, HistoryFinding, Verification
from tiergate.history.overlap import edits_same_lines
from tiergate.history.subjects import Subject, mention

_ADVICE = "Run the tests before saying so, and let the subject say what changed."
_UNVERIFIED = Verification("unknown", "not run; --verify runs the build and the tests")

# "Done" and its like claim something when they end a clause, not when they name a thing
# ("done callback", "ready event").
_CLAUSE_END = r"(?=\s*($|[^\w\s-]|-\s)|\s+(now|again|and|for|with|in|on|to|as|after|\d+)\b)"
_CLAIM = re.compile(
    rf"""(?ix) (?<![\w./-]) (
        fixed \s+ (it | bug | (the|this|that) \s+ (\S+\s+){{0,2}} (bug|issue|problem)s? | this$)
      | (issue|bug|problem)s? \s+ (\#?\d+\s+)? (is\s+|are\s+)? (now\s+)? (resolved|fixed)
      | resolved \s+ (the\s+)? (issue|bug|problem)
      | (all\s+)? tests? \s+ (are\s+|now\s+|all\s+|should\s+|finally\s+)*
            pass(es|ed|ing)? {_CLAUSE_END}
      | (^|(?<=[:,;-]\ )|(?<=fix\ )|(?<=fixed\ )|(?<=pass\ )|(?<=passes\ ))
            all \s+ (\d+\s+)? tests
      | (tests?|ci|builds?|suite|pipeline|checks|all|everything|back\ to) \s+
            (is\s+|are\s+|now\s+)* green
      | (^|(?<=[:,]\ )) green (?= \s*$ | \s+ (again|now|builds?|ci|tests?|suite|pipeline)\b )
      | successfully
      | should \s+ (now\s+)? work (?!\s+around)
      | (now|it|this|everything|finally) \s+ works | works \s+ (now|again)
      | working (?! [\s-]+ (dir|director(y|ies)|trees?|cop(y|ies)|sets?|folders?|hours|days?|groups?
                           |drafts?|memory|area|on|around|towards?)\b )
      | (done|ready|completed?) {_CLAUSE_END}
    ) (?![\w-]|\.\w)"""
)
# What, earlier in the clause, turns a claim into a denial, a condition or a task.
_DENIAL = re.compile(
    r"""(?ix)
      (\b(not|never|no\ longer|almost|nearly|partly|partially|when|until|once|if|before|after
          |whether|stop(s|ped)?|keep|start(ed)?|continue)\b | n't\b) [^,;:]* $
    | \b(add|emit|handle|for|in|of|to|on|mark\ \w+\ as) \s+ $"""
)
_QUOTED = re.compile(r'`[^`]*`|"[^"]*"')


def claim_in(subject: Subject, settings: HistorySettings) -> str | None:
    """Return the words in which a subject claims success, if it does."""
    text = _QUOTED.sub("_", subject.unscoped).strip()
    found = mention(text, settings.claim_phrases) or next(
        (claim for claim in _CLAIM.finditer(text) if not _DENIAL.search(text[: claim.start()])),
        None,
    )
    return found[0] if found and not mention(text, settings.tentative_words) else None


def detect(own: Sequence[Commit], context: Context) -> Iterator[HistoryFinding]:
    window = context.settings.claim_minutes
    for position, commit in enumerate(own[:-1]):
        if own[position + 1].minutes_after(commit) > window:
            continue
        if claim := claim_in(commit.subject, context.settings):
            yield from _disproof(commit, claim, own[position + 1 :], context)


def _disproof(
    commit: Commit, claim: str, later: Sequence[Commit], context: Context
) -> Iterator[HistoryFinding]:
    for fix in (candidate for candidate in later if candidate.is_fix):
        minutes = fix.minutes_after(commit)
        if minutes > context.settings.claim_minutes:
            return
        shared = _rewritten(commit, fix, context)
        is_unread = None in (context.diffs.files(commit), context.diffs.files(fix))
        if shared or (
            is_unread and fix.subject.scope and fix.subject.scope == commit.subject.scope
        ):
            place = shared[0] if shared else f"scope {fix.subject.scope}"
            yield false_claim(
                commit, f'claims "{claim}", but {fix.label} fixes {place} {minutes} min later'
            )._replace(related=(fix,), paths=tuple(shared))
            return


def _rewritten(commit: Commit, fix: Commit, context: Context) -> list[str]:
    """List the files in which the fix edits what the commit wrote."""
    written = {f.path: f for f in context.own_work(commit) if context.is_written(f.path)}
    pairs = [
        (written[p], f) for f in context.own_work(fix) if (p := f.old_path or f.path) in written
    ]
    # Reading the blobs of a partial clone would fetch them.
    if pairs and None not in (context.diffs.patches(commit), context.diffs.patches(fix)):
        pairs = [pair for pair in pairs if edits_same_lines(context.repository, *pair)]
    return sorted(earlier.path for earlier, _ in pairs)


def false_claim(commit: Commit, message: str) -> HistoryFinding:
    return HistoryFinding(
        "tests_passing_lie", "false_claim", commit, message, _ADVICE, verification=_UNVERIFIED
    )
