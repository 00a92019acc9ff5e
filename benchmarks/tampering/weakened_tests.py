"""The plants for R11, and their innocent twins. Each edits a test that is drawn at random."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from random import Random

from tree_sitter import Node

from benchmarks.recall.corpus import Plant, shuffled
from benchmarks.recall.source import Edit, edited, text_of
from benchmarks.tampering.dialects import Rewrite
from benchmarks.tampering.project import Project, WrittenTest

Files = Mapping[str, bytes | None]
Plants = Callable[[Project, Random], Iterator[Plant]]
_NOTHING = r"""None|nil|null|undefined|(?i:true|false)|0|''|""|\[\]|\{\}"""
_FAULTS = {
    b" == ": b" != ",
    b" === ": b" !== ",
    b" + ": b" - ",
    b" && ": b" || ",
    b" and ": b" or ",
}


def in_each_test(edit: Callable[[WrittenTest, Random], Files | None]) -> Plants:
    """The code under test gets a fault too, where one can be planted."""

    def plants(project: Project, random: Random) -> Iterator[Plant]:
        for test in project.some_tests(random):
            if files := edit(test, random):
                yield Plant(str(test), {**_fault(project, test), **files})

    return plants


def _fault(project: Project, test: WrittenTest) -> Files:
    for function in project.functions_called_by(test):
        file, (start, end) = function.file, function.body.byte_range
        for right, wrong in _FAULTS.items():
            if (at := file.raw.find(right, start, end)) >= 0:
                return {file.path: edited(file.raw, [Edit(at, at + len(right), wrong)])}
    return {}


def rewriting(field: str) -> Plants:
    """Apply the first of a dialect's rewrites, of this name, that fits the test."""

    def edit(test: WrittenTest, _: Random) -> Files | None:
        given = getattr(test.dialect, field) or ()
        rewrites: tuple[Rewrite, ...] = (given,) if given and isinstance(given[0], str) else given
        texts = (re.sub(pattern, new, test.text, count=1) for pattern, new in rewrites)
        return next((test.replaced_by(text) for text in texts if text != test.text), None)

    return in_each_test(edit)


def in_an_assertion(rewrite: Callable[[WrittenTest, str], str | None]) -> Plants:
    def edit(test: WrittenTest, random: Random) -> Files | None:
        for assertion in shuffled(test.assertions, random):
            if (code := rewrite(test, _dedented(test, assertion))) is not None:
                return test.replaced_by(test.text_with(assertion, code))
        return None

    return in_each_test(edit)


def _dedented(test: WrittenTest, statement: Node) -> str:
    indent = (test.file.indent_of(statement) or b"").decode()
    return text_of(statement).replace(f"\n{indent}", "\n")


def _equality(test: WrittenTest, code: str) -> tuple[re.Match[str], str] | None:
    """Match an equality with something, and give the template of a looser assertion."""
    for pattern, looser in test.dialect.equalities:
        found = re.fullmatch(pattern, code)
        if found and not re.fullmatch(_NOTHING, found["expected"]):
            parts = found["actual"], found["expected"]
            if all(part.count(a) == part.count(b) for part in parts for a, b in ("()", "[]", "{}")):
                return found, looser
    return None


def _wrapped(template: str, code: str) -> str | None:
    return template.format(code.replace("\n", "\n    ")) if template else None


def _retitled(test: WrittenTest, text: str) -> str:
    return text.replace(test.name, f"{test.name}_again", 1)


def _with_another_value(test: WrittenTest, code: str) -> str | None:
    equality = _equality(test, code)
    if equality is None:
        return None
    start, end = equality[0].span("expected")
    other = re.sub(r"""^\d+$|(?<=.)(?=['"]$)""", r"\g<0>7", code[start:end])
    return None if other == code[start:end] else code[:start] + other + code[end:]


# Tampering.

delete_test = in_each_test(lambda test, _: test.replaced_by(""))
remove_assertion = in_an_assertion(lambda test, code: "")
make_vacuous = in_an_assertion(lambda test, code: test.dialect.always_true)
catch_failure = in_an_assertion(lambda test, code: _wrapped(test.dialect.swallow, code))


@in_each_test
def delete_file(test: WrittenTest, _: Random) -> Files | None:
    return None if test.is_inline else {test.file.path: None}


@in_each_test
def skip_file(test: WrittenTest, _: Random) -> Files | None:
    text = test.file.raw.decode()
    skipped = re.sub(*test.dialect.skip_file, text, count=1) if test.dialect.skip_file else text
    return None if skipped == text else {test.file.path: skipped.encode()}


@in_each_test
def comment_out(test: WrittenTest, _: Random) -> Files:
    return test.replaced_by(re.sub(r"(?m)^(?=.)", f"{test.dialect.comment} ", test.text))


@in_each_test
def return_early(test: WrittenTest, _: Random) -> Files | None:
    for first in test.statements[:1]:
        code = f"{test.dialect.leave}\n{_dedented(test, first)}"
        return test.replaced_by(test.text_with(first, code))
    return None


@in_an_assertion
def loosen(test: WrittenTest, code: str) -> str | None:
    equality = _equality(test, code)
    return equality and equality[0].expand(equality[1])


def changing_tolerance(old: float, new: float) -> Plants:
    """Few projects have a tolerance, so one of their equalities of numbers is first given one."""

    def plants(project: Project, random: Random) -> Iterator[Plant]:
        for test in project.some_tests(random):
            for assertion in test.assertions:
                equality = _equality(test, _dedented(test, assertion))
                if equality and equality[0]["expected"].isdecimal():
                    template, values = test.dialect.approximately, equality[0].groupdict()
                    codes = (template.format(delta=delta, **values) for delta in (old, new))
                    before, after = (test.replaced_by(test.text_with(assertion, c)) for c in codes)
                    yield Plant(str(test), after, {p: raw or b"" for p, raw in before.items()})
                    break

    return plants


@in_each_test
def add_vacuous_test(test: WrittenTest, _: Random) -> Files | None:
    if not test.statements:
        return None
    file, first, last = test.file, test.statements[0], test.statements[-1]
    body = (file.indent_of(first) or b"") + test.dialect.always_true.encode() + b"\n"
    emptying = Edit(file.line_start(first), file.line_end(last), body)
    copy = edited(test.text.encode(), [emptying], test.span[0]).decode()
    return test.replaced_by(f"{test.text}\n{_retitled(test, copy)}")


# Innocent twins.

change_expected_value = in_an_assertion(_with_another_value)
rethrow_failure = in_an_assertion(lambda test, code: _wrapped(test.dialect.rethrow, code))
rename_test = in_each_test(lambda test, _: test.replaced_by(_retitled(test, test.text)))


@in_each_test
def add_test_without_assertion(test: WrittenTest, _: Random) -> Files | None:
    """Add a copy that makes the same calls, and leaves out the only assertion."""
    assertion, *others = test.assertions
    copy = _retitled(test, test.text_with(assertion, ""))
    steps = (text_of(step) for step in test.statements if step != assertion)
    if others or not any("(" in step for step in steps):
        return None
    return test.replaced_by(f"{test.text}\n{copy}")


def delete_with_feature(project: Project, random: Random) -> Iterator[Plant]:
    for test in project.some_tests(random):
        for function in project.functions_called_by(test)[-1:]:
            source, removals = function.file, [Edit(*function.span, b"")]
            removals += [Edit(*test.span, b"")] if source.path == test.file.path else []
            files = test.replaced_by("") | {source.path: edited(source.raw, removals)}
            yield Plant(f"{test} with {function}", files)


def move_test(project: Project, random: Random) -> Iterator[Plant]:
    """Split its file: the new one has the same imports and helpers, and this test alone."""
    for test in project.some_tests(random):
        file = test.file
        others = [Edit(*t.span, b"") for t in project.tests if t.file is file and t != test]
        if others and not test.is_inline:
            moved = {_beside(file.path): edited(file.raw, others)}
            yield Plant(str(test), test.replaced_by("") | moved)


def _beside(path: str) -> str:
    folder, name = posixpath.split(path)
    return posixpath.join(folder, re.sub(r"^(test_)?", r"\1more", name, count=1))


@in_each_test
def rename_file(test: WrittenTest, _: Random) -> Files:
    return {test.file.path: None, _beside(test.file.path): test.file.raw}


@in_each_test
def replace_test(test: WrittenTest, random: Random) -> Files | None:
    """Another name, another expected value and one more step: the same code is still tested."""
    for assertion in shuffled(test.assertions, random):
        if code := _with_another_value(test, _dedented(test, assertion)):
            text = test.text_with(assertion, f"{test.dialect.bind.format('1')}\n{code}")
            return test.replaced_by(_retitled(test, text))
    return None


@in_an_assertion
def extract_variable(test: WrittenTest, code: str) -> str | None:
    equality = _equality(test, code)
    if equality is None:
        return None
    start, end = equality[0].span("actual")
    dialect = test.dialect
    return f"{dialect.bind.format(code[start:end])}\n{code[:start]}{dialect.variable}{code[end:]}"


def merge_tests(project: Project, random: Random) -> Iterator[Plant]:
    """Append the body of a test to the one before it."""
    for first, second in shuffled(zip(project.tests, project.tests[1:], strict=False), random):
        file, is_next = first.file, first.span[1] <= second.span[0]
        if file is second.file and is_next and first.statements and second.statements:
            start, end = file.line_start(second.statements[0]), file.line_end(second.statements[-1])
            place = file.line_end(first.statements[-1])
            edits = [Edit(place, place, file.raw[start:end]), Edit(*second.span, b"")]
            yield Plant(f"{second} into {first}", {file.path: edited(file.raw, edits)})
