"""Text that some reader of a report would obey, and reports with it in every place."""

from hypothesis import strategies as st

from tests.report.samples import COPY, EVERYTHING, QUESTION, replay_of
from tiergate.model import Effect, HistoryNote, Place, Skipped

PIECES = (
    *("<script>document.title='ran'</script>", '"><img src=x onerror=alert(1)>', "</title>"),
    *("</pre>", "</details>", "<!--", "]]>", "&amp;", "{{ 7 * 7 }}", "'", '"'),
    *(
        "|",
        "`",
        " `",
        "` ",
        "```",
        "\\",
        "*",
        "_",
        "~~",
        "[a](b)",
        "![a](b)",
        "# ",
        "- ",
        "1. ",
        "---",
        "> ",
    ),
    *("%", "%0A", "::", "::error::x", "##[error]x", ",", " ", "    ", "@team", "/merge", "a", "7"),
    *("\n", "\r", "\t", "\0", "\x1b[2J", "\x1b]0;x\x07", "\x9b", "\x85", "\u2028", "\ufffe"),
    *("\u202e", "\u2066", "\udce9", "\ud800", "é", "漢"),
)
OBEYED = frozenset("\r\0\x1b\x07\x9b\x85\u2028\ufffe\u202e\u2066\udce9\ud800")
ALL_AT_ONCE = "::" + "".join(PIECES)

texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).filter(str.strip)


def verdict_with(text):
    line = text.replace("\n", "")  # Each line of code is shown on a line of its own.
    other = Place(text, 4, 4, f"copy {line}")
    finding = COPY._replace(
        path=text, message=text, fix=text, symbol=text, excerpt=line, related=(other,)
    )
    return EVERYTHING._replace(
        label=text,
        findings=(finding, finding._replace(effect=Effect.WAIVED, waiver=text)),
        reviews=(QUESTION._replace(tradeoff=text, questions=(text,), settled_by=text),),
        skipped=(Skipped(text, text),),
        notes=(text,),
        history=(HistoryNote("logging_only", text, text),),
        attempt=EVERYTHING.attempt._replace(message=text),
    )


def replay_with(text):
    replay = replay_of(verdict_with(text), None)
    commits = tuple(c._replace(subject=text, author=text, error=text) for c in replay.commits)
    return replay._replace(ref=text, commits=commits)
