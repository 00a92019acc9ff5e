"""Compiles and runs the patterns of custom rules. The only module that loads ast-grep."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from tiergate.config.model import Config, CustomRule
from tiergate.errors import ConfigError
from tiergate.languages import LANGUAGES, Language

if TYPE_CHECKING:
    from ast_grep_py import SgNode

METAVARIABLE = r"\$\$\$(?:[A-Z_][A-Z0-9_]*)?|\$\$?[A-Z_][A-Z0-9_]*\b"
_PLACEHOLDER = "Z"  # What stands in for a metavariable, while a pattern is parsed as plain code.
_CONTEXT_ADVICE = (
    "If it is valid only inside other code, write `pattern: {context: ..., selector: ...}`."
)
_FRAGMENT_ADVICE = (
    "Mend it or, if it is meant as a fragment, give an `invalid` example that it matches."
)
_ENDINGS = ("", ";", ": Z")  # A pattern may leave out the end of a statement, or its body.
_DECORATED = ("", "\nclass Z: Z", " class Z {}")
# Outside a function, Go's grammar reads `fmt.Println(x)` as a conversion, which no call matches.
_IN_A_FUNCTION = {"go": ("func _() {\n", "\n}\n")}


class Matcher(NamedTuple):
    """A custom rule, ready for the files of one of ast-grep's languages."""

    dialect: str
    query: Any

    def find(self, root: SgNode) -> list[SgNode]:
        return root.find_all(self.query)

    def matches_example(self, code: str) -> bool:
        wrapped = _in_a_function(code, self.dialect) or code
        return any(self.find(parse(text, self.dialect)) for text in (code, wrapped))


def dialect_of(rule: CustomRule, language: Language) -> str | None:
    """Return ast-grep's name for a language, or None if the rule does not read it."""
    # We read JavaScript with the TSX grammar, but ast-grep has one for it.
    dialect = language.name if language.name == "javascript" else language.grammar
    return dialect if {language.name, dialect}.intersection(rule.languages) else None


def parse(text: str, dialect: str) -> SgNode:
    try:
        from ast_grep_py import SgRoot
    except ImportError as error:
        raise ConfigError(
            f"the config has custom rules, and ast-grep cannot be loaded ({error}). "
            "Run `pip install ast-grep-py` where tiergate is installed."
        ) from error
    return SgRoot(text, dialect).root()


def check_patterns(config: Config) -> None:
    """Raise ConfigError if a custom rule does not compile."""
    for rule in config.custom.values():
        matchers(rule)


def matchers(rule: CustomRule) -> dict[str, Matcher]:
    """Compile a rule for each of its dialects, or raise ConfigError.

    One grammar of each language is enough: JSX is TypeScript only in `.tsx` files.
    """
    compiled = {}
    for name in rule.languages:
        only = rule._replace(languages=(name,))
        dialects = dict.fromkeys(filter(None, (dialect_of(only, each) for each in LANGUAGES)))
        errors = []
        for dialect in dialects:
            try:
                compiled[dialect] = _compile(rule, dialect)
            except ConfigError as error:
                errors.append(error)
        if len(errors) == len(dialects):
            raise errors[0]
    return compiled


def _compile(rule: CustomRule, dialect: str) -> Matcher:
    for pattern, line in rule.pattern_lines.items():
        if refusal := _refusal({"rule": {"pattern": _placed(pattern, dialect)}}, dialect):
            raise _error(rule, line, f"{refusal} {_CONTEXT_ADVICE}")
    matcher = Matcher(dialect, _with_placed_patterns(rule.query, dialect))
    if refusal := _refusal(matcher.query, dialect):
        raise _error(rule, rule.line, refusal)
    # ast-grep takes a pattern with a syntax error, which then matches nothing in silence.
    for pattern, line in rule.pattern_lines.items():
        if not _parses(pattern, dialect) and not any(map(matcher.matches_example, rule.invalid)):
            shown = " ".join(pattern.split())
            raise _error(rule, line, f"`{shown}` is not valid {dialect}. {_FRAGMENT_ADVICE}")
    return matcher


def _error(rule: CustomRule, line: int, message: str) -> ConfigError:
    return ConfigError(f"{rule.config_name}:{line}: in the custom rule {rule.id}: {message}")


def _refusal(query: Any, dialect: str) -> str:
    """Return the last of the causes that ast-grep gives for refusing a query, if it does."""
    root = parse("", dialect)
    try:
        root.find(query)
    except Exception as error:  # It raises nothing more specific.
        causes = str(error).partition("Stack backtrace:")[0].rpartition("Caused by:")[2]
        cause = " ".join(re.split(r"(?m)^ +\d+: ", causes)[-1].split())
        return cause.replace("\N{MICRO SIGN}", "$").rstrip(".") + "."
    return ""


def _with_placed_patterns(query: Any, dialect: str) -> Any:
    if isinstance(query, tuple):
        return [_with_placed_patterns(item, dialect) for item in query]
    if not isinstance(query, dict):
        return query
    return {
        key: _placed(value, dialect)
        if key == "pattern" and isinstance(value, str)
        else _with_placed_patterns(value, dialect)
        for key, value in query.items()
    }


def _placed(pattern: str, dialect: str) -> str | dict[str, str]:
    """Put a pattern in a function, if its language reads it rightly only there."""
    plain = _as_code(pattern.strip())
    if wrapped := _in_a_function(plain, dialect):
        whole = [node for node in _nodes(parse(wrapped, dialect)) if node.text() == plain]
        if named := [node for node in whole if node.is_named() and not node.is_leaf()]:
            opening, closing = _IN_A_FUNCTION[dialect]
            return {"context": opening + pattern.strip() + closing, "selector": named[-1].kind()}
    return pattern


def _in_a_function(code: str, dialect: str) -> str | None:
    if dialect not in _IN_A_FUNCTION:
        return None
    wrapped = code.join(_IN_A_FUNCTION[dialect])
    return None if _syntax_errors(wrapped, dialect) else wrapped


def _parses(pattern: str, dialect: str) -> bool:
    """Say whether the pattern is code, or the start of some, however its metavariables are read."""
    runs = [re.sub(r"\$\$\$\w*", filler, pattern) for filler in ("$Z", "", "$Z;")]
    readings = [*map(_as_code, runs), *runs]  # In PHP, some must remain variables.
    return any(_in_a_function(code, dialect) for code in readings) or any(
        _syntax_errors(code + ending, dialect) <= {_PLACEHOLDER}
        for code in readings
        for ending in (_DECORATED if pattern.startswith("@") else _ENDINGS)
    )


def _as_code(pattern: str) -> str:
    return re.sub(METAVARIABLE, _PLACEHOLDER, pattern)


def _syntax_errors(code: str, dialect: str) -> set[str]:
    """The text that the parser passed over, and the tokens that it missed, but for a semicolon."""
    root = parse(code, dialect)
    missing = {token.kind() for token in root.find_all(regex="^$")} - {";"}
    return missing | {error.text() for error in root.find_all(kind="ERROR")}


def _nodes(node: SgNode) -> Iterator[SgNode]:
    yield node
    for child in node.children():
        yield from _nodes(child)
