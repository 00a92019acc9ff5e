"""Verdicts and replays that use every part of the model."""

from tiergate.model import (
    Attempt,
    Decision,
    Effect,
    Evidence,
    Finding,
    HistoryNote,
    Metrics,
    Place,
    Replay,
    ReplayedCommit,
    Review,
    Skipped,
    Surface,
    Verdict,
)

CODE = """\
    def total(self, order):
        amount = sum(line.price * line.count for line in order.lines)
        return round(amount, 2)
"""
EVIDENCE = {
    "E1": Evidence("E1", "test coverage", "not measured", how_to_supply="--coverage-after FILE"),
    "E3": Evidence("E3", "complexity", "computed", 0, "points"),
    "E6": Evidence("E6", "maintenance", "computed", 23, "points", worse=True),
}
COPY = Finding(
    "R6",
    Effect.VIOLATED,
    "shop/refunds.py",
    12,
    "3 lines repeat shop/orders.py:40-42",
    end_line=14,
    title="duplication",
    why="The next fix will miss one copy.",
    fix="Call total from shop/orders.py.",
    excerpt=CODE.replace("order", "refund"),
    related=(Place("shop/orders.py", 40, 42, CODE),),
    fingerprint="c0ffee",
)
STOP = Finding(
    "HS1",
    Effect.VIOLATED,
    "",
    0,
    "+38 lines and no benefit",
    title="surface without benefit",
    fix="Remove the copy, or add tests.",
    fingerprint="570b",
)
THRESHOLD = Finding(
    "R9",
    Effect.VIOLATED,
    "shop/stock.py",
    7,
    "250 steers a comparison",
    title="hard-coded thresholds",
    why="Nobody can tell why it is this number.",
    fix="Name it.",
    fingerprint="7e5",
)
SPLIT = Finding("R7", Effect.IMPROVED, "shop/cart.py", 3, "pay was split", title="function size")
WAIVED = COPY._replace(effect=Effect.WAIVED, waiver="the two will diverge", fingerprint="3a1")
QUESTION = Review("R9", "Quick to write, hard to tune.", ("Why 250?", "Who tunes it?"), "A name.")

PASS = Verdict(
    Decision.PASS,
    evidence=EVIDENCE,
    label="staged vs HEAD",
    files=3,
    source_files=2,
    touches_code=True,
)
REJECT = PASS._replace(
    decision=Decision.REJECT,
    reason_codes=("HS1", "R6"),
    metrics=Metrics(38, 50, 41.5, Surface(code_lines=30, functions=1)),
    findings=(STOP, THRESHOLD, COPY),
)
REVIEW = PASS._replace(
    decision=Decision.REVIEW, reason_codes=("R9",), findings=(THRESHOLD,), reviews=(QUESTION,)
)
COSTLY = REVIEW._replace(
    reason_codes=("COST",), findings=(), reviews=(QUESTION._replace(code="COST"),)
)
EVERYTHING = REJECT._replace(
    findings=(*REJECT.findings, SPLIT, WAIVED),
    reviews=(QUESTION,),
    skipped=(Skipped("shop/big.py", "it is over 2 MB"),),
    notes=("The edited config applies from the next change.",),
    unknown_language_files=1,
    not_judged=(Skipped("deploy.sh", "it is in a language that is not read"),),
    history=(HistoryNote("logging_only", "3 logging-only commits in a row.", "Find the cause."),),
    attempt=Attempt("s1", 3, True, ("circuit_breaker",), "R6 failed 3 times in a row."),
)
VERDICTS = {"pass": PASS, "review": REVIEW, "cost": COSTLY, "reject": REJECT, "all": EVERYTHING}


def replay_of(*verdicts):
    """Make a commit of each verdict, newest first. None is one that could not be judged."""
    commits = tuple(
        ReplayedCommit(
            f"{number:08x}" * 5,
            f"Change number {number}",
            "author",
            "2024-03-05T10:00:00+00:00",
            verdict,
            "" if verdict else "its parent is missing",
        )
        for number, verdict in enumerate(verdicts, start=1)
    )
    return Replay("main", "default", commits)


def flood(count, **changes):
    """A REJECT with `count` copies, which come before its one hard stop and one threshold."""
    copies = (COPY._replace(line=n + 1, fingerprint=f"f{n}", **changes) for n in range(count))
    return REJECT._replace(findings=(*copies, STOP, THRESHOLD))


DOCS_ONLY = PASS._replace(touches_code=False, source_files=0)
REPLAY = replay_of(REVIEW, EVERYTHING, PASS, None, DOCS_ONLY, COSTLY)
