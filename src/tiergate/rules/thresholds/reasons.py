"""What the code around a number says about it: a comment, a message or a variable's name."""

from __future__ import annotations

import re
from bisect import bisect_left

from tiergate.analysis.arithmetic import is_constant, is_operation
from tiergate.analysis.outline import count_between
from tiergate.analysis.side import Comment, SourceFile
from tiergate.analysis.words import ANY_TIMER, NAMES_A_LIMIT, words_of
from tiergate.rules.thresholds.display import branch_on, whole_condition
from tiergate.syntax.tree import ORDERINGS, Kind, Node

_NAMING = (Kind.DECLARE, Kind.ASSIGN, Kind.PAIR, Kind.PARAMETER)
# An empty comment, a directive to a tool, or a docstring.
_NO_REASON = (
    r"[\W_]*(?:$|noqa|type:|pylint|pragma|fmt:|eslint|prettier|biome|@ts-|nolint|rubocop|"
    r"phpcs|NOSONAR|istanbul|tiergate:|(?:TODO|FIXME)\W*$)|[a-zA-Z]*[\"']"
)
_STATED_NUMBER = r"(?<![\w.#])(\d+(?:[,_]\d{3})*(?:\.\d+)?)"
_SPELLED = {"three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}
_LIST_MARK = r"(?im)^\W*(?:step \d+|\d+[.)] )"
_SCALES = (1, 0.01, 60, 1000, 1024, 3600, 60_000, 2**20, 10**6)  # 0.8 is 80%, and 5000 is 5 s
_MAX_COMMENT_DISTANCE = 40  # lines


def is_named(number: Node) -> bool:
    """Say whether the number is the value of a variable, a key or a parameter."""
    holder = next((found for found in number.ancestors() if not is_constant(found)), None)
    return holder is not None and holder.kind in _NAMING


def result_is_named(steering: Node) -> bool:
    """As in `is_popular = views > 300` and `refresh_timer = interval(45)`."""
    condition = whole_condition(steering)
    is_alone = sum(is_operation(part, *ORDERINGS) for part in condition.own()) <= 1
    holder = (condition if is_alone else steering).parent
    while holder and holder.kind is Kind.CALL and steering.kind is Kind.CALL:
        holder = holder.parent  # a wrapper around the timer
    if holder is None or holder.kind not in _NAMING:
        return False
    words = words_of(holder.text if holder.kind is Kind.PAIR else holder.target.text)
    is_a_limit = steering.kind is Kind.CALL and not NAMES_A_LIMIT.isdisjoint(words)
    return is_a_limit or (len(words) > 1 and not ANY_TIMER.issuperset(words))


def has_comment(file: SourceFile, steering: Node, number: Node) -> bool:
    """Any comment counts on the number's line, directly above, or at the top of its branch."""
    above = (_statement_of(number).line - 1, number.line - 1)
    branch = branch_on(steering)
    first = branch.then.first if branch and branch.then.kind is Kind.BLOCK else None
    last_line = max(number.line, first.line - 1) if first else number.line
    return any(
        comment.end_line >= number.line
        or (comment.end_line in above and not count_between(file.outline.code_lines, *comment[:2]))
        for comment in _comments_between(file, above[0], last_line)
        if not re.match(_NO_REASON, comment.text)
    )


def is_stated(file: SourceFile, steering: Node, number: Node, value: float) -> bool:
    """Say whether a message beside the number, or a comment on its block, gives that number."""
    functions = [node for node in number.ancestors() if node.kind is Kind.FUNCTION]
    top = functions[-1].line if functions else _statement_of(number).line
    first_line = max(top - 1, number.line - _MAX_COMMENT_DISTANCE)
    comments = (found.text for found in _comments_between(file, first_line, number.line))
    texts = [*(re.sub(_LIST_MARK, "", text) for text in comments), *_messages(file, steering)]
    stated = (found for text in texts for found in re.findall(_STATED_NUMBER, text))
    words = (word for text in texts for word in text.lower().split())
    return any(_SPELLED.get(word) == value for word in words) or any(
        round(float(re.sub("[,_]", "", found)) * scale, 6) == value
        for found in stated
        for scale in _SCALES
    )


def message_names_the_limit(file: SourceFile, test: Node) -> bool:
    """As in `if max_retries > 9: warn("max retries is very high")`."""
    named = (side for side in test.children if side.kind in (Kind.NAME, Kind.MEMBER))
    names = [words for side in named if len(words := words_of(side.text)) > 1]
    return any(set(name) <= set(words_of(text)) for name in names for text in _messages(file, test))


def _messages(file: SourceFile, steering: Node) -> list[str]:
    """The texts of the branch or the assertion that a test leads to, or just before a wait."""
    statement, branch = _statement_of(steering), branch_on(steering)
    if statement.kind is Kind.ASSERT:
        return [file.text(statement).partition(file.text(statement.condition))[2]]
    if branch:
        parts = [arm for arm in branch.branches if arm.kind is not Kind.IF]
    elif steering.kind is Kind.CALL and statement.parent:
        siblings = statement.parent.children
        position = siblings.index(statement)
        parts = siblings[max(0, position - 1) : position + 1]
    else:
        parts = [statement]
    texts = (node.text for part in parts for node in part.walk() if node.kind is Kind.TEXT)
    return [text for text in texts if " " in text]


def _statement_of(node: Node) -> Node:
    while node.parent and node.parent.kind not in (Kind.BLOCK, Kind.CLASS):
        node = node.parent
    return node


def _comments_between(file: SourceFile, first_line: int, last_line: int) -> list[Comment]:
    comments = file.comments
    first = bisect_left(comments, first_line, key=lambda comment: comment.end_line)
    return comments[first : bisect_left(comments, last_line + 1, key=lambda found: found.line)]
